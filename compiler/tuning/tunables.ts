/** Every setting, table, die and default that is in play, as data for forms and grids. */
import type { Bundle, Declared, Named, Revision } from "../../runtime/bundle/bundle";
import type { Expression, Type } from "../../runtime/bundle/code";
import { wholeOf } from "../../runtime/bundle/groups";
import { layersOf, type Selection, switchesOf } from "../../runtime/link/selection";
import { type Weave, weave } from "../../runtime/link/weave";
import { itemAt, RulesError } from "../../runtime/problem";
import { labelOf } from "../../runtime/values/words";
import { type Format, formatOf, rowLabel, shownAs, spelling } from "./spelling";

/** One value that can be typed over. */
export interface Tunable {
  /** What a `set` calls it. */
  readonly path: readonly string[];
  readonly label: string;
  readonly format: Format;
  /** The value as a designer would type it, with the house rule on. */
  readonly text: string;
  /** The value as the rules spell it. */
  readonly source: string;
  /** What it would be without the house rule. It is null where the house rule leaves it alone. */
  readonly usual: string | null;
  /** The scenario or house rule to which a change is confined. */
  readonly inside: string | null;
  /** The other house rules that set it. */
  readonly rivals: readonly string[];
  /** A bundle that the rules use was built with this value set, which no house rule beats. */
  readonly isFixed: boolean;
  /** The value is a cell of a row that the house rule adds. */
  readonly isAdded: boolean;
}

export interface TunableForm {
  readonly kind: "form";
  readonly name: string;
  readonly title: string;
  readonly doc: string | null;
  readonly entries: readonly { readonly doc: string | null; readonly value: Tunable }[];
}

export interface TunableRow {
  readonly name: string;
  readonly label: string;
  readonly doc: string | null;
  /** Whether the row is the game's, is added by the house rule, or is taken out by it. */
  readonly status: "usual" | "added" | "removed";
  readonly inside: string | null;
  /** There is a cell for each column. It is null where the row and the column don't know each other. */
  readonly cells: readonly (Tunable | null)[];
}

export interface TunableTable {
  readonly kind: "table";
  readonly name: string;
  readonly title: string;
  readonly doc: string | null;
  readonly inside: string | null;
  readonly columns: readonly { readonly name: string; readonly label: string; readonly format: Format }[];
  readonly rows: readonly TunableRow[];
}

export type TunableGroup = TunableForm | TunableTable;

/** The values are those under the selection, with `house` on if the rules have it. Throws a `RulesError` if it can't be. */
export function tunablesOf(bundle: Bundle, selection: Selection, house: string): TunableGroup[] {
  const own = bundle.groups.findIndex(({ kind, name }) => kind === "house" && name === house);
  const houses = (selection.houses ?? []).filter((name) => name !== house);
  const without = (selection.without ?? []).filter((name) => name !== house);
  const woven = (names: readonly string[]): Weave =>
    weave(bundle, layersOf(bundle, switchesOf(bundle, { ...selection, houses: names, without })));
  const tuned = woven(own < 0 ? houses : [...houses, house]);
  const [clash] = tuned.clashes;
  if (clash) throw new RulesError(clash.problem);
  return new Listing(bundle, tuned, own < 0 ? tuned : woven(houses), own).groups();
}

/** A change or a revision that gives a value. */
interface Setter extends Declared {
  readonly given: object;
}

class Listing {
  private readonly setters = new Map<string, Setter[]>();

  constructor(
    private readonly bundle: Bundle,
    private readonly tuned: Weave,
    private readonly plain: Weave,
    private readonly own: number,
  ) {
    const note = (key: string, declared: Declared, given: object): void => {
      this.setters.set(key, [...(this.setters.get(key) ?? []), { ...declared, given }]);
    };
    for (const change of bundle.changes) {
      if (change.kind === "setSetting") note(`setting ${change.setting}`, change, change.value);
      if (change.kind === "setCell") note(`cell ${change.table} ${change.row} ${change.column}`, change, change.value);
    }
    for (const revision of bundle.revisions) {
      const given = "faces" in revision ? revision.faces : "value" in revision ? revision.value : null;
      if (given) note(keyOf(revision), revision, given);
    }
  }

