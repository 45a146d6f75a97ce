import type { List, Value } from "../values/value";
import type { Random } from "./random";

/** What generated code asks of whoever runs it. Each part is needed by some variants of a program only. */
export interface Driver {
  /** Where a `marked` program notes what it has done. */
  readonly marks?: Marks;
  /** The runner of the example that is being played. */
  example?: ExampleHost;
  /** Takes the shortcuts of a program that has a `plan`, while its odds are worked out. */
  odds?: OddsHost;
  /** Whether a `lasting` program halts as soon as an action is over. */
  haltsAfterAction?: boolean;
  /** The stream with which a program that can't pause picks this seat's actions. */
  streamOf?(seat: number): Random;
  /** Hears of each action as it begins, and gives false to halt the game there. */
  allows?(action: number): boolean;
}

/** Generated code calls more of it than this, as `runtime/emit/shortcuts.ts` shows. */
export interface OddsHost {
  /** Pauses for the question of the shortcut that was just taken, and gives its answer on resuming. */
  answer(): Value;
}

export interface Marks {
  /** Which rules, changes and endings have run, by `markOf`. */
  readonly ran: Uint8Array;
  /** At how many decisions each action was legal. */
  readonly offered: Float64Array;
}

/** What an example's generated function calls, as `M.driver.example`. Each `site` holds the statement that it comes from. */
export interface ExampleHost {
  /** A roll or pick at the very top, whose value the function `answer` + site gives when it is wanted. */
  promise(site: number): void;
  setUp(): void;
  /** The example's next statement begins. */
  reach(site: number): void;
  give(site: number, value: Value): void;
  startFlow(): void;
  /** The example is about to read `on_turn`. */
  look(): void;
  play(site: number, values: List): void;
  expect(site: number, holds: boolean, sides: List): void;
  expectRefused(site: number, values: List): void;
  expectLogged(site: number, text: string, wanted: boolean): void;
  /** The lists are the example's variables that the functions `test` + site and `arguments` + site read. */
  expectChance(site: number, forTest: List, forArguments: List): void;
  /** A rule that the example called has stopped at a turn, ended a turn, or ended the game. */
  settle(site: number): void;
}
