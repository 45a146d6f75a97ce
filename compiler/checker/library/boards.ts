/** Areas, directions, sight and paths, and the members of boards, cells and edges. */
import type { Expression, Operation, ProbeTest, Type } from "../../../runtime/bundle/code";
import { findDrawnBoard } from "../declarations/boards";
import { constant, unknown } from "../expressions/build";
import { checkAs } from "../expressions/check";
import { withSite, withVariables } from "../names/context";
import { BOARD, BOOL, CELL, EDGE, INT, LINK, listOf, optional, TEXT } from "../types/types";
import type { LibraryCall } from "./call";
import { type Library, type LibraryFunction, plain } from "./entry";

const CELLS = listOf(CELL);
const TWO_CELLS = { a: CELL, b: CELL };
const NO_LIMIT = 2 ** 31 - 1;

function argumentOr(call: LibraryCall, index: number, otherwise: number | boolean): Expression {
  const fallback = constant(otherwise, call.at);
  return call.written[index] ? call.as(index, fallback.type) : fallback;
}

/** A function whose last parameter may be left out. */
function withDefault(
  operation: Operation,
  parameters: Readonly<Record<string, Type>>,
  [name, otherwise]: readonly [string, number | boolean],
  result: Type,
): LibraryFunction {
  const types = Object.values(parameters);
  return {
    parameters: [...Object.keys(parameters), `${name}?`],
    check: (call) =>
      call.gives(
        operation,
        [...types.map((type, index) => call.as(index, type)), argumentOr(call, types.length, otherwise)],
        result,
      ),
  };
}

function test(call: LibraryCall, index: number, sees: Readonly<Record<string, Type>>, type: Type): ProbeTest | null {
  if (!call.written[index]) return null;
  const locals = Object.entries(sees).map(([name, each]) => call.context.program.newLocal(name, each));
  const context = withVariables(withSite(call.context, { kind: "value" }), locals, "given");
  return { locals, value: checkAs(context, call.syntax(index), type, call.what(index)) };
}

function cost(call: LibraryCall, index: number): ProbeTest | null {
  return test(call, index, { from: CELL, to: CELL }, optional(INT));
}

function way(form: "path" | "pathCost", type: Type): LibraryFunction {
  return {
    parameters: ["start", "goal", "cost", "points?"],
    check(call) {
      const operands = [call.as(0, CELL), call.as(1, CELL), argumentOr(call, 3, NO_LIMIT)];
      return { kind: "probe", form, operands, tests: [cost(call, 2)], type: optional(type), at: call.at };
    },
  };
}

export const BOARDS: Library = {
  distance: plain("distance", TWO_CELLS, INT),
  straight_distance: withDefault("straightDistance", TWO_CELLS, ["round_down", false], INT),
  neighbors: plain("neighbors", { cell: CELL }, CELLS),
  around: plain("around", { cell: CELL, radius: INT }, CELLS),
  turned: plain("turned", { facing: INT, degrees: INT }, INT),
  ahead: withDefault("ahead", { cell: CELL, facing: INT }, ["steps", 1], optional(CELL)),
  bearing: plain("bearing", TWO_CELLS, INT),
  angle_off: plain("angleOff", { cell: CELL, facing: INT, target: CELL }, INT),
  arc: plain("arc", { cell: CELL, facing: INT, spread: INT, range: INT }, CELLS),
  line: plain("line", TWO_CELLS, CELLS),
  ray: plain("ray", TWO_CELLS, CELLS),
  edges_crossed: plain("edgesCrossed", TWO_CELLS, listOf(EDGE)),
  edge_between: plain("edgeBetween", TWO_CELLS, optional(EDGE)),
  link_between: plain("linkBetween", TWO_CELLS, optional(LINK)),
  in_sight: {
    parameters: ["a", "b", "edge_blocks?", "cell_blocks?", "past_corners?"],
    check(call) {
      const operands = [call.as(0, CELL), call.as(1, CELL), argumentOr(call, 4, false)];
      const tests = [test(call, 2, { edge: EDGE }, BOOL), test(call, 3, { cell: CELL }, BOOL)];
      return { kind: "probe", form: "inSight", operands, tests, type: BOOL, at: call.at };
    },
  },
  reach: {
    parameters: ["start", "points", "cost"],
    check(call) {
      const operands = [call.as(0, CELL), call.as(1, INT)];
      return { kind: "probe", form: "reach", operands, tests: [cost(call, 2)], type: CELLS, at: call.at };
    },
  },
  path: way("path", CELLS),
  path_cost: way("pathCost", INT),
  lay_out: {
    parameters: ["board", "plan", "with_edges?"],
    check(call) {
      const [name, plan, withEdges] = [call.syntax(0), call.as(1, TEXT), argumentOr(call, 2, false)];
      if (name.kind !== "name")
        return call.refuse("`lay_out` takes a board's name first.", "Write `lay_out(Decks, plan)`.");
      const board = findDrawnBoard(call.context, name.name);
      if (!board) return unknown(call.at);
      board.isPattern = true;
      return { kind: "layOut", board: board.index, plan, withEdges, type: BOARD, at: call.at };
    },
  },
};

export const OF_CELL: Library = {
  x: plain("cellX", {}, INT),
  y: plain("cellY", {}, INT),
  board: plain("boardOf", {}, BOARD),
  shifted: plain("shifted", { dx: INT, dy: INT }, optional(CELL)),
  edges: plain("edgesOf", {}, listOf(EDGE)),
};

export const OF_EDGE: Library = {
  board: plain("boardOf", {}, BOARD),
  cells: plain("cellsBeside", {}, CELLS),
  touching: plain("touching", {}, listOf(EDGE)),
};

export const OF_BOARD: Library = {
  at: withDefault("boardAt", { x: INT }, ["y", 1], optional(CELL)),
  cell: withDefault("boardCell", { x: INT }, ["y", 1], CELL),
  block: plain("block", { x: INT, y: INT, width: INT, height: INT }, CELLS),
  cells: plain("boardCells", {}, CELLS),
  width: plain("boardWidth", {}, INT),
  height: plain("boardHeight", {}, INT),
};

/** The members of a declared board's name. Only on a track may `y` be left out. */
export function ofDeclaredBoard(board: number, isTrack: boolean): Library {
  const parameters = ["x", isTrack ? "y?" : "y"];
  return {
    ...OF_BOARD,
    cell: { ...withDefault("boardCell", { x: INT }, ["y", 1], CELL), parameters },
    at: {
      parameters,
      check: (call) => ({
        kind: "cellAt",
        board,
        x: call.as(0, INT),
        y: argumentOr(call, 1, 1),
        type: optional(CELL),
        at: call.at,
      }),
    },
  };
}
