/** The commands and their flags. Exit 0 is success, 1 is a fault in the rules or the input, and 2 is a wrong call. */
import { Command, CommanderError, Option } from "commander";
import { version } from "../package.json";
import { RulesError } from "../runtime/index";
import { buildCommand, FORMATS } from "./commands/build";
import { checkCommand } from "./commands/check";
import { compareCommand } from "./commands/compare";
import { describeCommand } from "./commands/describe";
import { diffCommand } from "./commands/diff";
import { formatCommand } from "./commands/format";
import { studioCommand } from "./commands/launch";
import { lspCommand } from "./commands/lsp";
import { mergeCommand } from "./commands/merge";
import { newCommand, templateNames } from "./commands/new";
import { MOST_EFFORT, oddsCommand } from "./commands/odds";
import { replayCommand } from "./commands/replay";
import { rulebookCommand } from "./commands/rulebook";
import { simulateCommand } from "./commands/simulate";
import { sweepCommand } from "./commands/sweep";
import { testCommand } from "./commands/test";
import { trainCommand } from "./commands/train";
import { tuneCommand } from "./commands/tune";
import {
  names,
  oneName,
  playSeed,
  seed,
  setting,
  wholeNumber,
  withBots,
  withCsv,
  withSelection,
  withSettings,
  withStudy,
  withTraining,
} from "./options";
import { playCommand } from "./play/game";
import { type Flags, INTERRUPTED, Interrupted, Session, WrongCall } from "./session";
import { type Host, Terminal } from "./terminal";

const FILE = "a .rules file, a bundle, or the name of a shipped game";
const REPLACING = "replace a file that isn't an earlier export of the same kind";
const COMPARING = `
The change is --house and --without, or else --set. With a second file or any --vs flag,
those are the change instead, and the other flags hold for both sides.`;

