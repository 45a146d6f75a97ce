/** The shape of the code in a bundle. Each schema is held to its type in code.ts by `exactly`. */
import { z } from "zod/mini";
import {
  type Arm,
  type DiceLiteral,
  type Expression,
  type Local,
  OPERATIONS,
  type Place,
  type Selector,
  type Span,
  type Statement,
  type Type,
} from "./code";
import { exactly, index, listOf, type Schema } from "./schemas";

export const SPAN: Schema<Span> = exactly<Span>()(z.object({ file: index, start: index, end: index }));

export const TYPE: Schema<Type> = z.lazy(() =>
  exactly<Type>()(
    z.discriminatedUnion("kind", [
      z.object({ kind: z.enum(["int", "bool", "text", "dice", "roll", "rolledDie"]) }),
      z.object({ kind: z.enum(["nothing", "never"]) }),
      z.object({ kind: z.literal("row"), table: index }),
      z.object({ kind: z.literal("piece"), of: index, above: z.optional(listOf(index)) }),
      z.object({ kind: z.literal("optional"), inner: TYPE }),
      z.object({ kind: z.literal("list"), item: TYPE }),
      z.object({ kind: z.literal("pile"), holds: TYPE }),
      z.object({ kind: z.literal("map"), table: index, item: TYPE }),
    ]),
  ),
);

export const LOCAL: Schema<Local> = exactly<Local>()(z.object({ id: index, name: z.string(), type: TYPE }));

const FACE_TEST = z.object({ sign: z.enum(["=", "<", "<=", ">", ">="]), face: z.int() });

const DICE: Schema<DiceLiteral> = exactly<DiceLiteral>()(
  z.object({
    count: index,
    sides: z.union([index, z.literal("fudge"), z.object({ die: index })]),
    steps: listOf(
      z.discriminatedUnion("kind", [
        z.object({ kind: z.literal("reroll"), test: FACE_TEST, once: z.boolean() }),
        z.object({
          kind: z.literal("explode"),
          test: z.nullable(FACE_TEST),
          compounds: z.boolean(),
          penetrates: z.boolean(),
        }),
        z.object({ kind: z.literal("keep"), mode: z.enum(["kh", "kl", "dh", "dl"]), count: index }),
        z.object({ kind: z.enum(["min", "max"]), face: z.int() }),
        z.object({ kind: z.literal("successes"), test: FACE_TEST }),
      ]),
    ),
  }),
);

export const EXPRESSION: Schema<Expression> = z.lazy(() => {
  const typed = { type: TYPE, at: SPAN };
  const given = listOf(z.object({ index, value: EXPRESSION }));
  return exactly<Expression>()(
    z.discriminatedUnion("kind", [
      z.object({ ...typed, kind: z.literal("constant"), value: z.union([z.int(), z.boolean(), z.string(), z.null()]) }),
      z.object({ ...typed, kind: z.literal("dice"), dice: DICE }),
      z.object({ ...typed, kind: z.literal("row"), table: index, row: index }),
      z.object({ ...typed, kind: z.literal("player"), player: index }),
      z.object({ ...typed, kind: z.literal("isOn"), group: index }),
      z.object({ ...typed, kind: z.literal("local"), id: index }),
      z.object({ ...typed, kind: z.literal("state"), state: index }),
      z.object({ ...typed, kind: z.literal("setting"), setting: index }),
      z.object({ ...typed, kind: z.literal("field"), of: EXPRESSION, field: index }),
      z.object({ ...typed, kind: z.literal("column"), of: EXPRESSION, table: index, column: index }),
      z.object({ ...typed, kind: z.literal("index"), of: EXPRESSION, index: EXPRESSION }),
      z.object({ ...typed, kind: z.literal("current") }),
      z.object({ ...typed, kind: z.literal("pieces"), of: index }),
      z.object({ ...typed, kind: z.literal("rows"), table: index }),
      z.object({ ...typed, kind: z.enum(["cells", "board"]), board: index }),
      z.object({ ...typed, kind: z.literal("layOut"), board: index, plan: EXPRESSION, withEdges: EXPRESSION }),
      z.object({
        ...typed,
        kind: z.literal("probe"),
        form: z.enum(["reach", "path", "pathCost", "inSight"]),
        operands: EXPRESSIONS,
        tests: listOf(z.nullable(z.object({ locals: listOf(LOCAL), value: EXPRESSION }))),
      }),
      z.object({ ...typed, kind: z.literal("cellAt"), board: index, x: EXPRESSION, y: EXPRESSION }),
      z.object({ ...typed, kind: z.literal("list"), items: EXPRESSIONS }),
      z.object({ ...typed, kind: z.literal("map"), table: index, entries: given, rest: MAYBE }),
      z.object({ ...typed, kind: z.literal("text"), parts: listOf(z.union([z.string(), EXPRESSION])) }),
      z.object({ ...typed, kind: z.literal("select"), selector: SELECTOR, value: MAYBE }),
      z.object({ ...typed, kind: z.literal("operate"), operation: z.enum(OPERATIONS), operands: EXPRESSIONS }),
      z.object({ ...typed, kind: z.enum(["and", "or", "orElse"]), left: EXPRESSION, right: EXPRESSION }),
      z.object({ ...typed, kind: z.literal("if"), test: EXPRESSION, ifTrue: EXPRESSION, ifFalse: EXPRESSION }),
      z.object({ ...typed, kind: z.literal("chain"), subject: EXPRESSION, local: LOCAL, rest: EXPRESSION }),
      z.object({ ...typed, kind: z.literal("match"), subject: EXPRESSION, arms: armsOf(EXPRESSION) }),
      z.object({ ...typed, kind: z.literal("call"), rule: index, arguments: given }),
      z.object({ ...typed, kind: z.literal("usual") }),
      z.object({ ...typed, kind: z.literal("spawn"), of: index, fields: given }),
      z.object({ ...typed, kind: z.literal("draw"), from: PLACE }),
      z.object({
        ...typed,
        kind: z.literal("choice"),
        form: z.enum(["choose", "confirm", "chooseOrNone", "chooseSome", "share", "askText", "arrange"]),
        player: EXPRESSION,
        prompt: EXPRESSION,
        options: MAYBE,
        amount: MAYBE,
        usually: MAYBE,
      }),
    ]),
  );
});

