/** Boards, their legends, and the questions that rules answer for the library as it searches them. */

import { BOARD_KIND, CELL_KIND, EDGE_KIND } from "../bundle/bundle";
import type { Expression, ProbeTest, Span, Type } from "../bundle/code";
import { INT } from "../bundle/types";
import { localsIn } from "../bundle/walk";
import { routineName } from "../link/effects";
import { floorOf } from "../link/floors";
import { damaged, itemAt } from "../problem";
import { initialiseAll } from "./changes-of-state";
import { held, operands, value } from "./expressions";
import { int, type Output } from "./output";
import { callRoutine } from "./routines";
import { procedure } from "./statements";
import { track } from "./tracking";
import { valueFunction } from "./value-functions";
import { Writer } from "./writer";

type Of<Kind extends Expression["kind"]> = Extract<Expression, { kind: Kind }>;

const NUMBERS: Type = { kind: "list", item: INT };

/** The lines that make a declared board, when the program is loaded. */
export function generateBoard(out: Output, index: number): string {
  const { shape, sizes, at } = itemAt(out.weave.bundle.boards, index);
  const stride = itemAt(out.layout.kinds, CELL_KIND).words;
  const given = sizes.map((size, axis) => {
    valueFunction(out, `size${index}_${axis}`, size);
    return `size${index}_${axis}(0)`;
  });
  const lookUp =
    shape === "square" || shape === "tiles"
      ? `x<1||y<1||x>width${index}||y>height${index}?null:first${index}+((y-1)*width${index}+x-1)*${stride}`
      : `grid${index}.at(x,y)`;
  return `const grid${index}=B.declare(${index},${out.site(at)},${given});
const {address:board${index},cells:cells${index},firstCell:first${index},firstEdge:end${index},width:width${index},height:height${index}}=grid${index};
const marks${index}=B.marks(board${index});
function at${index}(x,y){return ${lookUp};}`;
}

/** A function that is given the marks of a map, and does what the legend says for each. */
export function generateLegend(out: Output, board: number): void {
  const { bundle, layers } = out.weave;
  const { at, name } = itemAt(bundle.boards, board);
  const w = new Writer(out, routineName({ kind: "legend", index: board }), at, name);
  w.checksReady = true;
  const marks = w.parameter({ id: -1, name: "", type: NUMBERS });
  track(w, { kind: "legend", index: board });
  const next = w.copy("0", INT);
  w.labelled("loop", (loop) => {
    w.if(`${next}>=${marks}.length`, () => w.jump("break", loop));
    w.set(next, `${next}+2`);
    for (const index of layers.order(bundle.legends)) {
      const entry = itemAt(bundle.legends, index);
      if (entry.board !== board) continue;
      w.if(`${marks}[${next}-1]===${index}`, () => {
        w.set(w.declare(entry.subject), `${marks}[${next}-2]`);
        procedure(w, entry.body);
      });
    }
  });
  w.finish(true);
}

export function followLegend(w: Writer, board: number, marks: string, at: Span): void {
  w.do(callRoutine(w, { kind: "legend", index: board }, { kind: "nothing" }, at, [[marks, NUMBERS]]));
}

export function layOut(w: Writer, { board, plan, withEdges, type, at }: Of<"layOut">): string {
  const made = w.copy(`B.layOut(${int(board)},${operands(w, [plan, withEdges])},${w.out.site(at)})`, type);
  const marks = w.copy(`B.marks(${made})`, NUMBERS);
  w.followMemory();
  initialiseAll(w, BOARD_KIND, `[${made}]`);
  initialiseAll(w, CELL_KIND, `B.grid(${made}).cells`);
  initialiseAll(w, EDGE_KIND, `B.grid(${made}).edges`);
  followLegend(w, board, marks, at);
  return made;
}

const SEARCHES: Readonly<Record<Of<"probe">["form"] | "nearest", string>> = {
  reach: "P.reach",
  nearest: "P.nearest",
  path: "P.path",
  pathCost: "P.pathCost",
  inSight: "G.inSight",
};

const DEAREST_FLOOR = 2 ** 30;

export function probe(w: Writer, expression: Of<"probe">, form: keyof typeof SEARCHES = expression.form): string {
  if (!Object.hasOwn(SEARCHES, form)) throw damaged();
  const given = held(w, expression.operands);
  const tests = expression.tests.map((test) => (test ? bound(w, test) : "null"));
  const [cost] = form === "inSight" ? [] : expression.tests;
  const cheapest = cost ? [int(Math.max(0, Math.min(floorOf(w.out.weave, cost.value), DEAREST_FLOOR)))] : [];
  const code = `${SEARCHES[form]}(${[w.out.site(expression.at), ...given, ...tests, ...cheapest]})`;
  if (!w.traced) return code;
  w.do("T.quiet++");
  const result = w.copy(code, expression.type);
  w.do("T.quiet--");
  return result;
}

/** Code for a function that works out a test. It is made elsewhere, since a closure here would slow every variable. */
function bound(w: Writer, { locals, value: test }: ProbeTest): string {
  const { out } = w;
  const name = `probe${out.probes++}`;
  const seen = [...localsIn(test)].filter((id) => w.knows(id));
  const inner = new Writer(out, name, test.at, w.around.origin);
  inner.checksReady = w.checksReady;
  const outer = seen.map((id) => inner.parameter({ id, name: "", type: w.typeOf(w.local(id)) }));
  const own = locals.map((local) => inner.parameter(local));
  inner.leave(value(inner, test));
  inner.finish(true);
  out.functions.push(`function ${name}For(${["d", ...outer]}){return(${own})=>${name}(${["d", ...outer, ...own]});}`);
  return `${name}For(${["d+1", ...seen.map((id) => w.local(id))]})`;
}