  groups(): TunableGroup[] {
    const { bundle, layers } = this.tuned;
    const form = (name: string, title: string, doc: string | null, entries: TunableForm["entries"]): TunableForm[] =>
      entries.length > 0 ? [{ kind: "form", name, title, doc, entries }] : [];
    const defaults = layers.order(bundle.kinds).flatMap((index) => {
      const { name, doc } = itemAt(bundle.kinds, index);
      return form(`kind ${name}`, `${labelOf(name)}: defaults`, doc, this.defaults(index));
    });
    return [
      ...form("all settings", "Settings", null, this.settings()),
      ...layers.order(bundle.tables).flatMap((index) => this.table(index) ?? []),
      ...form("all dice", "Dice", "The faces of each die.", this.dice()),
      ...defaults,
      ...form("all states", "Starting values", null, this.states()),
    ];
  }

  private settings(): TunableForm["entries"] {
    const { bundle, layers } = this.tuned;
    return layers.order(bundle.settings).flatMap((index) => {
      const setting = itemAt(bundle.settings, index);
      const valueIn = ({ settings }: Weave): Expression | null => settings[index] ?? null;
      return setting.isArea ? [] : this.entry(`setting ${index}`, [setting.name], setting, setting.type, valueIn);
    });
  }

  private states(): TunableForm["entries"] {
    const { bundle, layers } = this.tuned;
    return layers.order(bundle.states).flatMap((index) => {
      const state = itemAt(bundle.states, index);
      const valueIn = (woven: Weave): Expression => itemAt(woven.bundle.states, index).value;
      // A state that holds a piece of its own is that piece's name, and no number to tune.
      return state.value.kind === "spawn" ? [] : this.entry(`state ${index}`, [state.name], state, state.type, valueIn);
    });
  }

  private defaults(kind: number): TunableForm["entries"] {
    const { bundle, layers } = this.tuned;
    return layers.order(bundle.fields).flatMap((index) => {
      const field = itemAt(bundle.fields, index);
      const valueIn = (woven: Weave): Expression | null => itemAt(woven.bundle.fields, index).initial?.value ?? null;
      const path = [itemAt(bundle.kinds, kind).name, field.name];
      return field.of === kind ? this.entry(`field ${index}`, path, field, field.type, valueIn) : [];
    });
  }

  private dice(): TunableForm["entries"] {
    const { bundle, layers } = this.tuned;
    return layers.order(bundle.dice).map((index) => {
      const die = itemAt(bundle.dice, index);
      const text = die.faces.join(", ");
      const { isTuned, ...placed } = this.placed(`die ${index}`, die.faces, [die]);
      const usual = isTuned ? itemAt(this.plain.bundle.dice, index).faces.join(", ") : null;
      const format: Format = { kind: "list", item: { kind: "number" } };
      const value = { path: [die.name], label: labelOf(die.name), format, text, source: `[${text}]`, usual };
      return { doc: die.doc, value: { ...value, ...placed, isAdded: false } };
    });
  }

