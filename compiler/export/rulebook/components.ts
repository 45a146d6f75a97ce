/** The things that a game is played with: dice, tables, settings, and what pieces keep track of. */
import type { Change, Declared, Die, Field, Look, State, Table } from "../../../runtime/bundle/bundle";
import type { Expression } from "../../../runtime/bundle/code";
import { itemAt } from "../../../runtime/problem";
import { labelOf, spaced } from "../../../runtime/values/words";
import type { Edition } from "./edition";
import { head, passage, type RulebookEntry } from "./entry";
import { type Content, el, inline, joined, tagged, textOf, withCapital } from "./markup";
import type { Words } from "./words";

/** A die with more faces is listed, not drawn. */
const MOST_FACES_DRAWN = 20;

export function componentEntries(words: Words): RulebookEntry[] {
  const { bundle, layers } = words.edition;
  return [
    ...layers.active(bundle.dice).map((die) => ({ of: die, content: dieEntry(die) })),
    ...layers.order(bundle.tables).flatMap((index) => tableEntries(words, index)),
    ...settingEntries(words),
    ...trackedEntries(words),
  ];
}

function dieEntry({ name, doc, faces }: Die): Content {
  const shown =
    faces.length > MOST_FACES_DRAWN ? faces.join(", ") : faces.map((face) => [el("span.face", `${face}`), " "]);
  return passage(head(spaced(name), "Die"), doc, el("p.faces", shown));
}

function setterOf({ bundle }: Edition, value: Expression | null | undefined): Change | undefined {
  return bundle.changes.find((change) => "value" in change && change.value === value);
}

/** The table, and under each house rule or scenario the rows and cells that it brings. */
function tableEntries(words: Words, index: number): RulebookEntry[] {
  const { edition } = words;
  const { bundle, layers, weave } = edition;
  const table = itemAt(bundle.tables, index);
  const rows = layers.order(table.rows);
  const whole = grid(words, index, rows, true);
  const names = joined(
    rows.map((row) => edition.rowName(index, row)),
    ", ",
  );
  const title = head(spaced(table.name));
  const added = [...new Set(rows.map((row) => itemAt(table.rows, row).group))].flatMap((group): RulebookEntry[] => {
    const own = rows.filter((row) => itemAt(table.rows, row).group === group);
    const part = group !== table.group && group !== null && grid(words, index, own, false);
    const lead = head(`Added to the ${spaced(table.name).toLowerCase()} table`);
    return part ? [{ of: itemAt(table.rows, itemAt(own, 0)), content: passage(lead, null, part) }] : [];
  });
  const changed = layers.active(bundle.changes).flatMap((change): RulebookEntry[] => {
    if (change.kind !== "setCell" || change.table !== index) return [];
    const { row, column, value } = change;
    if (weave.cells[index]?.[column]?.[row] !== value || !columnsShown(edition, index).includes(column)) return [];
    const { name, cells } = itemAt(table.columns, column);
    const lead = setTo(words, `${edition.rowName(index, row)}, ${spaced(name)}`, value, cells[row] ?? null);
    return [{ of: change, content: passage(lead, change.doc) }];
  });
  const content = whole
    ? passage(title, table.doc, whole)
    : table.doc && passage(title, table.doc, el("p", withCapital(names), "."));
  return [...(content ? [{ of: table, content }] : []), ...added, ...changed];
}

/** A column that nothing reads is there for people to read. */
function columnsShown({ bundle, layers, reach, anywhere }: Edition, table: number): number[] {
  const { columns } = itemAt(bundle.tables, table);
  return layers.order(columns).filter((column) => {
    const { name, type } = itemAt(columns, column);
    if (name === "name" && type.kind === "text") return false;
    return reach.reads(table, column) || !anywhere.reads(table, column);
  });
}