export async function run(args: readonly string[], host: Host): Promise<number> {
  const terminal = new Terminal(host);
  let code = 0;

  async function perform(flags: Flags, command: (session: Session) => number | Promise<number>): Promise<void> {
    const session = new Session(terminal, flags);
    try {
      code = await command(session);
    } catch (error) {
      code = error instanceof WrongCall ? 2 : 1;
      if (error instanceof Interrupted) {
        code = INTERRUPTED;
        host.err(`${error.message}\n`);
      } else if (error instanceof WrongCall) host.err(`error: ${error.message}\n`);
      else if (error instanceof RulesError) session.fail(error.problems);
      else session.fail([session.crash(error)]);
    }
  }

  const program = new Command("rulewright")
    .description("Check, test, measure and play tabletop rules.")
    .version(version)
    .exitOverride()
    .configureHelp({ subcommandTerm: (each) => `${each.name()} ${each.usage().replace("[options] ", "")}` })
    .showHelpAfterError("Add --help to see how it is called.")
    .configureOutput({ writeOut: host.out, writeErr: host.err });
  const command = (name: string, summary: string): Command =>
    program.command(name).description(summary).option("--json", "print JSON, for scripts");

  withSelection(command("check", "list all errors and warnings"))
    .argument("<file>", FILE)
    .action((file, flags) => perform(flags, (session) => checkCommand(session, file)));

  withSettings(command("describe", "list the players, scenarios, house rules, actions and settings"))
    .argument("<file>", FILE)
    .action((file, flags) => perform(flags, (session) => describeCommand(session, file)));

  withSettings(command("test", "run the examples"))
    .argument("<file>", FILE)
    .action((file, flags) => perform(flags, (session) => testCommand(session, file)));

  withSelection(command("odds", "work out the exact odds of dice, or of an expression in a game"))
    .usage("[options] [file] <expression>")
    .argument("<file>", `${FILE}; leave it out for plain dice`)
    .argument(
      "[expression]",
      'such as "4d6kh3 >= 15", or the title of one of the game\'s `odds`; put `;` between several',
    )
    .option("--at-least", "chart the chance of each value or more")
    .option("--at-most", "chart the chance of each value or less")
    .option("--all", "answer each of the game's own `odds`")
    .option("--played", "ask after the whole game, played evenly, and not after setup")
    .option("--effort <n>", "work n times as long before calling it too large", wholeNumber(1, MOST_EFFORT), 1)
    .option("--estimate", "give an estimate, and don't try for the exact odds")
    .option("--samples <n>", "how many tries an estimate makes (default: about a second's worth)", wholeNumber(1))
    .option("--seed <n>", "the same seed gives the same estimate", seed, 1)
    .action((first, second, flags) => perform(flags, (session) => oddsCommand(session, first, second, flags)));

  withStudy(command("simulate", "let bots play many games"))
    .argument("<file>", FILE)
    .action((file, flags) => perform(flags, (session) => simulateCommand(session, file, flags)));

  withStudy(command("compare", "play the same games without and with a change"))
    .argument("<file>", FILE)
    .argument("[other]", "the rules of the variant, if they are in another file")
    .option("--vs-scenario <name>", "the variant's scenario", oneName)
    .option("--vs-house <A,B>", "house rules that are on in the variant alone", names)
    .option("--vs-without <A,B>", "house rules that are off in the variant alone", names)
    .option("--vs-set <name=value>", "a setting of the variant alone; may be repeated", setting)
    .addHelpText("after", COMPARING)
    .action((file, other, flags) => perform(flags, (session) => compareCommand(session, file, other, flags)));

  withStudy(command("sweep", "play the same games for each value: --set goal=20..100:10, or goal=20,50,100"))
    .argument("<file>", FILE)
    .action((file, flags) => perform(flags, (session) => sweepCommand(session, file, flags)));

  withBots(command("tune", "find values that meet a goal: --set goal=20..100 --goal Ann=50%"))
    .argument("<file>", FILE)
    .option("--goal <goals>", 'such as "Ann = 50%, rounds < 12"; may be repeated (default: even)', names, [])
    .option("--games <n>", "how many fresh games confirm the values; the search plays more", wholeNumber(1, 1e7), 1000)
    .action((file, flags) => perform(flags, (session) => tuneCommand(session, file, flags)));

  withTraining(withSelection(command("train", "let the `trained` bots learn the game, and keep them beside it")))
    .argument("<file>", FILE)
    .option("--seed <n>", "the same seed gives the same bots", seed, 1)
    .option("--afresh", "start from nothing, and not from the bots that are kept")
    .action((file, flags) => perform(flags, (session) => trainCommand(session, file, flags)));

  withCsv(command("merge", "join the output of every --shard of a run"))
    .argument("<shards...>", "the files, in any order")
    .action((files, flags) => perform(flags, (session) => mergeCommand(session, files)));

  withSelection(program.command("play").description("play a game in the terminal"))
    .argument("<file>", FILE)
    .option(
      "--bots <a,b>",
      "human, random, greedy, search or trained, for all or for each player (default: human)",
      names,
    )
    .option("--seed <n>", "the same seed gives the same dice (default: a new one)", playSeed)
    .option("--game <n>", "with the same seed and bots, this is that game of a simulation", wholeNumber(1))
    .option("--save <file>", "keep the playtest in this file, as the game goes on")
    .option("--force", "let --save replace a file that is there")
    .action((file, flags) => perform(flags, (session) => playCommand(session, file, flags)));

  withSelection(command("build", "export a bundle, a typed module for programmers, or a page to play on"))
    .argument("<file>", FILE)
    .option("-o, --output <file>", "the file to write (default: the game's name, in this folder)")
    .option("--force", REPLACING)
    .addOption(new Option("--format <kind>", "by default, as the output's name ends, or a bundle").choices(FORMATS))
    .action((file, flags) => perform(flags, (session) => buildCommand(session, file, flags)));

  withSelection(command("rulebook", "write the rules as a page to read and print"))
    .argument("<file>", FILE)
    .option("-o, --output <file>", "the HTML file to write (default: standard output)")
    .option("--force", REPLACING)
    .option("--brief", "leave out the exact wording at the back")
    .option("--handout", "only the house rules and settings")
    .action((file, flags) => perform(flags, (session) => rulebookCommand(session, file, flags)));

  withSelection(command("replay", "play a saved game again, or see where other rules part from it"))
    .argument("<playtest>", "a file from `play --save` or the studio")
    .option("--rules <file>", "play it on these rules, in place of those that it carries")
    .action((path, flags) => perform(flags, (session) => replayCommand(session, path, flags)));

  command("diff", "say what differs between two versions of a game, or write it as a house rule")
    .argument("<old>", FILE)
    .argument("<new>", "the changed version")
    .option("--house <name>", "write the differences as a house rule on the old version, under this name", names)
    .option("-o, --output <file>", "the new .rules file for it (default: standard output)")
    .action((old, next, flags) => perform(flags, (session) => diffCommand(session, old, next, flags)));

  command("format", "tidy indentation, spacing and tables, in place")
    .argument("<files...>", ".rules files")
    .option("--check", "change nothing, and exit 1 if a file isn't tidy")
    .action((files, flags) => perform(flags, (session) => formatCommand(session, files, flags)));

  program
    .command("lsp")
    .description("serve another editor, over the Language Server Protocol")
    .option("--stdio", "use standard input and output, as it always does")
    .option("--clientProcessId <pid>", "end when that process does")
    .action(() => perform({}, () => lspCommand(host)));

  command("new", "write a small game to start from")
    .argument("<name>", "such as my-game, which writes my-game.rules")
    .addOption(new Option("--template <name>", "the game to start from").choices(templateNames()).default("race"))
    .action((name, flags) => perform(flags, (session) => newCommand(session, name, flags.template)));

  program
    .command("studio")
    .description("open the studio")
    .usage("[options] [file]")
    .argument("[file]", FILE)
    .argument("[switches...]", "for Electron, such as --disable-gpu")
    .allowUnknownOption()
    .option("--browser", "serve it to a browser, in place of its own window")
    .action((_file, _switches, flags, { args }) => perform({}, (session) => studioCommand(session, args, flags)));

  try {
    await program.parseAsync(args[0] === "odds" ? args.map(shieldMinus) : args, { from: "user" });
    return code;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    throw error;
  }
}

/** A space keeps an expression such as `-d6` from being read as a flag. */
function shieldMinus(argument: string): string {
  return /^-[^-]/.test(argument) && argument !== "-h" ? ` ${argument}` : argument;
}