  private table(index: number): TunableTable | null {
    const { bundle, layers } = this.tuned;
    const table = itemAt(bundle.tables, index);
    const columns = layers.order(table.columns);
    if (columns.length === 0) return null;
    const inPlay = layers.order(table.rows);
    const rows = [...new Set([...this.plain.layers.order(table.rows), ...inPlay])].map((place): TunableRow => {
      const row = itemAt(table.rows, place);
      const isAdded = this.isOwn(row);
      const cells = columns.map((at) => {
        const column = itemAt(table.columns, at);
        const valueIn = ({ cells }: Weave): Expression | null => cells[index]?.[at]?.[place] ?? null;
        const path = [table.name, row.name, column.name];
        const cell = this.tunable(`cell ${index} ${place} ${at}`, path, [row, column, table], column.type, valueIn);
        return cell && { ...cell, label: `${labelOf(row.name)}: ${labelOf(column.name).toLowerCase()}`, isAdded };
      });
      return {
        name: row.name,
        label: rowLabel(this.tuned, index, place),
        doc: row.doc,
        status: isAdded ? "added" : inPlay.includes(place) ? "usual" : "removed",
        inside: this.homeOf([row, table]),
        cells,
      };
    });
    return {
      kind: "table",
      name: table.name,
      title: labelOf(table.name),
      doc: table.doc,
      inside: this.homeOf([table, ...columns.map((at) => itemAt(table.columns, at))]),
      columns: columns.map((at) => {
        const { name, type } = itemAt(table.columns, at);
        return { name, label: labelOf(name), format: formatOf(this.tuned, type) };
      }),
      rows,
    };
  }

  private entry(
    key: string,
    path: readonly string[],
    named: Named,
    type: Type,
    valueIn: (woven: Weave) => Expression | null,
  ): TunableForm["entries"] {
    const value = this.tunable(key, path, [named], type, valueIn);
    return value ? [{ doc: named.doc, value }] : [];
  }

  private tunable(
    key: string,
    path: readonly string[],
    homes: readonly Declared[],
    type: Type,
    valueIn: (woven: Weave) => Expression | null,
  ): Tunable | null {
    const [value, before] = [valueIn(this.tuned), valueIn(this.plain)];
    if (!value) return null;
    const { isTuned, ...placed } = this.placed(key, value, homes);
    const format = formatOf(this.tuned, type, value);
    return {
      path,
      label: labelOf(path.at(-1) ?? ""),
      format,
      text: shownAs(this.bundle, value, format),
      source: spelling(this.bundle, value),
      usual: isTuned ? shownAs(this.bundle, before ?? value, format) : null,
      ...placed,
      isAdded: false,
    };
  }

  /** A value that a scenario gives is changed in that scenario alone, and one that is tuned already where it stands. */
  private placed(
    key: string,
    value: object,
    homes: readonly Declared[],
  ): Pick<Tunable, "inside" | "rivals" | "isFixed"> & { readonly isTuned: boolean } {
    const { groups } = this.bundle;
    const setters = this.setters.get(key) ?? [];
    const winner = setters.find(({ given }) => given === value);
    const isTuned = winner !== undefined && this.isOwn(winner);
    const giver = groups[winner?.group ?? -1]?.kind;
    const rivals = setters.flatMap((setter) => {
      const group = groups[wholeOf(this.bundle, setter.group) ?? -1];
      return group?.kind === "house" && !this.isOwn(setter) ? group.name : [];
    });
    const inside = isTuned
      ? this.homeOf([winner])
      : this.homeOf([...homes, ...(winner && giver === "scenario" ? [winner] : [])]);
    return { isTuned, inside, rivals: [...new Set(rivals)], isFixed: giver === "override" };
  }

  private isOwn({ group }: Declared): boolean {
    return group !== null && wholeOf(this.bundle, group) === this.own;
  }

  /** The first scenario or other house rule that one of these is declared in, or confined to. */
  private homeOf(declarations: readonly Declared[]): string | null {
    const { groups } = this.bundle;
    const homes = declarations.flatMap(({ group }) => {
      const found = groups[group ?? -1];
      return found?.kind === "part" ? found.needs.toReversed() : (group ?? []);
    });
    return groups[homes.find((group) => group !== this.own) ?? -1]?.name ?? null;
  }
}

function keyOf(revision: Revision): string {
  const { kind, index } = revision;
  return kind === "cell" ? `cell ${index} ${revision.row} ${revision.column}` : `${kind} ${index}`;
}
