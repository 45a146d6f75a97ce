/** The commands and their flags. Exit 0 is success, 1 is a fault in the rules or the input, and 2 is a wrong call. */
import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { DEFAULT_MAX_ACTIONS, RulesError } from "../../runtime/index";
import { checkCommand } from "./commands/check";
import { describeCommand } from "./commands/describe";
import { oddsCommand } from "./commands/odds";
import { simulateCommand } from "./commands/simulate";
import { testCommand } from "./commands/test";
import { reasonOf } from "./files";
import { names, seed, wholeNumber, withSelection, withSettings } from "./options";
import { playCommand } from "./play/game";
import { type Flags, Session, WrongCall } from "./session";
import { type Host, Terminal } from "./terminal";

const FILE = "a .rules file, or the name of a shipped game";

export async function run(args: readonly string[], host: Host): Promise<number> {
  const terminal = new Terminal(host);
  let code = 0;

  async function perform(flags: Flags, command: (session: Session) => number | Promise<number>): Promise<void> {
    const session = new Session(terminal, flags);
    try {
      code = await command(session);
    } catch (error) {
      code = error instanceof WrongCall ? 2 : 1;
      if (error instanceof WrongCall) host.err(`error: ${error.message}\n`);
      else if (error instanceof RulesError) session.fail(error.problems);
      else session.fail([{ severity: "error", message: `Rulewright failed on these rules: ${reasonOf(error)}` }]);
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
    .argument("[expression]", 'such as "4d6kh3 >= 15"')
    .option("--played", "ask after the whole game, played evenly, and not after setup")
    .action((first, second, flags) =>
      perform(flags, (session) =>
        oddsCommand(session, second === undefined ? null : first, (second ?? first).trim(), flags.played === true),
      ),
    );

  withSelection(command("simulate", "let bots play many games"))
    .argument("<file>", FILE)
    .option("--games <n>", "how many games", wholeNumber(1), 1000)
    .option("--bots <a,b>", "one bot for all, or one for each player; this version has only random", names)
    .option("--seed <n>", "the same seed gives the same games", seed, 1)
    .option("--jobs <n>", "accepted, but this version plays on one thread", wholeNumber(1))
    .option("--max-actions <n>", "a game that takes more is unfinished", wholeNumber(1), DEFAULT_MAX_ACTIONS)
    .action((file, flags) => perform(flags, (session) => simulateCommand(session, file, flags)));

  withSelection(program.command("play").description("play a game in the terminal"))
    .argument("<file>", FILE)
    .option("--bots <a,b>", "human or random, for all or for each player (default: human)", names)
    .option("--seed <n>", "the same seed gives the same dice (default: a new one)", seed)
    .option("--save <file>", "keep the playtest in this file, after every move")
    .action((file, flags) => perform(flags, (session) => playCommand(session, file, flags)));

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