export const MAYBE: Schema<Expression | null> = z.nullable(EXPRESSION);
export const EXPRESSIONS: Schema<readonly Expression[]> = listOf(EXPRESSION);

export const SELECTOR: Schema<Selector> = exactly<Selector>()(
  z.object({ item: LOCAL, list: EXPRESSION, where: MAYBE, sortedBy: MAYBE, descending: z.boolean() }),
);

function armsOf<Body>(body: Schema<Body>): Schema<readonly Arm<Body>[]> {
  const pattern = z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("value"), value: EXPRESSION }),
    z.object({ kind: z.literal("between"), low: EXPRESSION, high: EXPRESSION }),
  ]);
  return listOf(z.object({ patterns: z.nullable(listOf(pattern)), body }));
}

const PLACE: Schema<Place> = z.lazy(() => {
  const typed = { type: TYPE, at: SPAN };
  return exactly<Place>()(
    z.discriminatedUnion("kind", [
      z.object({ ...typed, kind: z.literal("local"), id: index }),
      z.object({ ...typed, kind: z.literal("state"), state: index }),
      z.object({ ...typed, kind: z.literal("field"), of: EXPRESSION, field: index }),
      z.object({ ...typed, kind: z.literal("element"), of: PLACE, index: EXPRESSION }),
    ]),
  );
});

export const LET = z.object({ at: SPAN, kind: z.literal("let"), local: LOCAL, value: EXPRESSION });

const STATEMENT: Schema<Statement> = z.lazy(() => {
  const at = SPAN;
  const play = z.object({ action: z.union([index, z.literal("pass")]), arguments: EXPRESSIONS });
  const digits = z.string().check(z.regex(/^\d+$/));
  return exactly<Statement>()(
    z.discriminatedUnion("kind", [
      LET,
      z.object({ at, kind: z.literal("assign"), place: PLACE, value: EXPRESSION }),
      z.object({ at, kind: z.literal("do"), value: EXPRESSION }),
      z.object({ at, kind: z.literal("if"), test: EXPRESSION, ifTrue: BLOCK, ifFalse: BLOCK }),
      z.object({ at, kind: z.literal("for"), selector: SELECTOR, body: BLOCK, together: z.optional(z.literal(true)) }),
      z.object({ at, kind: z.literal("while"), test: EXPRESSION, body: BLOCK }),
      z.object({ at, kind: z.literal("repeat"), times: MAYBE, body: BLOCK }),
      z.object({ at, kind: z.literal("match"), subject: EXPRESSION, arms: armsOf(BLOCK) }),
      z.object({ at, kind: z.enum(["break", "continue", "endTurn"]) }),
      z.object({ at, kind: z.enum(["return", "cancel"]), value: MAYBE }),
      z.object({ at, kind: z.literal("log"), text: EXPRESSION }),
      z.object({ at, kind: z.enum(["rolls", "picks"]), values: EXPRESSIONS }),
      z.object({ at, kind: z.enum(["play", "expectRefused"]), play }),
      z.object({ at, kind: z.literal("expect"), test: EXPRESSION }),
      z.object({ at, kind: z.literal("expectLogged"), text: EXPRESSION, wanted: z.boolean() }),
      z.object({
        at,
        kind: z.literal("expectChance"),
        test: EXPRESSION,
        after: z.nullable(play),
        numerator: digits,
        denominator: digits,
      }),
    ]),
  );
});

export const BLOCK: Schema<readonly Statement[]> = listOf(STATEMENT);
