/**
 * Keeps the views of cells and edges from one move to the next, since a large board has thousands and few of them change.
 *
 * Invariant: a view is kept only where it rests on nothing but that cell's own open fields, which are compared each time.
 * Guarded by tests/programs/faces.slow.test.ts.
 */
import type { Grid } from "../boards/grid";
import { PLAYER_KIND } from "../bundle/bundle";
import type { Expression, Operation, Type } from "../bundle/code";
import { required } from "../bundle/types";
import { expressionParts, objectsIn } from "../bundle/walk";
import type { Program } from "../emit/program";
import { slotOf } from "../link/layout";
import { itemAt } from "../problem";
import type { Value } from "../values/value";
import type { Sight } from "./sight";

const FIXED: readonly Expression["kind"][] = [
  "constant",
  "row",
  "rows",
  "player",
  "isOn",
  "local",
  "setting",
  "column",
  "index",
  "list",
  "map",
  "and",
  "or",
  "orElse",
  "if",
  "match",
];
const ARITHMETIC: readonly Operation[] = [
  "add",
  "subtract",
  "multiply",
  "divide",
  "remainder",
  "negate",
  "abs",
  "equal",
  "unequal",
  "less",
  "atMost",
  "greater",
  "atLeast",
  "not",
  "unwrap",
  "has",
  "count",
  "exists",
  "joinText",
  "cellX",
  "cellY",
];

/** A piece's name may change while the field that holds it stays the same. A player's can't. */
function isPlain(declared: Type): boolean {
  const type = required(declared);
  if (type.kind === "list" || type.kind === "map") return isPlain(type.item);
  return type.kind !== "piece" || type.of === PLAYER_KIND;
}

function readsOnlyItsOwn(code: Expression): boolean {
  const parts = expressionParts(code);
  if (code.kind === "field") return code.of.kind === "local";
  const isFixed =
    code.kind === "text"
      ? parts.every(({ type }) => isPlain(type))
      : code.kind === "operate"
        ? ARITHMETIC.includes(code.operation)
        : FIXED.includes(code.kind);
  return isFixed && parts.every(readsOnlyItsOwn);
}

function standsAlone({ weave: { bundle, layers }, layout }: Program, kind: number): boolean {
  const { fields } = itemAt(layout.kinds, kind);
  const looks = layers
    .active(bundle.looks)
    .filter(({ subject, index }) =>
      subject === "kind" ? index === kind : subject === "field" && fields.includes(index),
    );
  const declared = fields.map((index) => itemAt(bundle.fields, index));
  // A field that holds a row brings that row's look.
  const tables = new Set(objectsIn(declared.map(({ type }) => type)).map((type) => "table" in type && type.table));
  const ofRows = layers.active(bundle.looks).filter(({ subject, index }) => subject === "table" && tables.has(index));
  const code = [...looks, ...ofRows].flatMap(({ when, properties }) => [when, ...properties.map(({ value }) => value)]);
  return (
    declared.every(({ secret, pile, type }) => !secret && !pile && isPlain(type)) &&
    [...code, ...declared.flatMap(({ bounds }) => (bounds ? [bounds.low, bounds.high] : []))].every(
      (each) => !each || readsOnlyItsOwn(each),
    )
  );
}

interface Kept<View> {
  /** What the names of all the board's cells rest on. */
  readonly naming: string;
  readonly views: Map<number, { readonly values: readonly Value[]; readonly view: View | null }>;
}

export class Unchanged<View> {
  /** By the board's address. Null for a program in which these views rest on more. */
  private readonly byProgram = new WeakMap<Program, Map<number, Kept<View>> | null>();

  constructor(
    private readonly kind: number,
    private readonly viewOf: (sight: Sight, piece: number) => View | null,
  ) {}

  /** The views of a board's cells or edges, less those that aren't drawn. */
  views(sight: Sight, grid: Grid, members: readonly number[]): View[] {
    const { machine } = sight;
    const { program, layout } = machine;
    if (!this.byProgram.has(program)) this.byProgram.set(program, standsAlone(program, this.kind) ? new Map() : null);
    const boards = this.byProgram.get(program);
    const [first] = members;
    if (!boards || first === undefined || machine.tracer.settingUp)
      return members.flatMap((each) => this.viewOf(sight, each) ?? []);

    const { address, shape, left, top, width, height } = grid;
    const naming = JSON.stringify([
      machine.names.piece(address),
      sight.idOf(first),
      machine.boards.all.length,
      shape,
      left,
      top,
      width,
      height,
    ]);
    const known = boards.get(address);
    const kept: Kept<View> = known?.naming === naming ? known : { naming, views: new Map() };
    boards.set(address, kept);
    const slots = itemAt(layout.kinds, this.kind).fields.map((index) => slotOf(layout.fields, index));
    const views: View[] = [];
    for (const piece of members) {
      let entry = kept.views.get(piece);
      const old = entry?.values;
      if (!entry || slots.some((slot, place) => machine.read(slot, piece) !== old?.[place])) {
        entry = { values: slots.map((slot) => machine.read(slot, piece)), view: this.viewOf(sight, piece) };
        // A look that failed must fail again, or its notice would go.
        if (sight.looks.fault === null) kept.views.set(piece, entry);
      }
      if (entry.view) views.push(entry.view);
    }
    return views;
  }
}
