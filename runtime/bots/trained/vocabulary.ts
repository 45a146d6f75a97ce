/** The keys of a game's declarations, and what can be told about each before play. */
import { type Bundle, CELL_KIND, isFixture } from "../../bundle/bundle";
import type { Type } from "../../bundle/code";
import { required } from "../../bundle/types";
import { objectsIn } from "../../bundle/walk";
import type { Program, Site } from "../../emit/program";
import { type Slot, slotOf } from "../../link/layout";
import { itemAt } from "../../problem";
import { keyOf } from "./weights";

/** A state or a field. */
export interface Variable {
  readonly index: number;
  readonly key: number;
  readonly slot: Slot;
  readonly type: Type;
  /** Everyone always sees an open variable. Any other is read through a `Sight`. */
  readonly isOpen: boolean;
  readonly isPile: boolean;
}

export interface KindWords {
  readonly key: number;
  readonly fields: readonly Variable[];
  /** The kind's fields are parted into the open ones that no rule can change, and the others. */
  readonly lasting: readonly Variable[];
  readonly changing: readonly Variable[];
  /** An open row that says for good what sort of piece it is, such as a crew member's role. */
  readonly sort: Variable | null;
  /** An open field that holds its owner, or else the piece that it belongs to. */
  readonly holder: Variable | null;
  /** The cell that it stands on. */
  readonly at: Variable | null;
}

const MOST_TEXTS = 10_000;

export class Vocabulary {
  readonly states: readonly Variable[];
  readonly kinds: readonly KindWords[];
  /** The kinds of spawned piece that extend no other. Their lists hold every piece once. */
  readonly rootKinds: readonly number[];
  /** The fields of a cell that can change in play. */
  readonly cellContents: readonly Variable[];
  /** The key of each row, by table and row. */
  readonly rows: readonly (readonly number[])[];
  readonly turns: readonly number[];
  readonly boards: readonly number[];
  readonly actions: readonly { readonly key: number; readonly stages: readonly { key: number; type: Type }[] }[];
  private readonly texts = new Map<string, number>();
  private readonly sites = new Map<Site, number>();
  private readonly bundle: Bundle;

  constructor({ weave, layout }: Program) {
    const { bundle } = weave;
    this.bundle = bundle;
    const assigned = assignedFields(bundle);
    const variable = (of: "states" | "fields", index: number): Variable => {
      const { name, type, secret, pile } = itemAt<Bundle[typeof of][number]>(bundle[of], index);
      return {
        index,
        key: keyOf(`${of} ${name}`),
        slot: slotOf(layout[of], index),
        type,
        isOpen: !secret && !pile,
        isPile: pile !== undefined,
      };
    };
    this.states = [...layout.states.keys()].map((index) => variable("states", index));
    this.kinds = layout.kinds.map((kind, index): KindWords => {
      const fields = kind.fields.map((field) => variable("fields", field));
      const open = fields.filter(({ isOpen }) => isOpen);
      const holdsPiece = ({ type }: Variable): boolean => type.kind === "piece" && !isFixture(type.of);
      const isLasting = (field: Variable): boolean =>
        field.isOpen &&
        !assigned.has(field.index) &&
        ["int", "bool", "row", "text"].includes(required(field.type).kind);
      return {
        key: keyOf(`kind ${itemAt(bundle.kinds, index).name}`),
        fields,
        lasting: fields.filter(isLasting),
        changing: fields.filter((field) => !isLasting(field)),
        sort: open.find((field) => field.type.kind === "row" && !assigned.has(field.index)) ?? null,
        holder: open.find(({ slot }) => slot === kind.owner) ?? open.find(holdsPiece) ?? null,
        at: open.find(({ slot }) => slot === kind.at) ?? null,
      };
    });
    this.rootKinds = [...bundle.kinds.keys()].filter(
      (kind) => !isFixture(kind) && itemAt(bundle.kinds, kind).extends === null,
    );
    this.cellContents = itemAt(this.kinds, CELL_KIND).fields.filter(
      ({ index, type }) => assigned.has(index) || "item" in required(type),
    );
    this.rows = bundle.tables.map(({ rows }) => rows.map(({ name }) => keyOf(`row ${name}`)));
    this.turns = bundle.rules.map(({ name }) => keyOf(`turn ${name}`));
    this.boards = bundle.boards.map(({ name }) => keyOf(`board ${name}`));
    this.actions = bundle.actions.map(({ name, passes, turns, parameters }) => ({
      key: keyOf(`action ${name} ${passes ? turns.map((turn) => itemAt(bundle.rules, turn).name) : ""}`),
      stages: parameters.map(({ item }) => ({ key: keyOf(`action ${name} ${item.name}`), type: item.type })),
    }));
  }

  text(text: string): number {
    if (this.texts.size > MOST_TEXTS) this.texts.clear();
    const key = this.texts.get(text) ?? keyOf(text);
    this.texts.set(text, key);
    return key;
  }

  /** A choice has no name, so it goes by its wording. */
  choice(site: Site): number {
    const { file, start, end } = site.at;
    const wording = (): string => (this.bundle.sources[file]?.text.slice(start, end) ?? "").replace(/\s+/g, "");
    const key = this.sites.get(site) ?? keyOf(wording());
    this.sites.set(site, key);
    return key;
  }
}

/** The fields that some rule assigns to. A legend doesn't count, as it only draws the map. */
function assignedFields({ rules, actions, changes, flows, setups, endings }: Bundle): Set<number> {
  const assigned = new Set<number>();
  for (const part of objectsIn([rules, actions, changes, flows, setups, endings])) {
    const place = "place" in part ? part.place : null;
    if (typeof place === "object" && place !== null && "field" in place) assigned.add(Number(place.field));
  }
  return assigned;
}
