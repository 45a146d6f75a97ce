/** Makes views. Invariant: nothing here reads a secret without first asking whether the viewer may see it. */
import { CELL_KIND, type Field, PLAYER_KIND, type State } from "../bundle/bundle";
import type { Type } from "../bundle/code";
import { itemType, required } from "../bundle/types";
import { HEADER, ONLOOKER, type Slot } from "../link/layout";
import type { Machine } from "../machine/machine";
import { Menu } from "../machine/menu";
import type { Entry } from "../machine/tracer";
import { fault, itemAt } from "../problem";
import { Pool } from "../values/dice";
import { Roll, RolledDie } from "../values/roll";
import { asNumber, isList, type Value } from "../values/value";
import { labelOf } from "../values/words";
import type {
  ActionView,
  BoardView,
  DieView,
  FieldView,
  LogLine,
  OptionView,
  PieceView,
  Shown,
  View,
  Viewer,
  Waiting,
} from "./view";

export const REFEREE = -1;

/** Of the position that the machine holds. */
export function viewOf(machine: Machine, viewer: Viewer, log: readonly Entry[]): View {
  const { names, pieces, layout, program } = machine;
  const { bundle, layers } = program.weave;
  const bit = bitOf(machine, viewer);

  function field({ name, doc, secret }: Field | State, slot: Slot | undefined, piece: number | null): FieldView[] {
    const visible = !secret || bit === REFEREE || (piece !== null && (pieces.audience(piece) & bit) !== 0);
    const value =
      slot && visible
        ? shown(machine, machine.read(slot, piece), slot.type)
        : ({ kind: "hidden", text: "hidden" } as const);
    return [{ name, label: labelOf(name), doc, secret, value }];
  }
  const fields = (piece: number): FieldView[] =>
    pieces
      .layoutOf(piece)
      .fields.flatMap((index) => field(itemAt(bundle.fields, index), layout.fields.get(index), piece));
  const idOf = (piece: number): string => names.key(piece, { kind: "piece", of: pieces.kindOf(piece) });

  function pieceView(piece: number): PieceView {
    const own = fields(piece);
    const owner = own.find(({ name }) => name === "owner")?.value;
    const place = (own.find(({ name }) => name === "at") ?? own.find(({ value }) => value.kind === "cell"))?.value;
    return {
      id: idOf(piece),
      kind: names.kindName(piece),
      label: names.piece(piece),
      fields: own,
      owner: owner?.kind === "player" ? owner.name : null,
      cell: place?.kind === "cell" ? place.id : null,
    };
  }

  const boards = machine.boards.all.map(
    ({ index, width, height, cells }): BoardView => ({
      name: itemAt(bundle.boards, index).name,
      width,
      height,
      cells: cells.map((cell) => ({
        id: idOf(cell),
        label: names.piece(cell),
        x: machine.boards.x(cell),
        y: machine.boards.y(cell),
        fields: fields(cell),
      })),
    }),
  );
  const ready = machine.word(HEADER.statesReady);
  return {
    title: bundle.title,
    phases: phasesOf(machine),
    hasSecrets: [...layers.active(bundle.fields), ...layers.active(bundle.states)].some((variable) => variable.secret),
    state: layers
      .order(bundle.states)
      .slice(0, ready)
      .flatMap((index) => field(itemAt(bundle.states, index), layout.states.get(index), null)),
    players: pieces.players.map((player) => ({
      name: names.playerName(player),
      label: labelOf(names.playerName(player)),
      fields: fields(player),
    })),
    pieces: [...bundle.kinds.keys()].flatMap((kind) => (kind > CELL_KIND ? pieces.members(kind).map(pieceView) : [])),
    boards,
    waiting: waitingFor(machine, bit),
    log: log.flatMap((entry) => readable(entry, bit)),
  };
}

function bitOf(machine: Machine, viewer: Viewer): number {
  if (typeof viewer !== "string") return viewer === null ? ONLOOKER : REFEREE;
  const seat = machine.pieces.players.findIndex((player) => machine.names.playerName(player) === viewer);
  if (seat < 0) throw fault(`There is no player called \`${viewer}\` in this game.`);
  return 1 << seat;
}

