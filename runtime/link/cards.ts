/** Which tables and kinds the table draws as cards: those that piles hold, and those that looks treat as cards. */
import type { Look, LookProperty } from "../bundle/bundle";
import type { Expression, Type } from "../bundle/code";
import { required } from "../bundle/types";
import { itemAt } from "../problem";
import type { Weave } from "./weave";

/** What a look can write on a face. Each takes a value of any type. */
export const INSCRIBED = [
  "title",
  "subtitle",
  "text",
  "cost",
  "corner",
  "bottom_left",
  "bottom_right",
] as const satisfies readonly LookProperty[];

const OF_CARDS: readonly LookProperty[] = [...INSCRIBED, "back", "stock", "workers"];

/** A column or a field of one of these names has its own place on a face. */
export const RULE_TEXT = ["text", "rule_text", "rules", "effect", "description"];
export const COST = ["cost", "price"];

export interface CardTypes {
  readonly tables: ReadonlySet<number>;
  /** A kind that extends one of these is a card too. */
  readonly kinds: ReadonlySet<number>;
  /** The tables that are laid out with no look: each has a cost, and an action picks among all its rows. */
  readonly markets: ReadonlySet<number>;
}

/** What a list holds or a map counts, or else the type itself. */
export function heldType(declared: Type): Type {
  const type = required(declared);
  if (type.kind === "map") return { kind: "row", table: type.table };
  return type.kind === "list" ? required(type.item) : type;
}

function isFalse(value: Expression): boolean {
  return value.kind === "constant" && value.value === false;
}

export function cardTypesOf({ bundle, layers }: Weave): CardTypes {
  const [tables, kinds] = [new Set<number>(), new Set<number>()];
  const add = (declared: Type): void => {
    const type = heldType(declared);
    if (type.kind === "row") tables.add(type.table);
    if (type.kind === "piece") kinds.add(type.of);
  };
  const gives = ({ properties }: Look, names: readonly LookProperty[]): boolean =>
    properties.some(({ name, value }) => names.includes(name) && !isFalse(value));
  const looks = layers.active(bundle.looks);
  const isWritten = (subject: Look["subject"], index: number): boolean =>
    looks.some(
      (look) =>
        look.subject === subject &&
        look.index === index &&
        look.when === null &&
        look.properties.some(({ name, value }) => name === "cards" && isFalse(value)),
    );
  for (const [subject, variables] of [
    ["state", bundle.states],
    ["field", bundle.fields],
  ] as const) {
    for (const [index, { pile, type, group }] of variables.entries())
      if (pile && layers.isOn(group) && !isWritten(subject, index)) add(type);
  }
  for (const look of looks) {
    const { subject, index } = look;
    if (subject === "table" && gives(look, [...OF_CARDS, "sides", "roads", "shown"])) tables.add(index);
    if (subject === "kind" && gives(look, OF_CARDS)) kinds.add(index);
    if ((subject === "state" || subject === "field") && gives(look, ["cards", "layout"]))
      add((subject === "state" ? itemAt(bundle.states, index) : itemAt(bundle.fields, index)).type);
  }
  const picked = layers
    .active(bundle.actions)
    .flatMap(({ parameters }) => parameters.flatMap(({ list }) => (list.kind === "rows" ? [list.table] : [])));
  // Beside a board, there is no room for what may be wanted only now and then.
  const priced =
    layers.active(bundle.boards).length > 0
      ? []
      : picked.filter((table) => itemAt(bundle.tables, table).columns.some(({ name }) => COST.includes(name)));
  const isCounted = (table: number): boolean =>
    layers
      .active(bundle.states)
      .some(({ type }) => type.kind === "map" && type.table === table && type.item.kind === "int");
  return {
    tables: new Set([...tables, ...priced]),
    kinds,
    markets: new Set(priced.filter((table) => !isCounted(table))),
  };
}
