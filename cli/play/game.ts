/** A game in the terminal: whose move it is, what they may see, and the commands beside the menus. */
import {
  BOT_CHOICES,
  botsIn,
  describeSelection,
  freshSeed,
  Match,
  Playtest,
  RulesError,
  type Seat,
  type Seed,
  SharedScreen,
  type View,
} from "../../runtime/index";
import { itemAt } from "../../runtime/problem";
import { counted } from "../../runtime/values/words";
import { inputFault } from "../files";
import { seat } from "../options";
import { claimOutput } from "../outputs";
import type { Session } from "../session";
import { trainedBots } from "../studies/training";
import { showLog, showSheets, showTable } from "./display";
import { Menus } from "./menus";
import { Prompt } from "./prompt";
import { SavedGame } from "./saving";

interface PlayFlags {
  readonly bots?: readonly string[];
  readonly seed?: Seed;
  /** The number of a game in a simulation with the same seed. */
  readonly game?: number;
  readonly save?: string;
}

const HELP = [
  ["a number or a name", "pick that option; an empty line shows the menu again"],
  ["back", "go back one stage of an action"],
  ["why", "list what is refused, with the reasons"],
  ["board, sheets", "show every board, or every piece's fields"],
  ["log", "show the whole log, with how each number came about"],
  ["undo", "take back your last move, and the bots' moves since"],
  ["quit", "leave the game"],
];
const BOT_MOVES_IN_A_ROW = 20_000;
/** Thrown to leave a menu from any of its stages. */
const QUIT = Symbol("quit");
const UNDO = Symbol("undo");

export async function playCommand(session: Session, file: string, flags: PlayFlags): Promise<number> {
  const { terminal } = session;
  const { bots = ["human"], seed = freshSeed(), save } = flags;
  const [bundle, selection] = [session.load(file), session.selectionIn(file)];
  session.warnOfOverridden(bundle, selection);
  if (save !== undefined) claimOutput(session, save, null);
  const { players } = describeSelection(bundle, selection);
  const seats = seat(bots, players, ["human", ...BOT_CHOICES]);
  const seated = players.flatMap((player, index) => {
    const bot = seats[index];
    return bot === undefined || bot === "human" ? [] : [{ player, bot }];
  });
  const index = (flags.game ?? 1) - 1;
  const playtest = Playtest.start(bundle, selection, seed, index);
  const [lineUp] = seats.includes("trained") ? await trainedBots(session, file, [{ bundle, selection }], {}) : [];
  const ready = botsIn(
    { bots: seats.map((name) => (name === "human" ? "random" : name)), teams: lineUp?.teams },
    index,
  );
  const match = new Match(
    playtest,
    new Map(seated.map(({ player }) => [player, itemAt(ready, players.indexOf(player))])),
  );
  const hasPeople = match.people.length > 0;
  // Whoever knows the seed can work out every secret, so one that we picked is told only afterwards.
  const holdsSeedBack = hasPeople && flags.seed === undefined;
  const opening = [holdsSeedBack ? [] : `Seed ${seed}.`, hasPeople ? "Type `help` for the commands." : []];
  terminal.say(bundle.title, "bold");
  terminal.say(opening.flat().join(" "), "dim");
  const saved = save === undefined ? null : new SavedGame(save, terminal.host.folder, playtest, seated);
  const game = new Game(session, match, saved);
  try {
    return await game.run();
  } finally {
    game.close();
    if (holdsSeedBack) terminal.say(`Seed ${seed}.`, "dim");
  }
}

class Game {
  private prompt: Prompt | null = null;
  private readonly screen: SharedScreen;
  private readonly movesTold = new Map<Seat, number>();
  private botMoves = 0;

  constructor(
    private readonly session: Session,
    private readonly match: Match,
    private readonly saved: SavedGame | null,
  ) {
    this.screen = new SharedScreen(match);
  }

  close(): void {
    this.prompt?.close();
  }

  async run(): Promise<number> {
    const { terminal } = this.session;
    const { playtest } = this.match;
    await this.saved?.catchUp();
    try {
      while (playtest.deciding !== null) {
        if (this.match.isPerson(playtest.deciding)) await this.personMoves();
        else this.botMovesOnce();
        await this.saved?.changed();
      }
      this.showEnd();
    } catch (error) {
      if (error !== QUIT) {
        this.showNews();
        throw error;
      }
      terminal.say(`You left the game after ${counted(playtest.moves, "move")}.`);
    } finally {
      await this.saved?.catchUp();
    }
    if (this.saved) terminal.say(`Saved to ${this.saved.file}.`);
    return 0;
  }

