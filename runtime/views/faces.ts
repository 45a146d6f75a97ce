/** What is on the face and the back of a card. Invariant: it is read through `Sight` and `Looks`, so it holds no secret. */
import { isFixture } from "../bundle/bundle";
import type { Type } from "../bundle/code";
import { ancestry } from "../bundle/kinds";
import { required } from "../bundle/types";
import { visitExpression } from "../bundle/walk";
import { columnName } from "../emit/looks";
import { type CardTypes, COST, cardTypesOf, heldType, INSCRIBED, RULE_TEXT } from "../link/cards";
import type { Weave } from "../link/weave";
import { itemAt } from "../problem";
import { isList, type Value } from "../values/value";
import { labelOf } from "../values/words";
import { type FaceView, ICON_IN_TEXT, type Inscription, isColour, type LookView } from "./look-view";
import { last } from "./looks";
import type { Sight } from "./sight";

/** A column or a field of a card. */
interface Datum {
  readonly name: string;
  readonly type: Type;
  readonly value: Value;
}

/** What the looks that apply to one card write on it, and the columns and fields that they so show. */
interface Given {
  readonly face: FaceView;
  /** As "column 2 0" and "field 7". */
  readonly shown: ReadonlySet<string>;
}

const PLACES = {
  title: "title",
  subtitle: "subtitle",
  text: "text",
  cost: "cost",
  corner: "corner",
  bottom_left: "bottomLeft",
  bottom_right: "bottomRight",
} as const;
/** These say where a card is or how many there are, which is nothing to print on it. */
const UNPRINTED = ["name", "owner", "at", "footprint", "facing", "copies", "count", "quantity"];
const DRAWN = [...INSCRIBED, "icon", "colour", "art"] as const;

const plans = new WeakMap<Weave, CardTypes>();

export class Faces {
  private readonly plan: CardTypes;
  private readonly rows = new Map<string, LookView>();

  constructor(private readonly sight: Sight) {
    const { weave } = sight.machine.program;
    this.plan = plans.get(weave) ?? cardTypesOf(weave);
    plans.set(weave, this.plan);
  }

  /** Whether it is a card, a list of cards, or a map that counts them. */
  isOfCards(declared: Type): boolean {
    const [type, held] = [required(declared), heldType(declared)];
    if (type.kind === "map" && type.item.kind !== "int") return false;
    return held.kind === "row" ? this.plan.tables.has(held.table) : held.kind === "piece" && this.isCard(held.of);
  }

  isMarket(table: number): boolean {
    return this.plan.markets.has(table);
  }

  isCard(kind: number): boolean {
    const { bundle } = this.sight.machine.program.weave;
    return !isFixture(kind) && ancestry(bundle, kind).some((each) => this.plan.kinds.has(each));
  }

  ofRow(table: number, row: number, withFace: boolean): LookView {
    const { looks } = this.sight;
    const key = `${table} ${row} ${withFace}`;
    const look = this.rows.get(key) ?? {
      ...looks.view(looks.of("table", table, [row])),
      ...(withFace && { face: this.faceOfRow(table, row) }),
    };
    this.rows.set(key, look);
    return look;
  }

  ofPiece(piece: number): LookView {
    const { sight } = this;
    const { pieces, program } = sight.machine;
    const [kind, look] = [pieces.kindOf(piece), sight.looks.view(sight.looks.ofPiece(piece))];
    if (!this.isCard(kind)) return look;
    const given = this.given("kind", kind, piece);
    const fields = pieces.layoutOf(piece).fields.flatMap((index) => {
      const { name, type, pile } = itemAt(program.weave.bundle.fields, index);
      const isLeftOut = pile || last(sight.looks.of("field", index, [piece]), "shown") === false;
      return isLeftOut
        ? []
        : [{ name, type, value: sight.read(index, piece), isShown: given.shown.has(`field ${index}`) }];
    });
    // A card that is a copy of a row, as `spawn Card(design: Smithy)` is, has that row's face beneath its own.
    const [design] = fields.flatMap(({ type: declared, value }) => {
      const type = required(declared);
      const isDesign =
        type.kind === "row" &&
        typeof value === "number" &&
        (this.plan.tables.has(type.table) || this.docOf(type.table, value) !== null);
      return isDesign ? [{ table: type.table, row: value }] : [];
    });
    const beneath = design ? this.ofRow(design.table, design.row, true) : {};
    const data = fields.filter(
      ({ isShown, type, value }) => !isShown && !(design && required(type).kind === "row" && value === design.row),
    );
    const own = this.face(data, null, given.face);
    const numbers = [...(beneath.face?.numbers ?? []), ...(own.numbers ?? [])];
    const isNamed = !design || fields.some(({ name }) => name === "name");
    const title = isNamed ? {} : { title: [sight.shown(design.row, { kind: "row", table: design.table }).text] };
    return { ...beneath, ...look, face: { ...title, ...beneath.face, ...own, ...(numbers.length > 0 && { numbers }) } };
  }

