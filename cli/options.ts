/** The flags that several commands share, and how their values are read. */
import { type Command, InvalidArgumentError, Option } from "commander";
import {
  BOT_CHOICES,
  DEFAULT_BOT,
  DEFAULT_MAX_ACTIONS,
  type Dial,
  dialFrom,
  LEAST_EFFORT,
  MOST_EFFORT,
  RulesError,
  SEED_FORMS,
  type Seed,
  seedFrom,
} from "../runtime/index";
import { WrongCall } from "./session";

export function wholeNumber(least: number, most = 2 ** 31 - 1): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (/^\s*-?\d+$/.test(text) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

export function numberWithin(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (/^\s*\d*\.?\d+$/.test(text) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(`It must be a number from ${least} to ${most}.`);
  };
}

export const seed = wholeNumber(0, 2 ** 32 - 1);

export function playSeed(text: string): Seed {
  const given = seedFrom(text);
  if (given === null) throw new InvalidArgumentError(`It must be ${SEED_FORMS}.`);
  return given;
}

export function oneName(text: string): string {
  return text.normalize("NFC");
}

export function names(text: string, earlier: readonly string[] = []): string[] {
  const listed = text.split(",").map((name) => name.trim().normalize("NFC"));
  return [...earlier, ...listed.filter((name) => name !== "")];
}

export function setting(text: string, earlier: Readonly<Record<string, string>> = {}): Record<string, string> {
  const [, name, value] = /^\s*([^=\s]+)\s*=(.+)$/s.exec(text) ?? [];
  if (!name || !value) throw new InvalidArgumentError("Write it as name=value, such as goal=50.");
  return { ...earlier, [name.normalize("NFC")]: value };
}

export function withSettings(command: Command): Command {
  return command.option("--set <name=value>", "change a setting or a table's cell; may be repeated", setting);
}

export function withSelection(command: Command): Command {
  return withSettings(command)
    .option("--scenario <name>", "the scenario to play (default: the first)", oneName)
    .option("--house <A,B>", "switch house rules on", names)
    .option("--without <A,B>", "switch off house rules that the scenario starts with", names);
}

function shard(text: string): { part: number; parts: number } {
  const [part = 0, parts = 0] = /^\d{1,9}\/\d{1,9}$/.test(text) ? text.split("/").map(Number) : [];
  if (part >= 1 && part <= parts) return { part, parts };
  throw new InvalidArgumentError("Write it as 3/16, for the third of sixteen parts.");
}

export function withCsv(command: Command): Command {
  return command.addOption(new Option("--csv", "print CSV, for spreadsheets").conflicts("json"));
}

export function withTraining(command: Command): Command {
  return command
    .option(
      "--effort <n>",
      "how many times its usual work `trained` puts into learning",
      numberWithin(LEAST_EFFORT, MOST_EFFORT),
    )
    .option("--jobs <n>", "how many threads (default: one for each core)", wholeNumber(1, 256));
}

/** Adds the options of the commands in which bots play many games. */
export function withBots(command: Command): Command {
  const bots = `${BOT_CHOICES.join(", ")}: one for all, or one for each player (default: ${DEFAULT_BOT})`;
  return withTraining(withSelection(command))
    .option("--bots <a,b>", bots, names)
    .option("--strength <n>", "how many times its usual work `search` does", wholeNumber(1, 1000), 1)
    .option("--seed <n>", "the same seed gives the same games", seed, 1)
    .option("--max-actions <n>", "a game that takes more is unfinished", wholeNumber(1), DEFAULT_MAX_ACTIONS);
}

export function withStudy(command: Command): Command {
  return withCsv(withBots(command))
    .option("--games <n>", "how many games, or beside --precision the most (default: 1000)", wholeNumber(1))
    .option("--precision <points>", "play until wins are known to within this many points", numberWithin(0.1, 50))
    .option("--first <n>", "the number of the first game, to play a failed one again", wholeNumber(1), 1)
    .option("--shard <k/n>", "play only that part of the games, and print JSON for `merge`", shard);
}

/** Reads the text of some flags, where a fault is a wrong call. */
export function asFlags<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    const { message, hint } = error.problems[0];
    throw new WrongCall(`${message.replace(/^\p{Lu}/u, (letter) => letter.toLowerCase())}${hint ? ` ${hint}` : ""}`);
  }
}

/** Gives null if the setting's text is no range. */
export function dialIn(name: string, text: string): Dial | null {
  return asFlags(() => dialFrom(name, text));
}

/** A single bot's name stands for every seat. */
export function seat<Name extends string>(
  bots: readonly string[],
  players: readonly string[],
  known: readonly Name[],
): Name[] {
  const named = bots.map((typed) => {
    const name = known.find((each) => each === typed);
    if (name !== undefined) return name;
    throw new WrongCall(`there is no \`${typed}\` bot. --bots takes: ${known.join(", ")}.`);
  });
  if (named.length === players.length) return named;
  if (named.length === 1) return players.flatMap(() => named);
  throw new WrongCall(`--bots takes one name for all, or one for each of: ${players.join(", ")}.`);
}
