/** Which icon an editor gives each thing, by the names that Monaco and the Language Server Protocol share. */
import type { Completion } from "./completion/items";
import type { OutlineItem } from "./outline";

export const COMPLETION_KINDS = {
  type: "Class",
  row: "EnumMember",
  rule: "Function",
  action: "Event",
  library: "Method",
  field: "Field",
  variable: "Variable",
  state: "Variable",
  setting: "Constant",
  group: "Module",
  keyword: "Keyword",
} as const satisfies Record<Completion["category"], string>;

type SymbolKind =
  | "Namespace"
  | "Module"
  | "Class"
  | "Enum"
  | "EnumMember"
  | "Field"
  | "Variable"
  | "Constant"
  | "Event"
  | "Function"
  | "Object";

const SYMBOL_KINDS: Readonly<Partial<Record<OutlineItem["kind"], SymbolKind>>> = {
  section: "Namespace",
  scenario: "Module",
  house: "Module",
  kind: "Class",
  table: "Enum",
  enum: "Enum",
  row: "EnumMember",
  field: "Field",
  state: "Variable",
  setting: "Constant",
  action: "Event",
  rule: "Function",
  phase: "Function",
  turn: "Function",
};

export function symbolKindOf(kind: OutlineItem["kind"]): SymbolKind {
  return SYMBOL_KINDS[kind] ?? "Object";
}
