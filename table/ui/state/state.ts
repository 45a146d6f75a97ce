/** All that the table remembers. */
import type { Seed } from "../../../runtime/index";
import type { BotGame, Fault, Frame, Offer, SavedGame, Setup } from "../../engine/index";
import { USUAL_CHOICE } from "../start/switching";
import type { Draft } from "./draft";
import { type Glances, NO_GLANCES } from "./glances";
import { type Lights, NO_LIGHTS } from "./lights";

/** Milliseconds between a bot's moves. */
export const PACES = { slow: 1600, steady: 700, fast: 40 } as const;
export type Pace = keyof typeof PACES;

export interface TableState extends Glances {
  readonly settingUp: boolean;
  readonly setup: Setup;
  /** The seed that was typed. With none, each game gets a fresh one. */
  readonly seed: Seed | null;
  /** Goes up whenever another game comes to the table. */
  readonly gamesOpened: number;
  /** The shelf holds a game that is damaged, or a later release's. */
  readonly hasUnreadableGame: boolean;
  /** The slots of the shelf in which other tabs have kept a game. */
  readonly otherGames: readonly string[];
  readonly offer: Offer | null;
  /** The game on the table isn't played with the scenario, house rules and settings that are chosen now. */
  readonly differsFromChoice: boolean;
  readonly frame: Frame | null;
  /** The game that the last start pushed off the table, until a person moves in the new one. */
  readonly previous: SavedGame | null;
  /** A bots’ game that waits for leave to replace one that people are playing. */
  readonly visitor: BotGame | null;
  /** Why the last thing asked for did not happen. */
  readonly faults: readonly Fault[];
  /** Why the game could not move to the newest rules. */
  readonly ruleFaults: readonly Fault[];
  /** Each step of the action in the making, for going back. */
  readonly drafts: readonly Draft[];
  /** The options ticked so far in a choice of several. */
  readonly ticked: readonly number[];
  readonly lights: Lights;
  /** Why the last click was refused. */
  readonly refusal: string | null;
  /** The id of what the pointer is on. */
  readonly pointed: string | null;
  /** The action whose button it is on. */
  readonly pointedAction: string | null;
  /** A piece that was clicked only to be looked at. */
  readonly inspected: string | null;
  /** The path that was shown for the move just made. */
  readonly trail: readonly string[];
  /** The referee's desk is open, so a click selects and plays nothing. */
  readonly correcting: boolean;
  /** Takes the next cell that is clicked. */
  readonly placing: ((cell: string) => void) | null;
  /** The open dialog that turns the game into rules. What it writes must stand still, so the bots wait. */
  readonly writing: "example" | "pieces" | null;
  readonly paused: boolean;
  readonly pace: Pace;
}

export const FIRST_STATE: TableState = {
  settingUp: true,
  setup: { ...USUAL_CHOICE, bots: [] },
  seed: null,
  gamesOpened: 0,
  hasUnreadableGame: false,
  otherGames: [],
  offer: null,
  differsFromChoice: false,
  frame: null,
  previous: null,
  visitor: null,
  faults: [],
  ruleFaults: [],
  drafts: [],
  ticked: [],
  lights: NO_LIGHTS,
  refusal: null,
  pointed: null,
  pointedAction: null,
  inspected: null,
  ...NO_GLANCES,
  trail: [],
  correcting: false,
  placing: null,
  writing: null,
  paused: false,
  pace: "steady",
};
