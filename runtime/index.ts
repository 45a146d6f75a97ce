export { BOT_CHOICES, BOT_NAMES, type Bot, type BotChoice, type BotName, DEFAULT_BOT } from "./bots/bot";
export type { Lesson } from "./bots/trained/learner";
export { artIn } from "./bundle/art";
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
export { asTail, sideBySide, type Tail } from "./odds/tails";
export { type ActionEffect, EffectSearch, type Instance } from "./playtest/effect";
export type { ChangedOdds } from "./playtest/effect-odds";
export { noteText } from "./playtest/notes";
export { Playtest, type Replay } from "./playtest/playtest";
export { applyListChange, type ListChange, type StepReader } from "./playtest/readers";
export { joinSteps, lastSelection, type PlaytestRecord, type StepPart } from "./playtest/record";
export { playTheSame } from "./playtest/same-rules";
export { type Problem, RulesError } from "./problem";
export { playStudy, type Quota, type Workforce } from "./simulation/batches";
export { botsIn, DEFAULT_MAX_ACTIONS, type Setup } from "./simulation/setup";
export { type SimulationOptions, simulate } from "./simulation/simulate";
export { excludesZero, type Interval, type Mean, type Rate, rateOf } from "./simulation/statistics";
export { type Batch, cutShort, mergeResults, type Results, type Study, StudyRunner, shardOf } from "./simulation/study";
export {
  type Course,
  changeByTeam,
  courseOf,
  type Difference,
  differenceOf,
  type Summary,
  summarise,
  winsByTeam,
} from "./simulation/summary";
export type { Pairs, Totals } from "./simulation/totals";
export { readTrainings, type Training, withTrainings, writeTrainings } from "./simulation/training/kept";
export { type LineUp, lineUpsOf, standInsOf } from "./simulation/training/tournament";
export {
  type Curriculum,
  curriculumFor,
  furtherTraining,
  LEARNERS,
  LEAST_EFFORT,
  MOST_EFFORT,
  type TrainingForce,
  train,
} from "./simulation/training/train";
export type { OnProgress, Pairing, Standing } from "./simulation/training/trainer";
export { type Attainment, attainmentInWords, attainmentsOf, type Goal, goalsFrom } from "./simulation/tuning/goals";
export { tunedHouseRule } from "./simulation/tuning/house-rule";
export { type Candidate, type Dial, dialFrom, tune } from "./simulation/tuning/tune";
export { doubtsAboutBots, teamsOf, verdictOf } from "./simulation/verdict";
export { StudyWorker } from "./simulation/worker";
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
export type { FaceView, Inscription } from "./views/look-view";
export type { Plain } from "./views/plain";
export type * from "./views/view";
