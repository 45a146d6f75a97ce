/**
 * Writes a game so far as an example: every move from the start, and what the last ones changed.
 *
 * A referee's corrections become assignments, which bounds, endings and the start of the flow may treat otherwise. So
 * whoever has a compiler should try such an example.
 */

import type { Played } from "../beliefs/history";
import { isFixture, SETTING_PATH } from "../bundle/bundle";
import type { Type } from "../bundle/code";
import { INT, required } from "../bundle/types";
import { HEADER, type Slot, slotOf } from "../link/layout";
import { isOpen } from "../machine/choices";
import type { Machine } from "../machine/machine";
import type { Position } from "../machine/position";
import { fault, itemAt } from "../problem";
import { RolledDie } from "../values/roll";
import { equal, isList, type Value } from "../values/value";
import type { Correction } from "../views/view";
import type { Moment } from "./move-runner";
import { Referee } from "./referee";
import { quotedTitle, SourceWriter } from "./source-writer";

const MOST_EXPECTATIONS = 12;

/** `moments` are all under one set of rules, and end where an action is picked or the game is over. */
export function writeExample(moments: readonly Moment[], title: string, lastActions: number): string {
  const last = itemAt(moments, moments.length - 1);
  const { runner } = last;
  if (runner.selection.without?.length)
    throw fault(
      "An example can't switch off a house rule that its scenario starts with.",
      undefined,
      "Write a scenario without it.",
    );
  const machine = runner.restore(last);
  if (machine.question && machine.question.kind !== "action") throw fault("Finish this action first.");

  const steps = inSteps(moments);
  if (steps.length < 2) throw fault("Take an action first.");
  const shownFrom = Math.max(1, steps.length - lastActions);
  const writer = new ExampleWriter(machine);
  for (const [index, step] of steps.entries()) {
    if (index === shownFrom && index > 1) writer.lines.push("", "// What this example is about:");
    const { cause, played } = itemAt(step, 0);
    writer.step(step.map((moment) => moment.played));
    if (typeof cause === "object" && cause?.correction && played.previous)
      writer.correction(cause.correction, played.previous.position, played.position);
  }
  writer.expectations(steps[shownFrom]?.[0]?.played.previous?.position ?? last.played.position);

  const { bundle, layers } = machine.program.weave;
  const houses = runner.selection.houses ?? [];
  const stage = [
    layers.scenario === null ? "" : ` in ${itemAt(bundle.groups, layers.scenario).name}`,
    houses.length > 0 ? ` with ${houses.join(", ")}` : "",
  ];
  const settings = bundle.sources.flatMap(({ path, text }) =>
    path === SETTING_PATH ? [`set ${text.replace("=", " = ")}`] : [],
  );
  const body = [...settings, ...writer.lines].map((line) => line && `  ${line}`);
  return [`example ${quotedTitle(title)}${stage.join("")} {`, ...body, "}\n"].join("\n");
}

/** Each step is the moment that began it, and the answers within it. */
function inSteps(moments: readonly Moment[]): Moment[][] {
  const steps: Moment[][] = [];
  for (const moment of moments) moment.cause === null ? steps.at(-1)?.push(moment) : steps.push([moment]);
  return steps;
}

class ExampleWriter {
  readonly lines: string[] = [];
  private readonly source: SourceWriter;

  constructor(private readonly machine: Machine) {
    this.source = new SourceWriter(machine);
  }

  step(moves: readonly Played[]): void {
    const { source, lines } = this;
    const { answer, previous } = itemAt(moves, 0);
    const action =
      answer && "action" in answer ? itemAt(this.machine.program.weave.bundle.actions, answer.action) : null;
    const given =
      action && answer && "values" in answer
        ? answer.values.map((value, stage) => [value, itemAt(action.parameters, stage).item.type] as const)
        : [];
    for (const [value, type] of given) if (previous) this.introduce(value, type);

    const [rolls, picks]: [string[], string[]] = [[], []];
    for (const move of moves) {
      const question = move.previous?.position.question;
      if (question && "prompt" in question && move.answer && "value" in move.answer)
        picks.push(
          this.pick(
            move.answer.value,
            question.kind === "share" || isOpen(question) || question.kind === "some"
              ? question.site.type
              : question.optionType,
          ),
        );
      for (const { site, value, isLot } of move.drawn)
        isLot ? picks.push(this.pick(value, site.type)) : rolls.push(`${value}`);
    }
    if (rolls.length > 0) lines.push(`rolls ${rolls.join(", ")}`);
    if (picks.length > 0) lines.push(`picks ${picks.join(", ")}`);
    if (action)
      lines.push(
        `play ${action.name}${given.length > 0 ? `(${given.map(([value, type]) => source.value(value, type)).join(", ")})` : ""}`,
      );
  }

