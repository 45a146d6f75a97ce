/** A game in the terminal: whose move it is, what they may see, and the commands beside the menus. */
import { randomInt } from "node:crypto";
import { BOT_NAMES, type BotName, describeSelection, Playtest, RulesError, type View } from "../../runtime/index";
import { counted } from "../../runtime/values/words";
import { inputFault } from "../files";
import { seat } from "../options";
import { claimOutput } from "../outputs";
import type { Session } from "../session";
import { showLog, showSheets, showTable } from "./display";
import { Menus } from "./menus";
import { Prompt } from "./prompt";
import { SavedGame } from "./saving";

interface PlayFlags {
  readonly bots?: readonly string[];
  readonly seed?: number;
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
  const { bots = ["human"], seed = randomInt(1_000_000), save } = flags;
  const [bundle, selection] = [session.load(file), session.selectionIn(file)];
  if (save !== undefined) claimOutput(session, save, null);
  const { players } = describeSelection(bundle, selection);
  const seats = seat(bots, players, ["human", ...BOT_NAMES]);
  const people = players.filter((_, index) => seats[index] === "human");
  const minds = new Map(seats.flatMap((bot, index) => (bot === "human" ? [] : [[players[index], bot] as const])));
  const playtest = Playtest.start(bundle, selection, seed, (flags.game ?? 1) - 1);
  terminal.say(playtest.view(null).title, "bold");
  terminal.say(`Seed ${seed}.${people.length > 0 ? " Type `help` for the commands." : ""}`, "dim");
  const seated = [...minds].map(([player = "", bot]) => ({ player, bot }));
  const saved = save === undefined ? null : new SavedGame(save, terminal.host.folder, playtest, seated);
  const game = new Game(session, playtest, people, minds, saved);
  try {
    return await game.run();
  } finally {
    game.close();
  }
}

class Game {
  private prompt: Prompt | null = null;
  /** The person in front of the screen. */
  private viewer: string | null;
  private readonly hasSecrets: boolean;
  private readonly linesSeen = new Map<string | null, number>();
  /** The count of moves before each move that a person made. */
  private readonly undoPoints: number[] = [];
  private botMoves = 0;

  constructor(
    private readonly session: Session,
    private readonly playtest: Playtest,
    private readonly people: readonly string[],
    private readonly minds: ReadonlyMap<string | undefined, BotName>,
    private readonly saved: SavedGame | null,
  ) {
    this.viewer = people.length === 1 ? (people[0] ?? null) : null;
    this.hasSecrets = playtest.view(null).hasSecrets;
  }

  close(): void {
    this.prompt?.close();
  }

  async run(): Promise<number> {
    const { terminal } = this.session;
    await this.saved?.catchUp();
    try {
      for (let player = this.playtest.deciding; player !== null; player = this.playtest.deciding) {
        if (this.people.includes(player)) await this.personMoves(player);
        else this.botMovesOnce(player);
        await this.saved?.changed();
      }
      this.showEnd();
    } catch (error) {
      if (error !== QUIT) {
        this.showNews();
        throw error;
      }
      terminal.say(`You left the game after ${counted(this.playtest.moves, "move")}.`);
    } finally {
      await this.saved?.catchUp();
    }
    if (this.saved) terminal.say(`Saved to ${this.saved.file}.`);
    return 0;
  }

  private botMovesOnce(player: string): void {
    if (++this.botMoves > BOT_MOVES_IN_A_ROW) {
      throw inputFault(`The bots made ${counted(BOT_MOVES_IN_A_ROW, "move")} in a row, and the game has not ended.`);
    }
    this.playtest.playBot(this.minds.get(player));
  }

  private async personMoves(player: string): Promise<void> {
    const { terminal } = this.session;
    this.botMoves = 0;
    await this.handOver(player);
    this.showNews();
    const view = this.playtest.view(player);
    showTable(terminal, view);
    try {
      const move = await new Menus(terminal, () => this.answer(view)).move(this.playtest, view.waiting);
      if (!move) return;
      const before = this.playtest.moves;
      this.playtest.play(move);
      this.undoPoints.push(before);
      terminal.print("");
    } catch (error) {
      if (error === UNDO) return this.undo();
      if (!(error instanceof RulesError)) throw error;
      terminal.print(...error.problems.map((problem) => this.session.render(problem)), "That move changed nothing.");
    }
  }

  private async handOver(player: string): Promise<void> {
    const { terminal } = this.session;
    if (!this.hasSecrets || this.viewer === player) return;
    if (this.viewer !== null) {
      this.showNews();
      await this.read("Press Enter to hide your screen. ");
      if (terminal.host.interactive) terminal.host.out("\x1b[2J\x1b[3J\x1b[H");
    }
    terminal.heading(`Hand over to ${player}.`);
    await this.read("Press Enter when nobody else is looking. ");
    this.viewer = player;
  }

  private showNews(): void {
    const { log } = this.playtest.view(this.viewer);
    showLog(this.session.terminal, log.slice(this.linesSeen.get(this.viewer) ?? 0), false);
    this.linesSeen.set(this.viewer, log.length);
  }

  private undo(): void {
    const point = this.undoPoints.pop() ?? this.playtest.moves;
    while (this.playtest.moves > point && this.playtest.canUndo) this.playtest.undo();
    for (const [viewer, seen] of this.linesSeen) {
      this.linesSeen.set(viewer, Math.min(seen, this.playtest.view(viewer).log.length));
    }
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
      if (word === "undo" && this.undoPoints.length > 0) throw UNDO;
      if (word === "undo") terminal.say("There is no move to take back.", "yellow");
      else if (word === "help" || word === "?") terminal.table(HELP);
      else if (word === "board") showTable(terminal, view, view.boards);
      else if (word === "sheets") showSheets(terminal, view);
      else if (word === "log") showLog(terminal, view.log, true);
      else return line;
    }
  }

  private showEnd(): void {
    const { terminal } = this.session;
    this.showNews();
    const view = this.playtest.view(this.viewer);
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
