/** Generates a whole program: its constants, its boards, and the functions that drivers start from. */
import { CELL_KIND, PLAYER_KIND } from "../bundle/bundle";
import type { Expression, Span, Statement } from "../bundle/code";
import { HEADER } from "../link/layout";
import { itemAt } from "../problem";
import { initialise } from "./changes-of-state";
import { generateExample, valueFunction } from "./examples";
import { literal, value } from "./expressions";
import { int, type Output } from "./output";
import type { Program } from "./program";
import { eachPassing } from "./selectors";
import { slotOf, writeSlot } from "./slots";
import { statements } from "./statements";
import { Writer } from "./writer";

/** What a program is wanted for. With none of these, it only works out its constants. */
export interface Entries {
  /** `setup`, `flow`, and a `measure` with each index. */
  readonly game?: boolean;
  /** A `setting` with each index. */
  readonly settings?: boolean;
  readonly examples?: readonly number[];
  readonly questions?: readonly number[];
}

const START: Span = { file: 0, start: 0, end: 0 };

export function generateProgram(out: Output, entries: Entries): Program {
  const { weave, layout } = out;
  const { bundle, layers } = weave;
  const constants = generateConstants(out);
  const boards = layers.order(bundle.boards).map((index) => generateBoard(out, index));
  if (entries.game) {
    generateSetup(out);
    generateFlow(out);
    for (const index of layers.order(bundle.measures))
      valueFunction(out, `measure${index}`, itemAt(bundle.measures, index).value);
  }
  for (const setting of entries.settings ? layers.order(bundle.settings) : []) {
    const { type, at } = itemAt(bundle.settings, setting);
    valueFunction(out, `setting${setting}`, { kind: "setting", setting, type, at });
  }
  for (const index of entries.examples ?? [])
    generateExample(out, `example${int(index)}`, itemAt(bundle.examples, index));
  for (const index of entries.questions ?? [])
    valueFunction(out, `question${int(index)}`, itemAt(bundle.questions, index).value);
  out.generateWanted();

  const source = `"use strict";
let S=M.words;
const V=M.values,K=[],menu=new Int32Array(${bundle.actions.length});
function fixed(i,site){const known=K[i];return known!==undefined?known:L.constant(K,i,makers[i],site);}
${out.functions.join("\n")}
const makers={${constants.computed.map((index) => `${index}:constant${index}`)}};
${constants.known.join("")}
${boards.join("\n")}
${constants.computed.map((index) => `fixed(${index},-1);`).join("")}
return {bind(){S=M.words;},routines:{${[...out.places.keys()]}}};`;
  return {
    weave,
    layout,
    source,
    data: out.data,
    sites: out.sites,
    points: out.points,
    places: out.places,
    origins: out.origins,
  };
}

/** Settings and cells may refer to each other, so each that isn't a literal is worked out when it is first read. */
function generateConstants(out: Output): { known: string[]; computed: number[] } {
  const known: string[] = [];
  const computed: number[] = [];
  function add(expression: Expression | null, index: number): void {
    if (!expression) return;
    const code = literal(out, expression);
    if (code !== null) known.push(`K[${index}]=${code};`);
    else {
      valueFunction(out, `constant${index}`, expression);
      computed.push(index);
    }
  }
  out.weave.settings.forEach(add);
  for (const [table, columns] of out.weave.cells.entries()) {
    for (const [column, cells] of columns.entries()) {
      for (const [row, cell] of cells.entries()) add(cell, itemAt(itemAt(out.columnStarts, table), column) + row);
    }
  }
  return { known, computed };
}

function generateBoard(out: Output, index: number): string {
  const { shape, at } = itemAt(out.weave.bundle.boards, index);
  const stride = itemAt(out.layout.kinds, CELL_KIND).words;
  const [width, height] = [shape.width, shape.height].map((size, axis) => {
    valueFunction(out, `size${index}_${axis}`, size);
    return `size${index}_${axis}(0)`;
  });
  return `const width${index}=${width},height${index}=${height};
const cells${index}=M.boards.add(${index},width${index},height${index},${out.site(at)});
const first${index}=cells${index}[0],end${index}=first${index}+cells${index}.length*${stride};
function at${index}(x,y){return x<1||y<1||x>width${index}||y>height${index}?null:first${index}+((y-1)*width${index}+x-1)*${stride};}
S=M.words;`;
}

function procedure(w: Writer, body: readonly Statement[]): void {
  w.labelled("block", (label) => w.inside({ onReturn: () => w.jump("break", label) }, () => statements(w, body)));
}

function generateSetup(out: Output): void {
  const { bundle, layers } = out.weave;
  const w = new Writer(out, "setup", START);
  w.checksReady = true;
  w.trace("T.settingUp=true");
  for (const of of [PLAYER_KIND, CELL_KIND]) {
    const type = { kind: "piece", of } as const;
    const list: Expression = { kind: "pieces", of, type: { kind: "list", item: type }, at: START };
    for (const field of itemAt(out.layout.kinds, of).fields) {
      const everyOne = { item: { id: -1, name: "", type }, list, where: null, sortedBy: null, descending: false };
      eachPassing(w, everyOne, (piece) => initialise(w, piece, field));
    }
  }
  for (const [ready, index] of layers.order(bundle.states).entries()) {
    const { value: first, type, name, secret } = itemAt(bundle.states, index);
    const code = w.hold(
      w.inside({ origin: name }, () => value(w, first)),
      type,
    );
    if (secret) w.trace("T.writesSecret(null)");
    w.do(writeSlot(slotOf(out.layout.states, index), null, code));
    w.do(`S[${HEADER.statesReady}]=${ready + 1}`);
  }
  w.checksReady = false;
  for (const { body } of layers.active(bundle.setups)) procedure(w, body);
  w.trace("T.settingUp=false");
  w.finish();
}

function generateFlow(out: Output): void {
  const { flow } = out.weave;
  const w = new Writer(out, "flow", flow?.at ?? START);
  procedure(w, flow?.body ?? []);
  w.do(`M.endGame(${out.site(flow?.at ?? START)},[])`);
  w.finish();
}
