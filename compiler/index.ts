/** The compiler's public face. */
export { type Diagnostic, locate, renderDiagnostic, type Span } from "../language/index";
export { isArtPath } from "../runtime/bundle/art";
export { check, verified } from "./check";
export { type Compilation, type CompileOptions, compile, compileDice } from "./compile";
export * from "./editor/index";
export { bundleFiles, type ExportedFile, type Kit, withPlainLines } from "./export/files";
export { moduleFiles } from "./export/module";
export { pageFiles } from "./export/page";
export {
  comparableRecord,
  openPlaytest,
  type PlaytestFile,
  playtestFileOf,
  readPlaytest,
  settingsIn,
  writePlaytest,
} from "./export/playtests/file";
export { type Pooled, pooled, unpooled } from "./export/playtests/pooling";
export type { Markup } from "./export/rulebook/markup";
export { rulebookPage } from "./export/rulebook/page";
export { type Rulebook, type RulebookForm, rulebookOf } from "./export/rulebook/rulebook";
export { RULEBOOK_STYLE } from "./export/rulebook/style";
export type { RulesDifference } from "./house-rules/difference";
export { type Tuning, withTuning } from "./house-rules/editing";
export {
  type Comparison,
  compareVersions,
  draftHouseRule,
  type Heading,
  type HouseRuleDraft,
  type Version,
} from "./house-rules/house-rule";
export { type Echo, echoOf } from "./questions/echo";
export { questionsIn } from "./questions/several";
export { artBytes, artText } from "./sources/art";
export { selectionOfUsedBundles, settingsOfUsedBundles } from "./sources/bundles";
export type { ReadSource } from "./sources/load";
export {
  bundleAround,
  isBundlePath,
  isSheetPath,
  isShippedPath,
  isWorkbookPath,
  resolvePath,
  workbookAround,
} from "./sources/paths";
export { workbookText } from "./sources/sheets/workbook-text";
export * from "./tuning/index";