  /** It rests on the declared type alone, so it is the same for each card that the list may hold. */
  backOf(declared: Type): LookView {
    const { looks } = this.sight;
    const held = heldType(declared);
    const look =
      held.kind === "row"
        ? looks.of("table", held.table, [], ["back"])
        : held.kind === "piece"
          ? looks.of("kind", held.of, [], ["back"])
          : null;
    const parts = (look?.get("back") ?? []).flatMap((value) => (isList(value) ? value : [value])).map(String);
    const art = parts.flatMap((part) => looks.art(part) ?? []).at(-1);
    const icon = parts.flatMap((part) => [...part.matchAll(ICON_IN_TEXT)].map(([, name]) => name)).at(-1);
    const colour = parts.map((part) => part.replace(ICON_IN_TEXT, "").trim()).findLast(isColour);
    const [subject, index] =
      held.kind === "row" ? ["table", held.table] : ["kind", held.kind === "piece" ? held.of : -1];
    const isTile = this.sight.machine.program.weave.bundle.looks.some(
      (each) =>
        each.subject === subject &&
        each.index === index &&
        each.properties.some(({ name }) => name === "sides" || name === "roads"),
    );
    return { ...(art && { art }), ...(icon && { icon }), ...(colour && { colour }), ...(isTile && { sides: [] }) };
  }

  private docOf(table: number, row: number): string | null {
    return itemAt(itemAt(this.sight.machine.program.weave.bundle.tables, table).rows, row).doc;
  }

  private faceOfRow(table: number, row: number): FaceView {
    const { looks, machine } = this.sight;
    const { columns } = itemAt(machine.program.weave.bundle.tables, table);
    const given = this.given("table", table, row);
    const data = columns.flatMap(({ name, type }, column) => {
      const isLeftOut =
        given.shown.has(`column ${table} ${column}`) || !machine.program.weave.cells[table]?.[column]?.[row];
      return isLeftOut ? [] : [{ name, type, value: looks.ask(columnName(table), [row, column]) }];
    });
    return this.face(data, this.docOf(table, row), given.face);
  }

  private given(subject: "table" | "kind", index: number, card: number): Given {
    const face: { -readonly [Place in keyof FaceView]: FaceView[Place] } = {};
    const shown = new Set<string>();
    this.sight.looks.each(subject, index, [card], DRAWN, (name, value, code) => {
      const place = INSCRIBED.find((each) => each === name);
      if (place)
        face[PLACES[place]] = typeof value === "string" ? withIcons(value) : this.inscription(value, code.type);
      visitExpression(code, (read) => {
        // A suit's own icon or colour shows that suit. One that merely depends on a value doesn't show it.
        const part = place ? read : read.kind === "column" ? read.of : null;
        if (part?.kind === "column") shown.add(`column ${part.table} ${part.column}`);
        if (part?.kind === "field") shown.add(`field ${part.field}`);
      });
    });
    return { face, shown };
  }

  /** What a look leaves open is filled from the card's own data. An empty text from a look keeps a place blank. */
  private face(data: readonly Datum[], doc: string | null, given: FaceView): FaceView {
    const present = data.filter(
      ({ name, value }) => value !== null && value !== undefined && !UNPRINTED.includes(name),
    );
    const cost = given.cost ? undefined : present.find(({ name }) => COST.includes(name));
    const written = present.find(
      ({ name, value }) => RULE_TEXT.includes(name) && typeof value === "string" && value !== "",
    );
    const text = written
      ? `${written.value}`
      : doc?.replaceAll("`", "").replace(/\s*\n\s*\n\s*|\n/g, (gap) => (gap === "\n" ? " " : "\n"));
    const numbers = present.flatMap((datum) => (datum === cost || given.text ? [] : this.number(datum)));
    const face = {
      cost: cost && this.inscription(cost.value, cost.type),
      text: text && [text],
      numbers,
      ...given,
    };
    return Object.fromEntries(Object.entries(face).filter(([, part]) => part && part.length > 0));
  }

  /** Nothing for a zero, a falsehood, a text or an empty list, which would only crowd the face. */
  private number({ name, type, value }: Datum): NonNullable<FaceView["numbers"]> {
    const { kind } = required(type);
    if (
      kind === "text" ||
      heldType(type).kind === "text" ||
      heldType(type).kind === "piece" ||
      value === false ||
      (kind === "int" && value === 0)
    )
      return [];
    if (value === true) return [{ label: labelOf(name) }];
    const words = this.inscription(value, type);
    return words.length > 0 ? [{ label: labelOf(name), value: words }] : [];
  }

  /** In a list or a map, a row that has an icon is drawn as that: "2 wood and 1 stone" is two figures and two icons. */
  private inscription(value: Value, declared: Type): Inscription {
    const { looks, machine } = this.sight;
    const type = required(declared);
    const sign = (table: number, row: number): Inscription[number] => {
      const { icon, colour } = looks.view(looks.of("table", table, [row], ["icon", "colour"]));
      const word = machine.names.row(table, row);
      return icon ? { icon, word, ...(colour && { colour }) } : word;
    };
    const series = (parts: readonly Inscription[]): Inscription =>
      parts.flatMap((part, place) =>
        place === 0 ? part : [typeof parts[place - 1]?.at(-1) === "string" ? ", " : " ", ...part],
      );
    if (!isList(value)) return [machine.names.text(value, type)];
    if (type.kind === "map") {
      const entries = machine.names
        .entries(value, type.table)
        .filter(([, item]) => type.item.kind === "row" || Boolean(item));
      return series(
        entries.map(([row, item]) => {
          const thing = sign(type.table, row);
          return item === true
            ? [thing]
            : [machine.names.text(item, type.item), typeof thing === "string" ? ` ${thing}` : thing];
        }),
      );
    }
    const held = heldType(type);
    return series(
      value.map((item) => [
        held.kind === "row" && typeof item === "number" ? sign(held.table, item) : machine.names.text(item, held),
      ]),
    );
  }
}

function withIcons(text: string): Inscription {
  return text
    .split(ICON_IN_TEXT)
    .flatMap(
      (part, place): Inscription =>
        place % 2 === 1 ? [{ icon: part, word: part.replaceAll("-", " ") }] : part === "" ? [] : [part],
    );
}
