/**
 * Checks the icons and pictures that looks name, also through columns, fields and rules. This is left to `check`,
 * so that a stored game with a wrong name still opens and plays.
 */
import type { Diagnostic } from "../../../language/index";
import { artNamed, isArtPath } from "../../../runtime/bundle/art";
import type { Bundle, LookProperty } from "../../../runtime/bundle/bundle";
import type { Expression, Span } from "../../../runtime/bundle/code";
import { visitStatements } from "../../../runtime/bundle/walk";
import { INSCRIBED } from "../../../runtime/link/cards";
import { ICON_IN_TEXT } from "../../../runtime/views/look-view";
import { didYouMean } from "../../messages/wording";
import { bundleAround } from "../../sources/paths";
import ICON_NAMES from "./icon-names.txt?raw";

interface Written {
  readonly text: string;
  readonly at: Span;
  /** Otherwise it is one part of a text with holes. */
  readonly isWhole: boolean;
}

export function faultsInLookNames(bundle: Bundle): Diagnostic[] {
  const icons = new Set(ICON_NAMES.trim().split(/\s+/));
  const found = new Map<string, Diagnostic>();
  const judge = (name: LookProperty, { text, at, isWhole }: Written): (Diagnostic | null)[] => {
    const inText = (): (Diagnostic | null)[] =>
      [...text.matchAll(ICON_IN_TEXT)].map(([, icon = ""]) => faultOfIcon(bundle, icons, icon, at));
    if (name === "icon") return isWhole ? [faultOfIcon(bundle, icons, text, at)] : [];
    if (name === "art" || (name === "back" && isArtPath(text))) return [faultOfArt(bundle, { text, at, isWhole })];
    return name === "back" || INSCRIBED.some((each) => each === name) ? inText() : [];
  };
  for (const { name, value } of bundle.looks.flatMap(({ properties }) => properties)) {
    for (const written of textsOf(bundle, value, new Set())) {
      // What is inside a bundle can't be mended by those who use it.
      if (written.text === "" || bundleAround(bundle.sources[written.at.file]?.path ?? "") !== "") continue;
      for (const fault of judge(name, written)) if (fault) found.set(JSON.stringify([fault.at, fault.message]), fault);
    }
  }
  return [...found.values()];
}

function faultOfIcon({ sources }: Bundle, icons: ReadonlySet<string>, icon: string, at: Span): Diagnostic | null {
  if (icons.has(icon)) return null;
  const offset = sources[at.file]?.text.slice(at.start, at.end).indexOf(icon) ?? -1;
  const place = offset < 0 ? null : { ...at, start: at.start + offset, end: at.start + offset + icon.length };
  const word = icon.toLowerCase().replace(/[\s_]+/g, "-");
  const alike = [...icons]
    .filter((each) => `-${each}-`.includes(`-${word}-`) || each === `${word}s`)
    .sort((a, b) => a.length - b.length);
  const advice = isArtPath(icon)
    ? { hint: `A picture of your own is named by \`art\`: \`art: "${icon}"\`.` }
    : alike.length > 0
      ? {
          hint: `Did you mean ${alike
            .slice(0, 4)
            .map((each) => `\`${each}\``)
            .join(" or ")}?`,
          ...(place && { fix: { at: place, text: `${alike[0]}` } }),
        }
      : didYouMean({ text: icon, at: place }, icons, "The names are those on game-icons.net, such as `broadsword`.");
  return { severity: "error", message: `There is no icon called \`${icon}\`.`, at: place ?? at, ...advice };
}

function faultOfArt({ sources }: Bundle, { text, at, isWhole }: Written): Diagnostic | null {
  const error = (message: string, hint: string): Diagnostic => ({ severity: "error", message, hint, at });
  if (!isWhole)
    return error(
      "A picture's name can't be put together from parts.",
      "Write each name whole, as in a column `art: Text`.",
    );
  if (!isArtPath(text))
    return error(
      `\`${text}\` is not a \`.png\`, \`.jpg\`, \`.webp\` or \`.svg\` file.`,
      "Name the file with its ending. An icon is named by `icon`.",
    );
  const [first, ...others] = artNamed(sources, text);
  if (!first)
    return error(
      `There is no picture called \`${text}\`.`,
      "Its path starts from the folder of the rules, and can't leave the opened file's.",
    );
  const rival = others.find((other) => other.text !== first.text);
  return rival
    ? error(`\`${text}\` could be \`${first.path}\` or \`${rival.path}\`.`, "Give one of them another name.")
    : null;
}

/** The written texts that an expression may give, as far as they can be followed. */
function textsOf(bundle: Bundle, code: Expression | null | undefined, seen: Set<Expression>): Written[] {
  if (!code || seen.has(code)) return [];
  seen.add(code);
  const among = (parts: readonly (Expression | null | undefined)[]): Written[] =>
    parts.flatMap((part) => textsOf(bundle, part, seen));
  const { at } = code;
  switch (code.kind) {
    case "constant":
      return typeof code.value === "string" ? [{ text: code.value, at, isWhole: true }] : [];
    case "text": {
      const fixed = code.parts.filter((part) => typeof part === "string");
      const holes = among(code.parts.filter((part) => typeof part !== "string"));
      if (fixed.length === code.parts.length) return [{ text: fixed.join(""), at, isWhole: true }];
      if (code.parts.length === fixed.length + 1 && fixed.join("") === "") return holes;
      return [
        { text: fixed.join("…"), at, isWhole: false },
        ...holes.filter(({ text }) => text.includes("[")).map((hole) => ({ ...hole, isWhole: false })),
      ];
    }
    case "column":
      return among(bundle.tables[code.table]?.columns[code.column]?.cells ?? []);
    case "setting":
      return among([bundle.settings[code.setting]?.value]);
    case "field":
      return among([bundle.fields[code.field]?.initial?.value]);
    case "list":
      return among(code.items);
    case "map":
      return among([...code.entries.map(({ value }) => value), code.rest]);
    case "index":
      return among([code.of]);
    case "if":
      return among([code.ifTrue, code.ifFalse]);
    case "orElse":
      return among([code.left, code.right]);
    case "chain":
      return among([code.rest]);
    case "match":
      return among(code.arms.map(({ body }) => body));
    case "call": {
      const rule = bundle.rules[code.rule];
      const results: (Expression | null)[] = [];
      visitStatements(
        rule?.kind === "rule" ? rule.body : [],
        (statement) => statement.kind === "return" && results.push(statement.value),
      );
      return among(results);
    }
    default:
      return [];
  }
}
