/** What the page and the worker say to each other about a game. All of it is plain data, and none of it is a position. */
import type {
  Bot,
  BotName,
  Correction,
  Figure,
  Forecast,
  FormField,
  LogLine,
  LookView,
  Move,
  Note,
  OptionView,
  Preview,
  SeatNews,
  Seed,
  SettingView,
  View,
  Viewer,
  Waiting,
  Why,
} from "../../runtime/index";
import type { SavedGame, Unsaved } from "./saved-game";

/** What a person chose before play. Names that it leaves out follow the rules as they are now. */
export interface Setup {
  /** Null stands for the default scenario. */
  readonly scenario: string | null;
  readonly houses: readonly string[];
  /** House rules that the scenario starts on, and that were switched off. */
  readonly without: readonly string[];
  /** A setting's name to the text typed for it. */
  readonly settings: Readonly<Record<string, string>>;
  /** The players whose seats a bot takes. */
  readonly bots: readonly string[];
  /** Which bot plays a seat, where it isn't the usual one. */
  readonly minds?: Readonly<Record<string, BotName>>;
  /** People roll real dice, and type them in. */
  readonly ownDice?: boolean;
  /** If the seed is left out, the worker picks one that can't be searched for, and keeps it until the game is over. */
  readonly seed?: Seed;
}

/** What everyone at the table may know of the setup. */
export type GameSetup = Omit<Setup, "seed">;

/** One game of a simulation. `game` is its index there. */
export interface BotGame {
  readonly setup: Omit<Setup, "bots" | "minds">;
  readonly game: number;
  readonly bots: Readonly<Record<string, Bot>>;
  readonly strength?: number;
}

export interface SourcePlace {
  readonly path: string;
  readonly start: number;
  readonly end: number;
  readonly line: number;
}

/** A place in a file as it was when a rule there ran. */
export interface RuleText extends Omit<SourcePlace, "line"> {
  readonly text: string;
}

export interface Fault {
  readonly message: string;
  readonly hint: string | null;
  readonly places: readonly SourcePlace[];
}

export type TableResult<T> =
  { readonly ok: true; readonly value: T } | { readonly ok: false; readonly faults: readonly Fault[] };

interface Titled {
  readonly name: string;
  readonly title: string;
  readonly doc: string | null;
}

export interface HouseOffer extends Titled {
  readonly on: boolean;
  readonly startsOn: boolean;
  /** Why the chosen scenario can't have it, as a sentence. It is then off, whatever was asked for. */
  readonly barred: string | null;
  /** These three hold titles. While anything in play needs a house rule, it can't be switched off. */
  readonly needs: readonly string[];
  readonly excludes: readonly string[];
  readonly neededBy: readonly string[];
  /** The titles of the house rules that are on together with this one, and may not be. */
  readonly clashesWith: readonly string[];
  /** The labels of the settings whose typed values stand in place of its own. */
  readonly overriddenBy: readonly string[];
}

export interface SettingOffer extends Pick<SettingView, "name" | "label" | "doc"> {
  /** Its value when nothing is typed. */
  readonly usual: string;
  readonly isYesNo: boolean;
  /** The titles of the house rules in play whose value for it gives way to the typed one. */
  readonly overrides: readonly string[];
  readonly fault: string | null;
}

/** All that the start screen shows for one setup. */
export interface Offer {
  readonly title: string;
  readonly doc: string | null;
  readonly scenarios: readonly Titled[];
  readonly houses: readonly HouseOffer[];
  readonly settings: readonly SettingOffer[];
  readonly players: readonly SeatOffer[];
  /** The setup that was asked about, less whatever the rules no longer have. */
  readonly setup: Setup;
  /** The scenario that would be played. */
  readonly scenario: string | null;
  /** What stands in the way of play, besides the faults of single settings and the clashes of house rules. */
  readonly faults: readonly Fault[];
}

export interface SeatOffer {
  readonly name: string;
  readonly label: string;
  readonly look: LookView;
}

/** How a replay on other rules went. */
export interface Divergence {
  /** Why the game couldn't simply go on under them. Null if a person asked for the replay. */
  readonly because: string | null;
  readonly changedMoves: readonly number[];
  readonly stopped: string | null;
  readonly changed: string | null;
  readonly replayed: number;
  readonly recorded: number;
}

/** What differs between a replay and the game as it was played, after the same number of moves. */
export interface Contrast {
  readonly values: readonly { readonly label: string; readonly was: string; readonly now: string }[];
  /** A line is null where only the other log has one. */
  readonly lines: readonly { readonly move: number; readonly was: string | null; readonly now: string | null }[];
}

/** An action that fits the picks so far. */
export interface Branch {
  readonly action: string;
  /** Why the action, or the last pick for it, is refused. */
  readonly refusal: string | null;
  /** What is picked for it so far, with any lone option that a click on a piece went past. */
  readonly picks: readonly OptionView[];
  /** The options of its next stage, or null if nothing is left to pick. */
  readonly options: readonly OptionView[] | null;
  /** Where that stage has a lone option, such as a unit's one weapon: the pieces of the stage after it. */
  readonly beyond: readonly OptionView[];
}

