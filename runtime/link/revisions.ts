/**
 * Applies what scenarios and house rules replace, remove and insert, so that the rest of linking sees one plain game.
 *
 * Invariant: no declaration changes its index, so code that was compiled against the old one reaches the new one.
 * Guarded by tests/programs/revisions.test.ts.
 */

import { repainted } from "../boards/repaint";
import type { Action, Bundle, Declared, Requirement, Revision } from "../bundle/bundle";
import { itemAt, problem } from "../problem";
import { type Clash, Precedence, type Rival } from "./clashes";
import { type Layers, Places } from "./layers";

type Of<Kind extends Revision["kind"]> = Extract<Revision, { kind: Kind }>;

export interface SettledRevisions {
  /** The revisions that are on, less those that another beats. */
  readonly revisions: readonly Revision[];
  readonly clashes: readonly Clash[];
}

/** What a revision is about. Two are rivals if the one's subject is the other's, or a part of it. */
function subjectOf(revision: Revision): readonly (string | number)[] | null {
  switch (revision.kind) {
    case "insert":
      return null;
    case "replace":
      return [revision.list, revision.index];
    case "rule":
    case "action":
      return [`${revision.kind}s`, revision.index];
    case "requirement":
      return ["actions", revision.index, revision.check];
    case "row":
      return ["rows", revision.index, revision.row];
    case "cell":
      return ["cells", revision.index, revision.row, revision.column];
    case "symbol":
      return ["symbols", revision.index, revision.column, revision.line];
    default:
      return [revision.kind, revision.index];
  }
}

/** Revisions that do the very same, such as two that remove one action, don't clash. */
function asRival(revision: Revision): Rival {
  const removes =
    revision.kind === "row" ||
    (revision.kind === "replace" && revision.by.length === 0) ||
    (revision.kind === "requirement" && revision.by === null);
  if (removes) return { ...revision, body: [] };
  if (revision.kind !== "die" && revision.kind !== "symbol") return revision;
  const value = revision.kind === "die" ? revision.faces.join() : revision.symbol;
  return { ...revision, value: { kind: "constant", value, type: { kind: "text" }, at: revision.at } };
}

export function settle(bundle: Bundle, layers: Layers): SettledRevisions {
  const precedence = new Precedence(bundle, layers);
  const entries = layers.active(bundle.revisions).map((revision) => ({ revision, subject: subjectOf(revision) }));
  type Entry = (typeof entries)[number];
  const meet = (a: Entry, b: Entry): boolean =>
    a !== b && !!a.subject && !!b.subject && a.subject.every((part, depth) => part === (b.subject?.[depth] ?? part));
  const isSet = (revision: Revision): boolean => "isSet" in revision && revision.isSet;
  const beats = (a: Revision, b: Revision): boolean => (isSet(a) === isSet(b) ? precedence.beats(a, b) : isSet(a));

  const kept = entries.filter(
    (one) => !entries.some((other) => meet(other, one) && beats(other.revision, one.revision)),
  );
  const clashes = kept.flatMap((one, place) => {
    const earlier = kept.slice(0, place).find((other) => meet(other, one));
    const rivals = earlier ? [asRival(earlier.revision), asRival(one.revision)] : [];
    return precedence.clash(rivals, `change \`${one.revision.subject}\``) ?? [];
  });
  return { revisions: kept.map(({ revision }) => revision), clashes };
}

/** Which declarations are left out, and which stand in another's place. */
export function placesOf(bundle: Bundle, revisions: readonly Revision[]): Places {
  const places = new Places();
  for (const revision of bundle.revisions) {
    if (revision.kind !== "replace" || revisions.includes(revision)) continue;
    for (const index of revision.by) places.leaveOut(itemAt<Declared>(bundle[revision.list], index));
  }
  for (const revision of revisions) {
    if (revision.kind === "row") places.leaveOut(itemAt(itemAt(bundle.tables, revision.index).rows, revision.row));
    if (revision.kind !== "replace" && revision.kind !== "insert") continue;
    const list: readonly Declared[] = bundle[revision.list];
    const old = itemAt(list, revision.index);
    const nudge = revision.kind === "replace" ? 0 : revision.above ? -0.25 : 0.25;
    if (revision.kind === "replace") places.leaveOut(old);
    for (const index of revision.by) places.put(itemAt(list, index), old.group, revision.index + nudge);
  }
  return places;
}

export function revised(bundle: Bundle, layers: Layers): { bundle: Bundle; clashes: Clash[] } {
  const { revisions } = layers.settled;
  const clashes = [...layers.settled.clashes];
  if (revisions.length === 0) return { bundle, clashes };

  const only = <Kind extends Revision["kind"]>(kind: Kind): Of<Kind>[] =>
    revisions.filter((revision): revision is Of<Kind> => revision.kind === kind);
  function altered<Item extends Declared, Edit extends { readonly index: number }>(
    list: readonly Item[],
    edits: readonly Edit[],
    alter: (item: Item, edit: Edit) => Item,
  ): readonly Item[] {
    const result = [...list];
    for (const edit of edits) {
      const old = itemAt(result, edit.index);
      result[edit.index] = layers.places.follow({ ...alter(old, edit) }, old, edit.index);
    }
    return result;
  }

  const actions = altered(bundle.actions, only("action"), (_, { by }) => by);
  const requirements = only("requirement").toSorted((a, b) => b.check - a.check);
  const shown = new Precedence(bundle, layers);
  const symbols = only("symbol").flatMap((symbol) =>
    shown
      .unbeaten(layers.active(bundle.maps).filter(({ board }) => board === symbol.index))
      .map((map) => ({ index: bundle.maps.indexOf(map), symbol })),
  );
  return {
    clashes,
    bundle: {
      ...bundle,
      rules: altered(bundle.rules, only("rule"), (_, { by }) => by),
      actions: altered(
        actions,
        requirements.filter((one, place) => requirements.findIndex((other) => isSameCheck(one, other)) === place),
        (action, { check, by }) => withCheck(action, check, by),
      ),
      boards: altered(bundle.boards, only("board"), (board, { sizes }) => ({ ...board, sizes })),
      dice: altered(bundle.dice, only("die"), (die, { faces }) => ({ ...die, faces })),
      settings: altered(bundle.settings, only("setting"), (setting, { value }) => ({ ...setting, value })),
      states: altered(bundle.states, only("state"), (state, { value, bounds }) => ({ ...state, value, bounds })),
      fields: altered(bundle.fields, only("field"), (field, { self, value, bounds }) => ({
        ...field,
        initial: { self, value },
        bounds,
      })),
      tables: altered(bundle.tables, only("cell"), (table, { row, column, value }) => {
        const old = itemAt(table.columns, column);
        return { ...table, columns: table.columns.with(column, { ...old, cells: old.cells.with(row, value) }) };
      }),
      maps: altered(bundle.maps, symbols, (map, { symbol }) => {
        const text = repainted(map, symbol);
        const message = `The map in play has no \`${symbol.subject}\`.`;
        const hint = "If it is meant for one scenario, put it in `inside ThatScenario { … }`.";
        if (text === null) clashes.push({ amongHouses: true, problem: problem(message, symbol.at, hint) });
        return { ...map, text: text ?? map.text };
      }),
    },
  };
}

function isSameCheck(a: Of<"requirement">, b: Of<"requirement">): boolean {
  return a.index === b.index && a.check === b.check;
}

function withCheck(action: Action, check: number, by: Requirement | null): Action {
  return { ...action, checks: action.checks.toSpliced(check, 1, ...(by ? [by] : [])) };
}
