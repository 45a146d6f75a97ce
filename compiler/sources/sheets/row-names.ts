/** Which column names a sheet's rows, where the rules don't say and none is headed `name`. */
import type { Report } from "../../messages/report";
import type { Cell, SheetGrid } from "./grid";
import { looseKey } from "./labels";
import { numberIn, quoted, tidied } from "./plain-values";

const COUNT = /^(?:copies|count|qty|quantity|amount|anzahl|menge|quantité|cantidad|quantità|quantidade|aantal)$/;
const TITLE = /^(?:title|label|titel|titre|título|titolo|nom|nombre|nome|naam|navn|название|имя)$/;

export interface Columns {
  readonly header: readonly Cell[];
  readonly body: SheetGrid["rows"];
  /** The places of the columns that the table reads. */
  readonly wanted: readonly number[];
}

/** Gives null if the rows have no names, and are to be numbered. */
export function columnOfNames({ header, body, wanted }: Columns, table: string, report: Report): number | null {
  const textsAt = (place: number): string[] =>
    body.flatMap((cells) => (cells[place]?.text === header[place]?.text ? [] : cells[place]?.text || []));
  const keyAt = (place: number): string => looseKey(header[place]?.text ?? "");
  const places = [...header.keys()];
  const [first = 0, second] = places.filter((place) => header[place]?.text || textsAt(place).length > 0);
  const texts = textsAt(first);
  const isNumeric = areMostlyNumbers(texts);
  if (!isNumeric && !wanted.includes(first)) return first;

  const own = looseKey(table);
  const isTitle = (place: number): boolean => TITLE.test(keyAt(place)) || [own, `${own}name`].includes(keyAt(place));
  const couldName = (place: number): boolean => !areMostlyNumbers(textsAt(place)) && textsAt(place).length > 0;
  const isNext = isNumeric && second !== undefined && !wanted.includes(second) && couldName(second);
  const other =
    places.find((place) => isTitle(place) && couldName(place)) ??
    (isNext && areDistinct(textsAt(second)) ? second : null);
  if (wanted.includes(first) || COUNT.test(keyAt(first)) || !areDistinct(texts)) return other;

  // Numbers can be names, as in a table to roll on.
  const [heading, rival] = [header[first], header[other ?? -1]];
  if (heading && rival) {
    const hint = `Say which is meant, after the file's name: \`named by "${rival.text}"\` or \`named by "${heading.text}"\`.`;
    report.warn(heading.at, `The rows are named by these numbers, and not by the column ${quoted(rival.text)}.`, hint);
  }
  return first;
}

/** A line of totals may stand among them. */
function areMostlyNumbers(texts: readonly string[]): boolean {
  return texts.filter((text) => typeof numberIn(tidied(text)) === "number").length * 2 > texts.length;
}

function areDistinct(texts: readonly string[]): boolean {
  return new Set(texts).size === texts.length;
}
