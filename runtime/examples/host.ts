import type { List, Value } from "../values/value";

/** What an example's generated function calls, as `M.example`. Each `site` holds the statement that it comes from. */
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
