/** Numbers and truths as spreadsheets write them. What could mean two things is refused, never guessed. */

export interface Doubt {
  readonly message: string;
  readonly hint: string;
}

// biome-ignore format: a word list
const MONTHS = [
  "jan", "ene", "gen", "feb", "fév", "fev", "mar", "mär", "mrz", "mrt", "apr", "avr", "abr", "may", "mai", "mag", "mei",
  "jun", "jui", "giu", "jul", "lug", "aug", "aoû", "ago", "sep", "set", "oct", "okt", "ott", "out", "nov", "dec", "déc",
  "dez", "dic",
].join("|");
const MONTH = `(?:${MONTHS})\\p{L}*\\.?`;
const DAY_AND_MONTH = new RegExp(`^(?:\\d{1,2}\\.?[-/ ]${MONTH}|${MONTH}[-/ ]\\d{1,2})(?:,?[-/ ]\\d{2,4})?$`, "iu");
const IN_FIGURES = /^(?:\d{1,4}([-/])\d{1,2}\1\d{1,4}|\d{1,2}\.\d{1,2}\.(?:\d\d){0,2})(?:[ T][\d:]+)?$/;

const TRUTHS: ReadonlyMap<string, boolean> = new Map([
  ..."true t yes y 1 x ✓ ✔ ☑ wahr ja vrai oui verdadero sí vero verdadeiro waar"
    .split(" ")
    .map((w) => [w, true] as const),
  ..."false f no n 0 ✗ ✘ ☐ falsch nein faux non falso onwaar".split(" ").map((word) => [word, false] as const),
]);

/** Stands for a workbook's formula that has no value. */
export const UNCALCULATED = "#UNCALCULATED";

/** A cell's text for a message, on one line and cut short if it is long. */
export function quoted(text: string): string {
  return `\`${text.slice(0, 40).replace(/[\n`]/g, " ")}${text.length > 40 ? "…" : ""}\``;
}

/** Strips the marks that keep a spreadsheet from reading a cell, and makes signs and spaces plain. */
export function tidied(text: string): string {
  return text
    .replace(/^'|^="(.*)"$/, "$1")
    .replace(/[\u2212\u2010-\u2014]/g, "-")
    .replace(/[\uFF01-\uFF5E]/g, (wide) => wide.normalize("NFKC"))
    .replace(/\s+/g, " ");
}

/** What a spreadsheet makes of `1-6`: `1-Jun`, or `06-Jan`. */
export function isMangledRange(text: string): boolean {
  return /^\d{1,2}-\p{L}{3}$/u.test(text) && DAY_AND_MONTH.test(text);
}

export function dateDoubt(text: string): Doubt {
  return {
    message: `${quoted(text)} is a date. The spreadsheet may have made it from a range such as \`1-6\`.`,
    hint: "Format the column as text, and type the value again. A range is safe from this as `1..6`.",
  };
}

/** What is wrong with a cell, whatever its column holds. */
export function damageIn(text: string): Doubt | null {
  if (DAY_AND_MONTH.test(text) || IN_FIGURES.test(text)) return dateDoubt(text);
  if (text === UNCALCULATED)
    return { message: "This formula has never been worked out.", hint: "Open the file in a spreadsheet, and save it." };
  if (/^#(?:[A-Z/0]+[!?]?|#+)$/.test(text))
    return { message: `${quoted(text)} is the spreadsheet's own error.`, hint: "Mend that cell, and save again." };
  return null;
}

export function numberIn(text: string): number | Doubt {
  const [, sign = "", digits = ""] = /^([+-]?) ?(.*)$/.exec(text) ?? [];
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(digits)) {
    const [whole, thousands] = [text.replace(/[.,].*/, ""), text.replace(/[.,]/, "")];
    return {
      message: `${quoted(text)} is ${thousands} in some countries, and about ${whole} in others.`,
      hint: "Format the column with no decimals and no thousands separator.",
    };
  }
  const [, lead, rest = "", power] = /^(\d)(?:[.,](\d+))?e\+?(\d{1,2})$/i.exec(digits) ?? [];
  if (lead) {
    const places = Number(power);
    if (rest.length >= places) return numberIn(`${sign}${lead}${rest.slice(0, places)}.${rest.slice(places)}0000`);
    return {
      message: `${quoted(text)} doesn't show all its digits, so it may have been rounded.`,
      hint: "Format the column as plain numbers.",
    };
  }
  const grouped = /^([1-9]\d{0,2}([ '’.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/.exec(digits);
  const plain = /^(?=.*\d)(\d*)()(?:[.,](\d*))?$/.exec(digits);
  const [, whole, , decimals = ""] = grouped ?? plain ?? [];
  if (whole === undefined) {
    return { message: `${quoted(text)} is not a number.`, hint: "Write only the number, with no unit, sum or note." };
  }
  if (/[1-9]/.test(decimals)) {
    return {
      message: `${quoted(text)} is not a whole number.`,
      hint: "Rules count in whole numbers. Round it, or count in smaller units, such as halves.",
    };
  }
  const size = Number(whole.replace(/\D/g, ""));
  return sign === "-" ? 0 - size : size;
}

export function truthIn(text: string): boolean | Doubt {
  const truth = TRUTHS.get(text.toLowerCase());
  return truth ?? { message: `${quoted(text)} is neither true nor false.`, hint: "Write `yes` or `no`." };
}