export interface KindForm {
  readonly name: string;
  readonly label: string;
  readonly fields: readonly FormField[];
}

/** The table at one moment. */
export interface Frame {
  readonly view: View;
  /** A move names this number, so that it can't answer a later question. */
  readonly question: number;
  /** Whose view it is. */
  readonly viewer: Viewer;
  /** The cells along which a bot took a piece. Only the frame just after its move has any. */
  readonly trail: readonly string[];
  /** Who must answer now. Null when the game is over. */
  readonly deciding: string | null;
  /** The person who must take the screen before play goes on. Until then, `view` holds nobody's secrets. */
  readonly curtain: string | null;
  /** Every action on offer, with its first stage. */
  readonly branches: readonly Branch[];
  readonly canUndo: boolean;
  readonly canRedo: boolean;
  readonly moves: number;
  /** Counts the moves that were undone too. */
  readonly length: number;
  readonly notes: readonly Note[];
  /** The rules have changed since the last move. */
  readonly edited: boolean;
  readonly refereeing: boolean;
  /** This is given while `view` is that of a replay. */
  readonly divergence: Divergence | null;
  /** The view's `faultInLooks`, with its place looked up. */
  readonly lookFault: Fault | null;
  /** The titles of the scenario and the house rules in play. */
  readonly scenario: string | null;
  readonly houses: readonly string[];
  readonly setup: GameSetup;
  /** The seed tells every secret and every roll to come, so it is null unless the screen may show those. */
  readonly seed: Seed | null;
  /** The game stays on its own rules, which differ from the newest, until a person says otherwise. */
  readonly pinned: boolean;
}

/** A frame as the worker sends it: of its view, only what is new to the viewer's seat. A `FrameReader` makes it whole. */
export interface FrameNews extends Omit<Frame, "view" | "question"> {
  readonly seat: SeatNews;
  /** A question that is put in front of everyone, on an onlooker's view. */
  readonly askedOpenly: Waiting | null;
}

/** A call that gives faults has changed nothing. */
export interface TableApi {
  offer(setup: Setup): TableResult<Offer>;
  start(setup: Setup): TableResult<FrameNews>;
  /** Plays it to its end, or up to the move that fails. */
  visit(game: BotGame): TableResult<FrameNews>;
  /** Brings a game back on the rules that it was played on. */
  resume(saved: SavedGame): TableResult<FrameNews>;
  /** These two methods take and give the text of a playtest file. */
  openFile(text: string): TableResult<FrameNews>;
  file(): TableResult<string>;
  /** This is for the safety copy and never for the screen, since it holds secrets. */
  unsaved(): TableResult<Unsaved>;
  /** Play goes on under the newest rules. A pinned game does so only when a choice, even an empty one, is given. */
  changeRules(chosen?: Partial<Pick<Setup, "houses" | "without" | "settings">>): TableResult<FrameNews>;
  /** Replays the whole game on the newest rules. */
  whatIf(): TableResult<FrameNews>;
  /** Gives null unless a replay is shown. */
  contrast(): TableResult<Contrast | null>;
  endReplay(keep: boolean): TableResult<FrameNews>;
  /** The actions that begin with these picks: all of them, or the named one. */
  branches(action: string | null, keys: readonly string[]): TableResult<readonly Branch[]>;
  /** What an action would go along and affect, with these picks. */
  preview(action: string, keys: readonly string[]): TableResult<Preview>;
  /** Gives null unless the picks make a whole, legal move. */
  forecast(action: string, keys: readonly string[]): TableResult<Forecast | null>;
  /** The `data:` address of a picture that a view names. */
  picture(art: string): TableResult<string | null>;
  /** The rule that wrote a line of the log, or a step of its `why`. */
  ruleBehind(line: Pick<LogLine, "at" | "rules">): TableResult<RuleText | null>;
  /** How a number in the log came about, as far as the person at the screen may know; or the part of that at `path`. */
  why(figure: Figure, path: readonly number[]): TableResult<Why | null>;
  /** The cells that a piece sees, as far as the person at the screen may know. */
  sees(piece: string): TableResult<readonly string[]>;
  play(question: number, move: Move): TableResult<FrameNews>;
  playBot(): TableResult<FrameNews>;
  /** Goes back to the last decision of a person; with bots in all seats, one move. */
  undo(): TableResult<FrameNews>;
  redo(): TableResult<FrameNews>;
  /** Goes back or forward until that many moves stand. */
  seek(moves: number): TableResult<FrameNews>;
  liftCurtain(): TableResult<FrameNews>;
  seatBots(bots: readonly string[], minds?: Setup["minds"]): TableResult<FrameNews>;
  useOwnDice(on: boolean): TableResult<FrameNews>;
  setNotes(notes: readonly Note[]): TableResult<FrameNews>;
  /** The referee sees everything. The next three are for the referee alone. */
  referee(on: boolean): TableResult<FrameNews>;
  form(id: string | null): TableResult<readonly FormField[]>;
  kinds(): TableResult<readonly KindForm[]>;
  correct(correction: Correction): TableResult<FrameNews>;
  /** These two methods give rules, for the designer's own file. */
  asExample(title: string, actions: number): TableResult<string>;
  keep(ids: readonly string[], title: string): TableResult<string>;
}
