export { editsFromPaste, type Paste } from "./pasting";
export type { Format } from "./spelling";
export {
  type Tunable,
  type TunableForm,
  type TunableGroup,
  type TunableRow,
  type TunableTable,
  tunablesOf,
} from "./tunables";
export { type TuneEdit, tuned } from "./tune";
