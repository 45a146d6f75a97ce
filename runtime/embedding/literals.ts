/** Reads a plain value, as the rules would write it: a number, a truth, a text, a row, simple dice, a list or a map. */
import { type Bundle, PLAYER_KIND, type Setting } from "../bundle/bundle";
import type { Argument, Expression, Span, Type } from "../bundle/code";
import { required } from "../bundle/types";
import { LIMITS } from "../limits";
import { fault, itemAt, type RulesError } from "../problem";
import { listed } from "../values/words";

const TOKEN = /"(?:[^"\\{]|\\.)*"|[[\],:]|[^[\],:\s][^[\],:]*/gs;
const SIMPLE_DICE = /^(?:(\d+) of\s+)?(?:(\d*)d(\d+)|(\p{L}[\p{L}\p{N}_]*))(?:\s*([+-])\s*(\d{1,9}))?$/iu;

export function readLiteral(bundle: Bundle, setting: Setting, text: string, at: Span): Expression {
  const isNone = setting.type.kind === "optional" && text === "none";
  if (required(setting.type).kind === "text" && !/^".*"$/s.test(text) && !isNone)
    return { kind: "constant", type: { kind: "text" }, at, value: text };

  const tokens = (text.match(TOKEN) ?? []).map((token) => token.trim()).reverse();
  const skips = (token: string): boolean => tokens.at(-1) === token && tokens.pop() === token;
  const wants = (what: string): RulesError => fault(`The setting \`${setting.name}\` takes ${what}.`);
  const whole = (value: number): Expression => ({ kind: "constant", type: { kind: "int" }, at, value });

  function among(named: readonly { readonly name: string }[]): number {
    const names = named.map(({ name }) => name);
    const index = names.indexOf(tokens.pop()?.normalize() ?? "");
    if (index < 0)
      throw wants(
        listed(
          [...new Set(names)].map((name) => `\`${name}\``),
          "or",
        ),
      );
    return index;
  }

  function bracketed<T>(item: () => T): T[] {
    if (!skips("[")) throw wants("a list in square brackets");
    const items: T[] = [];
    while (!skips("]")) {
      items.push(item());
      if (!skips(",") && tokens.at(-1) !== "]") throw wants("a list with commas, in square brackets");
    }
    return items;
  }

  function dice(type: Type): Expression {
    const [, copies, each, faces, name, sign, modifier] = SIMPLE_DICE.exec(tokens.pop() ?? "") ?? [];
    const count = Number(copies || 1) * Number(each || 1);
    const die = bundle.dice.findIndex((declared) => declared.name === name);
    const isKnown = die >= 0 || (Number(faces) >= 1 && Number(faces) <= LIMITS.dieSides);
    if (!isKnown || count > LIMITS.poolSize) throw wants("simple dice here, such as `2d6` or `d8 + 1`");
    const pool = { count, sides: die >= 0 ? { die } : Number(faces), steps: [] };
    const plain: Expression = { kind: "dice", type, at, dice: pool };
    if (!sign) return plain;
    return { kind: "operate", type, at, operation: "modify", operands: [plain, whole(Number(sign + modifier))] };
  }

  function map(type: Extract<Type, { kind: "map" }>): Expression {
    const { table, item } = type;
    const { rows } = itemAt(bundle.tables, table);
    if (tokens.at(-1) !== "[") return { kind: "map", type, at, table, entries: [], rest: value(item) };
    const entries = bracketed((): Argument => {
      const index = among(rows);
      if (!skips(":")) throw wants(`a value for each row, as in \`[${itemAt(rows, index).name}: …]\``);
      return { index, value: value(item) };
    });
    const lacking = rows.find(
      ({ group }, row) => bundle.groups[group ?? -1]?.kind !== "example" && !entries.some(({ index }) => index === row),
    );
    if (lacking) throw wants(`a value for \`${lacking.name}\` too`);
    return { kind: "map", type, at, table, entries, rest: null };
  }

  function value(type: Type): Expression {
    const token = tokens.at(-1) ?? "";
    if (type.kind === "optional")
      return skips("none") ? { kind: "constant", type, at, value: null } : value(type.inner);
    if (type.kind === "list") return { kind: "list", type, at, items: bracketed(() => value(type.item)) };
    if (type.kind === "map") return map(type);
    if (type.kind === "dice") return dice(type);
    if (type.kind === "row") return { ...type, type, at, row: among(itemAt(bundle.tables, type.table).rows) };
    if (type.kind === "piece" && type.of === PLAYER_KIND)
      return { kind: "player", type, at, player: among(bundle.players) };
    tokens.pop();
    if (type.kind === "int") {
      if (!/^-?\d+$/.test(token) || Math.abs(Number(token)) >= 2 ** 31) throw wants("a whole number");
      return whole(Number(token) | 0);
    }
    if (type.kind === "bool") {
      if (token !== "true" && token !== "false") throw wants("`true` or `false`");
      return { kind: "constant", type, at, value: token === "true" };
    }
    if (type.kind !== "text") throw fault(`The setting \`${setting.name}\` can be changed only in the rules.`);
    if (!/^"(?:[^"\\{]|\\.)*"$/s.test(token)) throw wants("text in double quotes");
    const unescaped = token.slice(1, -1).replace(/\\(.)/gs, (_, sign: string) => (sign === "n" ? "\n" : sign));
    return { kind: "constant", type, at, value: unescaped };
  }

  const read = value(setting.type);
  if (tokens.length > 0) throw wants("one plain value here");
  return read;
}