  private botMovesOnce(): void {
    if (++this.botMoves > BOT_MOVES_IN_A_ROW) {
      throw inputFault(`The bots made ${counted(BOT_MOVES_IN_A_ROW, "move")} in a row, and the game has not ended.`);
    }
    this.match.playBot();
  }

  /** The seat whose story the screen tells: an onlooker's, unless one person has it to themselves. */
  private get seat(): Seat {
    return this.screen.seatOf(this.screen.holder);
  }

  private async personMoves(): Promise<void> {
    const { terminal } = this.session;
    this.botMoves = 0;
    await this.handOver();
    const { seat, asked } = this.screen.showing();
    if (!asked) return;
    this.showNews();
    const { question } = asked;
    const view = { ...seat.position(), waiting: asked.position().waiting };
    showTable(terminal, view);
    try {
      const move = await new Menus(terminal, () => this.answer(view)).move(asked, view.waiting);
      if (!move) return;
      asked.answer(question, move);
      terminal.print("");
    } catch (error) {
      if (error === UNDO) return this.undo();
      if (!(error instanceof RulesError)) throw error;
      terminal.print(...error.problems.map((problem) => this.session.render(problem)), "That move changed nothing.");
    }
  }

  /** A terminal keeps what it has shown, so it is cleared when the person who had it must give it up. */
  private async handOver(): Promise<void> {
    const {
      session: { terminal },
      screen,
    } = this;
    const [{ holder }, { seat }] = [screen, this];
    const { curtain } = screen.showing();
    if (holder !== null && (curtain !== null || screen.holder !== holder)) {
      this.showNews(seat);
      await this.read("Press Enter to hide your screen. ");
      if (terminal.host.interactive) terminal.host.out("\x1b[2J\x1b[3J\x1b[H");
    }
    if (curtain === null) return;
    terminal.heading(`Hand over to ${curtain}.`);
    await this.read("Press Enter when nobody else is looking. ");
    screen.liftCurtain();
  }

  /** Lines that a seat gives again, as it does once the game is over, are not printed twice. */
  private showNews(seat: Seat = this.seat): void {
    const told = this.movesTold.get(seat) ?? -1;
    const lines = seat.news().log.added.filter(({ move = 0 }) => move > told);
    showLog(this.session.terminal, lines, false);
    this.movesTold.set(seat, this.match.playtest.moves);
  }

  private undo(): void {
    this.match.undo();
    for (const [seat, told] of this.movesTold) this.movesTold.set(seat, Math.min(told, this.match.playtest.moves));
    this.session.terminal.say("The move is taken back.", "yellow");
  }

  private async read(question: string): Promise<string> {
    this.prompt ??= new Prompt(this.session.terminal.host);
    const line = await this.prompt.ask(question, async () => this.saved?.catchUp());
    if (line === null || line.toLowerCase() === "quit") throw QUIT;
    return line;
  }

  private async answer(view: View): Promise<string | null> {
    const { terminal } = this.session;
    for (;;) {
      const line = await this.read("> ");
      const word = line.toLowerCase();
      if (word === "back") return null;
      if (word === "undo" && this.match.canUndo) throw UNDO;
      if (word === "undo") terminal.say("There is no move to take back.", "yellow");
      else if (word === "help" || word === "?") terminal.table(HELP);
      else if (word === "board") showTable(terminal, view, view.boards);
      else if (word === "sheets") showSheets(terminal, view);
      else if (word === "log") showLog(terminal, this.match.seat(this.screen.holder).news().log.added, true);
      else return line;
    }
  }

  private showEnd(): void {
    const { terminal } = this.session;
    this.showNews();
    const view = this.seat.position();
    showTable(terminal, view);
    if (view.waiting.kind !== "over") return;
    const { winners, lost, ending, measures } = view.waiting;
    const result = lost ? "everyone loses" : winners.length === 0 ? "a tie" : `won by ${winners.join(" and ")}`;
    terminal.heading(`The game is over: ${result}${ending ? ` (${ending})` : ""}.`);
    terminal.table(
      measures.map(({ label, value }) => [label, String(value)]),
      "lr",
    );
  }
}
