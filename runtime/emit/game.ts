/** Generates a whole program: its constants, its boards, and the functions that drivers start from. */

import { BOARD_KIND, CELL_KIND, EDGE_KIND, PLAYER_KIND } from "../bundle/bundle";
import type { Expression, Span } from "../bundle/code";
import { freeLocalsIn } from "../bundle/walk";
import { hasScores } from "../link/advice";
import { HEADER, slotOf } from "../link/layout";
import { mapOf } from "../link/maps";
import { namesAbsent } from "../link/seating";
import { itemAt } from "../problem";
import { generateAdvice } from "./advice";
import { followLegend, generateBoard } from "./boards";
import { bounded, generateBounds } from "./bounds";
import { initialiseAll } from "./changes-of-state";
import { generateExample } from "./examples";
import { literal, value } from "./expressions";
import { generateFirstValues } from "./first-values";
import { generateLooks } from "./looks";
import { note, whence } from "./notes";
import { int, type Output } from "./output";
import { pileSites } from "./piles";
import { type Program, START } from "./program";
import { wantScore } from "./scores";
import { writeSlot } from "./slots";
import { procedure } from "./statements";
import { track } from "./tracking";
import { taintedPlaces } from "./turns";
import { valueFunction, wantValue } from "./value-functions";
import { Writer } from "./writer";

/** What a program is wanted for. With none of these, it only works out its constants. */
export interface Entries {
  /** Generates `setup`, `flow`, and a `measure` with each index. */
  readonly game?: boolean;
  /** Generates `setup` alone. */
  readonly setup?: boolean;
  /** Generates looks and bounds, for views. */
  readonly looks?: boolean;
  /** A `setting` with each index. */
  readonly settings?: boolean;
  readonly examples?: readonly number[];
  readonly questions?: readonly number[];
  /** The test of one `expect … with chance`, as `chance`, which takes the example's variables that it reads. */
  readonly chance?: Expression;
}

export function generateProgram(out: Output, entries: Entries): Program {
  const { weave, layout, secrecy } = out;
  const { bundle, layers } = weave;
  const constants = generateConstants(out);
  const boards = layers.order(bundle.boards).map((index) => generateBoard(out, index));
  if (entries.game || entries.setup) generateSetup(out);
  if (entries.looks) {
    generateLooks(out);
    generateBounds(out);
  }
  if (out.variant.lasting) generateFirstValues(out);
  if (entries.game) {
    generateFlow(out);
    if (hasScores(weave)) wantScore(out);
    if (out.variant.pauses) generateAdvice(out, START);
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
  if (entries.chance) wantValue(out, "chance", freeLocalsIn(entries.chance), entries.chance);
  out.generateWanted();

  // Where the words never move, saying so lets JavaScript read them much faster.
  const grows = out.makesPieces || out.variant.lasting === true;
  const source = `"use strict";
const gathered=[],${out.variant.marked ? "{ran,offered}=M.driver.marks," : ""}O=M.knowledge,V=M.values,B=M.boards,G=M.geometry,P=M.travel,K=[],menu=new Int32Array(${bundle.actions.length});
${out.notes ? "const W=T.listener;" : ""}function fixed(i,site){const known=K[i];return known!==undefined?known:L.constant(K,i,makers[i],site);}
${out.functions.join("\n")}
const makers={${[...constants.computed, ...constants.deferred].map((index) => `${index}:constant${index}`)}};
${[...out.indexed].map((kind) => `const where${int(kind)}=M.pieces.occupancy(${int(kind)});`).join("")}
${constants.known.join("")}
${boards.join("\n")}
${grows ? "let" : "const"} S=M.words;
${constants.computed.map((index) => `fixed(${index},-1);`).join("")}
return {bind(){${grows ? "S=M.words;" : ""}},routines:{${[...out.places.keys()]}}};`;
  return {
    weave,
    layout,
    settling: out.settling,
    pileSites: pileSites(out),
    source,
    data: out.data,
    sites: out.sites,
    points: out.points,
    places: out.places,
    origins: out.origins,
    revealsCells: out.revealsCells,
    secrecy,
    picks: out.picks,
    taintedPlaces: bundle.actions.map((_, index) => taintedPlaces(out, index)),
    sinks: out.sinks,
    hidesPieces: secrecy?.hidesPieces ?? false,
    notes: out.notes,
    plan: out.shortcuts?.plan ?? null,
  };
}

/** Settings and cells may refer to each other, so each that isn't a literal is worked out when it is first read. */
function generateConstants(out: Output): { known: string[]; computed: number[]; deferred: number[] } {
  const known: string[] = [];
  const computed: number[] = [];
  // One that names a player who takes no part is an error only if it is read.
  const deferred: number[] = [];
  function add(expression: Expression | null, index: number): void {
    if (!expression) return;
    const code = literal(out, expression);
    if (code !== null) known.push(`K[${index}]=${code};`);
    else {
      valueFunction(out, `constant${index}`, expression);
      (namesAbsent(out.weave, expression) ? deferred : computed).push(index);
    }
  }
  out.weave.settings.forEach(add);
  for (const [table, columns] of out.weave.cells.entries()) {
    for (const [column, cells] of columns.entries()) {
      for (const [row, cell] of cells.entries()) add(cell, itemAt(itemAt(out.columnStarts, table), column) + row);
    }
  }
  return { known, computed, deferred };
}

function generateSetup(out: Output): void {
  const { bundle, layers } = out.weave;
  const w = new Writer(out, "setup", START);
  const building = (at: Span): void => w.do(`M.pieces.building=${out.site(at)}`);
  const maps = layers.active(layers.order(bundle.boards).flatMap((board) => mapOf(out.weave, board) ?? []));
  function drawMapsUpTo(layer: number): void {
    for (let map = maps[0]; map && layers.layerOf(map) <= layer; map = maps[0]) {
      building(map.at);
      followLegend(w, map.board, `marks${int(map.board)}`, map.at);
      maps.shift();
    }
  }

  track(w, null);
  w.checksReady = true;
  w.trace("T.settingUp=true");
  for (const of of [PLAYER_KIND, BOARD_KIND, CELL_KIND, EDGE_KIND]) initialiseAll(w, of, `V[${of}]`);
  for (const [ready, index] of layers.order(bundle.states).entries()) {
    const state = itemAt(bundle.states, index);
    drawMapsUpTo(layers.layerOf(state));
    building(state.at);
    const first = w.inside({ origin: state.name }, () => value(w, state.value));
    const code = w.hold(bounded(out, "state", index, null, first), state.type);
    w.do(writeSlot(slotOf(out.layout.states, index), null, code));
    note(w, { kind: "first", index, given: state.value, whence: whence(w, state.at) }, null);
    if (out.secrecy?.isTainted(state.value)) w.tracking?.settle();
    w.do(`S[${HEADER.statesReady}]=${ready + 1}`);
  }
  drawMapsUpTo(Number.POSITIVE_INFINITY);
  w.checksReady = false;
  for (const { body } of layers.active(bundle.setups)) procedure(w, body, ({ at }) => building(at));
  w.do("M.pieces.building=null");
  w.trace("T.settingUp=false");
  w.finish();
}

function generateFlow(out: Output): void {
  const { flow } = out.weave;
  const w = new Writer(out, "flow", flow?.at ?? START);
  track(w, null);
  procedure(w, flow?.body ?? []);
  w.do(`M.endGame(${out.site(flow?.at ?? START)},[])`);
  w.finish();
}