  correction(correction: Correction, before: Position, after: Position): void {
    const { machine, source, lines } = this;
    const present = machine.snapshot();
    machine.load(before);
    const { piece, given } = new Referee(machine).meaningOf(correction);
    machine.load(after);
    const made = [...machine.pieces.spawned()].find((each) => each >= before.words.length);
    machine.load(present);

    const values = given.map(({ name, slot, value }) => {
      this.introduce(value, slot.type);
      return [name, source.value(value, slot.type)];
    });
    if (correction.kind === "spawn") {
      const spawn = `spawn ${correction.of}(${values.map((each) => each.join(": ")).join(", ")})`;
      lines.push(made === undefined ? spawn : `let ${source.name(made)} = ${spawn}`);
      return;
    }
    const holder = piece === null ? null : this.holder(piece);
    lines.push(
      correction.kind === "remove" ? `remove(${holder})` : `${holder ? `${holder}.` : ""}${values[0]?.join(" = ")}`,
    );
  }

  /** Expects all that differs from an earlier position. */
  expectations(earlier: Position): void {
    const { machine, source } = this;
    const { layout, pieces, program } = machine;
    const { fields, states } = program.weave.bundle;
    const holders = [...[...pieces.spawned()].filter((piece) => piece < earlier.words.length), ...pieces.players, null];
    const variables = holders.flatMap<{ piece: number | null; slot: Slot; name: string }>((piece) =>
      piece === null
        ? [...layout.states].map(([index, slot]) => ({ piece, slot, name: itemAt(states, index).name }))
        : pieces
            .layoutOf(piece)
            .fields.map((index) => ({ piece, slot: slotOf(layout.fields, index), name: itemAt(fields, index).name })),
    );
    const isRemoved = (piece: number | null): boolean => piece !== null && pieces.isRemoved(piece);
    const present = machine.snapshot();
    machine.load(earlier);
    const [before, wasRemoved] = [
      variables.map(({ slot, piece }) => machine.read(slot, piece)),
      holders.filter(isRemoved),
    ];
    machine.load(present);

    const tests = holders.flatMap((piece) =>
      piece !== null && isRemoved(piece) && !wasRemoved.includes(piece) ? [() => `${this.holder(piece)}.removed`] : [],
    );
    for (const [index, { piece, slot, name }] of variables.entries()) {
      const value = machine.read(slot, piece);
      if (isRemoved(piece) || equal(value, before[index]) || !isWritable(slot.type)) continue;
      tests.push(() => {
        const place = piece === null ? name : `${this.holder(piece)}.${name}`;
        // Reading a shuffled pile would need a pick for each of its items.
        const marks = slot.marks && machine.read(slot.marks, piece);
        if (isList(marks) && marks.some((mark) => Number(mark) < 0)) return `count(${place}) == ${marks.length}`;
        return typeof value === "boolean"
          ? `${value ? "" : "not "}${place}`
          : `${place} == ${source.value(value, slot.type)}`;
      });
    }
    const written = tests.slice(0, MOST_EXPECTATIONS).map((test) => test());
    const player = (word: number): string => (machine.word(word) < 0 ? "none" : source.piece(machine.word(word)));
    written.push(
      machine.isOver ? `over and winner == ${player(HEADER.winner)}` : `on_turn == ${player(HEADER.onTurn)}`,
    );
    this.lines.push(...written.map((test) => `expect ${test}`));
  }

  private holder(piece: number): string {
    this.introduce(piece, { kind: "piece", of: this.machine.pieces.kindOf(piece) });
    return this.source.piece(piece);
  }

  private introduce(value: Value, type: Type): void {
    const { source } = this;
    if (
      required(type).kind !== "piece" ||
      typeof value !== "number" ||
      source.named.has(value) ||
      isFixture(this.machine.pieces.kindOf(value))
    )
      return;
    const written = source.piece(value);
    this.lines.push(`let ${source.name(value)} = ${written}`);
  }

  private pick(value: Value, type: Type): string {
    const asFaces = (item: Value): Value =>
      item instanceof RolledDie ? item.value : isList(item) ? item.map(asFaces) : item;
    return this.source.value(asFaces(value), value instanceof RolledDie ? INT : type, true);
  }
}

function isWritable(type: Type): boolean {
  const held = required(type);
  return "item" in held
    ? isWritable(held.item)
    : held.kind !== "roll" && held.kind !== "rolledDie" && held.kind !== "dice";
}
