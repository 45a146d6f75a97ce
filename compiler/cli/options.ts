/** The flags that several commands share, and how their values are read. */
import { type Command, InvalidArgumentError } from "commander";
import { WrongCall } from "./session";

export function wholeNumber(least: number, most = 2 ** 31 - 1): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (/^\s*-?\d+$/.test(text) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

export const seed = wholeNumber(0, 2 ** 32 - 1);

export function names(text: string, earlier: readonly string[] = []): string[] {
  const listed = text.split(",").map((name) => name.trim().normalize("NFC"));
  return [...earlier, ...listed.filter((name) => name !== "")];
}

function setting(text: string, earlier: Readonly<Record<string, string>> = {}): Record<string, string> {
  const [, name, value] = /^\s*([^=\s]+)\s*=(.+)$/s.exec(text) ?? [];
  if (!name || !value) throw new InvalidArgumentError("Write it as name=value, such as goal=50.");
  return { ...earlier, [name.normalize("NFC")]: value };
}

export function withSettings(command: Command): Command {
  return command.option("--set <name=value>", "change a setting or a table's cell; may be repeated", setting);
}

export function withSelection(command: Command): Command {
  return withSettings(command)
    .option("--scenario <name>", "the scenario to play (default: the first)", (name) => name.normalize("NFC"))
    .option("--house <A,B>", "switch house rules on", names)
    .option("--without <A,B>", "switch off house rules that the scenario starts with", names);
}

/** One name stands for every seat. */
export function seat(bots: readonly string[], players: readonly string[], known: readonly string[]): string[] {
  const unknown = bots.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new WrongCall(`there is no \`${unknown}\` bot in this version. --bots takes: ${known.join(", ")}.`);
  }
  if (bots.length !== 1 && bots.length !== players.length) {
    throw new WrongCall(`--bots takes one name for all, or one for each of: ${players.join(", ")}.`);
  }
  return players.map((_, index) => bots[index] ?? bots[0] ?? "");
}