/** Gives null if there is nothing to say of the rows but their names. */
function grid(words: Words, index: number, rows: readonly number[], marksRows: boolean): Content {
  const { edition } = words;
  const table: Table = itemAt(edition.bundle.tables, index);
  const columns = columnsShown(edition, index);
  const hasNotes = rows.some((row) => itemAt(table.rows, row).doc !== null);
  if (rows.length === 0 || (columns.length === 0 && !hasNotes)) return null;

  const names = rows.map((row) => edition.rowName(index, row));
  const isNumber = (column: number): boolean => itemAt(table.columns, column).type.kind === "int";
  const isAdded = (declared: Declared): boolean => declared.group !== table.group;
  const lines = rows.map((row, place) => {
    const declared = itemAt(table.rows, row);
    const name = itemAt(names, place);
    const label = names.indexOf(name) === names.lastIndexOf(name) ? name : spaced(declared.name);
    const cells = columns.map((column) => {
      const value = edition.weave.cells[index]?.[column]?.[row];
      const setter = setterOf(edition, value);
      return el(
        `td${isNumber(column) ? ".number" : ""}${setter ? ".changed" : ""}`,
        value ? words.value(value) : "–",
        setter ? [" ", edition.badge(setter)] : null,
      );
    });
    const badge = marksRows && isAdded(declared) && [" ", edition.badge(declared)];
    const note = declared.doc !== null && inline(declared.doc);
    const heading = tagged("th", { scope: "row" }, withCapital(label), badge);
    if (columns.length === 0) return note && el("tbody", el("tr", heading, el("td", note)));
    return el(
      "tbody",
      el("tr", heading, cells),
      note && el("tr", tagged("td", { class: "note", colspan: columns.length + 1 }, note)),
    );
  });
  const others = columns.length === 0 ? names.filter((_, place) => !lines[place]) : [];
  const headings = columns.map((column) => {
    const declared = itemAt(table.columns, column);
    const badge =
      marksRows && edition.kindOfGroup(declared) === "house" && isAdded(declared) && edition.badge(declared);
    return el(isNumber(column) ? "th.number" : "th", labelOf(declared.name), badge && [" ", badge]);
  });
  return [
    el("table", columns.length > 0 && el("thead", el("tr", el("th", labelOf(table.name)), headings)), lines),
    others.length > 0 && el("p.note", "Also: ", joined(others, ", "), "."),
    columns.map((column) => {
      const { name, doc } = itemAt(table.columns, column);
      return doc !== null && el("p.note", el("b", labelOf(name)), " ", inline(doc));
    }),
  ];
}

export function setTo(words: Words, name: string, value: Expression, usual: Expression | null): Content {
  const was =
    usual &&
    textOf(words.value(usual)) !== textOf(words.value(value)) &&
    !(usual.kind === "list" && usual.items.length === 0);
  return [
    el("b", withCapital(name), ":"),
    " ",
    words.value(value),
    was ? [" (usually ", words.value(usual), ")"] : null,
    ".",
  ];
}

/** Each where it is declared, and again under whatever gives it another value. */
function settingEntries(words: Words): RulebookEntry[] {
  const { edition } = words;
  const { bundle, layers, weave, reach } = edition;
  return layers.order(bundle.settings).flatMap((index): RulebookEntry[] => {
    const setting = itemAt(bundle.settings, index);
    const value = weave.settings[index];
    if (!value || !reach.settings.has(index)) return [];
    const name = spaced(setting.name);
    if (setting.isArea) return setting.doc ? [{ of: setting, content: passage(head(name, "Area"), setting.doc) }] : [];
    const setter = setterOf(edition, value);
    const lead = setTo(words, name, value, setting.value);
    const entry = { of: setting, content: passage([lead, setter ? [" ", edition.badge(setter)] : null], setting.doc) };
    if (!setter || setter.group === setting.group) return [entry];
    return [entry, { of: setter, content: passage(lead, setter.doc ?? setting.doc) }];
  });
}

/** Kinds, fields and states that have rule text, and that no look hides as bookkeeping. */
function trackedEntries(words: Words): RulebookEntry[] {
  const { bundle, layers } = words.edition;
  const isHidden = (subject: Look["subject"], index: number): boolean =>
    bundle.looks.some(
      (look) =>
        look.subject === subject &&
        look.index === index &&
        look.when === null &&
        look.properties.some(({ name, value }) => name === "shown" && value.kind === "constant" && !value.value),
    );
  const entry = (of: Declared, name: string, secret: boolean): RulebookEntry[] =>
    of.doc === null ? [] : [{ of, content: passage(head(name, secret ? "Secret" : null), of.doc) }];
  const variable = (declared: Field | State, hidden: boolean): RulebookEntry[] => {
    if (hidden) return [];
    if (!declared.pile) return entry(declared, spaced(declared.name), declared.secret);
    const content = passage(head(spaced(declared.name), "Pile"), declared.doc, pileFacts(words, declared));
    return [{ of: declared, content }];
  };
  return [
    ...layers.active(bundle.kinds).flatMap((kind) => entry(kind, spaced(kind.name), false)),
    ...layers.order(bundle.fields).flatMap((index) => variable(itemAt(bundle.fields, index), isHidden("field", index))),
    ...layers.order(bundle.states).flatMap((index) => variable(itemAt(bundle.states, index), isHidden("state", index))),
  ];
}

function pileFacts(words: Words, pile: Field | State): Content {
  const { bundle } = words.edition;
  const viewers = { nobody: "It lies face down.", others: "Everyone but its owner sees it." };
  const seen = pile.seenBy ? viewers[pile.seenBy] : pile.secret ? "Only its owner sees it." : "It lies face up.";
  const refills = pile.pile?.refills;
  const source =
    refills && itemAt<Field | State>(refills.of === "state" ? bundle.states : bundle.fields, refills.index);
  const first = "of" in pile ? pile.initial?.value : pile.value;
  return el(
    "p.detail",
    "of" in pile && `Each ${spaced(itemAt(bundle.kinds, pile.of).name).toLowerCase()} has one. `,
    seen,
    first && !(first.kind === "list" && first.items.length === 0)
      ? [" It starts with ", words.value(first), "."]
      : null,
    source ? ` When a deal finds it empty, shuffle the ${spaced(source.name)} into it.` : null,
  );
}
