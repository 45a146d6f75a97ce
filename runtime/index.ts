export { BOT_NAMES, type BotName } from "./bots/thinker";
export { type Bundle, SETTING_PATH, type Source } from "./bundle/bundle";
export type { Span } from "./bundle/code";
export { digestOf } from "./bundle/digest";
export { type BundleFile, layeredOn, looksLikeJson, readBundle, writeBundle } from "./bundle/file";
export { withSettings } from "./embedding/settings";
export { type ExampleResult, runExamples } from "./examples/run-examples";
export { LIMITS } from "./limits";
export { type OverriddenSet, overriddenSets, overriddenWarning } from "./link/overridden";
export type { Selection } from "./link/selection";
export { freshSeed, SEED_FORMS, type Seed, seedFrom } from "./machine/random";
export { type Delta, deltaOf, patched } from "./match/delta";
export { Match } from "./match/match";
export { type Seat, type SeatNews, withNews } from "./match/seat";
export { SharedScreen, type Showing } from "./match/shared-screen";
export { type Estimate, type EstimateOptions, estimateOdds, inRanges } from "./odds/estimate";
export { exactOdds, type Odds, type OddsOptions } from "./odds/exact-odds";
export { TooLargeError } from "./odds/meter";
export { noteText } from "./playtest/notes";
export { Playtest, type Replay } from "./playtest/playtest";
export { applyListChange, type ListChange, type StepReader } from "./playtest/readers";
export { joinSteps, lastSelection, type PlaytestRecord, type StepPart } from "./playtest/record";
export { playTheSame } from "./playtest/same-rules";
export { type Problem, RulesError } from "./problem";
export { playInBatches, type Workforce } from "./simulation/batches";
export { DEFAULT_BOT } from "./simulation/seating";
export { type SimulationOptions, simulate } from "./simulation/simulate";
export { DEFAULT_MAX_ACTIONS, type Setup } from "./simulation/simulator";
export { excludesZero, type Interval, type Mean, type Rate, rateOf } from "./simulation/statistics";
export { type Batch, mergeResults, type Results, type Study, StudyRunner, shardOf } from "./simulation/study";
export { type Difference, differenceOf, type Summary, summarise, verdictOf } from "./simulation/summary";
export type { Pairs, Totals } from "./simulation/totals";
export { capitalised, counted, grouped, labelOf } from "./values/words";
export { verify } from "./verify/verify";
export {
  describeGame,
  describeSeats,
  describeSelection,
  describeSettings,
  type GameSummary,
  type SelectionSummary,
  type SettingView,
} from "./views/describe";
export type { Plain } from "./views/plain";
export type * from "./views/view";