function readable({ line, audience, otherwise }: Entry, bit: number): LogLine[] {
  if (bit === REFEREE || audience & bit) return [line];
  return otherwise === null ? [] : [{ ...line, text: otherwise }];
}

function phasesOf({ frames, program }: Machine): string[] {
  return frames.toReversed().flatMap(({ point }) => {
    const index = /^rule(\d+)$/.exec(itemAt(program.points, point).routine)?.[1];
    const rule = index === undefined ? undefined : program.weave.bundle.rules[Number(index)];
    return rule?.kind === "phase" ? [labelOf(rule.name)] : [];
  });
}

export function waitingFor(machine: Machine, bit: number): Waiting {
  const { question, names, pieces } = machine;
  const { bundle, layers } = machine.program.weave;
  if (!question || !("player" in question)) {
    const ending = bundle.endings[machine.word(HEADER.ending)];
    return {
      kind: "over",
      winners: pieces.players
        .filter((_, seat) => machine.word(HEADER.winners) & (1 << seat))
        .map((player) => names.playerName(player)),
      ending: ending ? labelOf(ending.name) : null,
      measures: layers.order(bundle.measures).map((index) => ({
        label: labelOf(itemAt(bundle.measures, index).name),
        value: asNumber(machine.query(`measure${index}`, [])),
      })),
    };
  }

  const player = names.playerName(question.player);
  if (!(bit & (1 << pieces.seatOf(question.player)))) return { kind: "other", player };
  if (question.kind === "action") {
    const menu = new Menu(machine, question);
    return {
      kind: "action",
      player,
      turn: labelOf(menu.turnName),
      actions: menu.actions.map((action) => actionView(menu, action)),
    };
  }
  const asked = {
    player,
    prompt: question.prompt,
    options: question.options.map((option) => optionView(machine, option, question.optionType, null)),
  };
  if (question.kind === "some") return { kind: "some", sizes: question.sizes, ...asked };
  return question.kind === "share" ? { kind: "share", points: question.points, ...asked } : { kind: "one", ...asked };
}

function actionView(menu: Menu, action: number): ActionView {
  const { name, doc, section, at, parameters, passes } = menu.declaration(action);
  const stages = parameters.map(({ item }) => labelOf(item.name));
  return {
    name,
    label: labelOf(name),
    doc: passes ? null : doc,
    section: passes ? null : section,
    at,
    stages,
    refusal: menu.refusal(action),
  };
}

export function optionView(machine: Machine, value: Value, type: Type, refusal: string | null): OptionView {
  return { key: machine.names.key(value, type), value: shown(machine, value, type), refusal };
}

function dieView({ die, value }: RolledDie): DieView {
  return { die: die.name, face: value, dropped: false };
}

function shown(machine: Machine, value: Value, declared: Type): Shown {
  const { names } = machine;
  const type = required(declared);
  const text = names.text(value, type);
  if (value === null || value === undefined) return { kind: "none", text };
  if (typeof value === "boolean") return { kind: "bool", value, text: value ? "yes" : "no" };
  if (typeof value === "string") return { kind: "text", text };
  if (value instanceof Pool) return { kind: "dice", text };
  if (value instanceof Roll) return { kind: "roll", dice: value.dice().map(dieView), text };
  if (value instanceof RolledDie)
    return { kind: "roll", dice: [dieView(value)], text: `${value.die.name} showing ${text}` };
  if (isList(value)) {
    if (type.kind !== "map")
      return { kind: "list", items: value.map((item) => shown(machine, item, itemType(type))), text };
    const entries = names
      .entries(value, type.table)
      .map(([row, item]) => ({ key: names.row(type.table, row), value: shown(machine, item, type.item) }));
    return { kind: "map", entries, text };
  }
  if (type.kind === "row") {
    const { name, doc } = itemAt(itemAt(machine.program.weave.bundle.tables, type.table).rows, value);
    return { kind: "row", name, doc, text: text === name ? labelOf(name) : text };
  }
  if (type.kind !== "piece") return { kind: "number", value, text };
  if (type.of === PLAYER_KIND) return { kind: "player", name: text, text };
  return { kind: type.of === CELL_KIND ? "cell" : "piece", id: names.key(value, type), text };
}
