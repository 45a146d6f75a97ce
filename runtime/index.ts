export type { Bundle, Source } from "./bundle/bundle";
export type { Span } from "./bundle/code";
export { type ExampleResult, runExamples } from "./examples/run-examples";
export { LIMITS } from "./limits";
export type { Selection } from "./link/selection";
export { verify } from "./link/verify";
export { exactOdds, type Odds, type OddsOptions } from "./odds/exact-odds";
export { type Problem, RulesError } from "./problem";
export { DEFAULT_MAX_ACTIONS, type SimulationOptions, simulate, type Totals } from "./simulation/simulate";
export {
  describeGame,
  describeSelection,
  describeSettings,
  type GameSummary,
  type SelectionSummary,
  type SettingView,
} from "./table/describe";
export type { Plain } from "./table/plain";
export { Playtest, type Replay } from "./table/playtest";
export type { PlaytestRecord } from "./table/record";
export type * from "./table/view";
