/** From a number in a line of the log to its story, and from that to what a screen is given. */

import type { Span } from "../bundle/code";
import { itemType } from "../bundle/types";
import type { Worded } from "../machine/wording";
import { itemAt } from "../problem";
import { Roll } from "../values/roll";
import { isList } from "../values/value";
import type { LogLine, TextRange, Why } from "../views/view";
import { type Fact, partFor } from "./fact";
import { sumOfDice } from "./formula";
import type { Asker } from "./reader";
import { plainStep, type WhyStep } from "./step";
import type { Story } from "./story";
import type { Behind } from "./workings";

/** About this many steps are given at once. */
const STEPS_AT_ONCE = 12;
const MOST_PARTS = 40;

/** `behind` is missing where the rules were too busy to be followed. */
export function stepFor(
  story: Story,
  reader: Asker,
  line: LogLine,
  index: number,
  behind: Behind | undefined,
): WhyStep {
  const figures = line.figures ?? [];
  const [start, end] = itemAt(figures, index);
  const plain = (label: string, at: Span = line.at): WhyStep => plainStep(line.text.slice(start, end), label, at);
  if (!behind) return plain("The rules do too much in this move for it to be followed");

  let [{ places }, offset, at] = [behind, 0, line.at];
  let factAt = (slot: number): Fact | undefined => behind.facts[slot];
  let chosen: Fact | undefined;
  for (;;) {
    const [slot = -1, [from] = [0]] = placeAround(places, start - offset) ?? [];
    const fact = factAt(slot);
    if (!fact && chosen) return { ...story.of(chosen), value: plain("").value };
    if (!fact) return plain("Written in the sentence", at);
    offset += from;
    const source = story.back.source(fact);
    const { origin } = source;
    if (typeof fact.value === "string" && origin.kind === "expression" && reader.follows(source)) {
      const { expression, parts, worded } = origin;
      if (expression.kind === "text" || expression.kind === "constant") {
        const pieces = expression.kind === "text" ? expression.parts : [];
        factAt = (inner) => (typeof pieces[inner] === "object" ? partFor(parts, pieces[inner]) : undefined);
        places = worded?.places ?? new Map();
        at = source.at;
        chosen = story.back.decider(fact) ?? chosen;
        continue;
      }
    }
    const item = figures.filter(([other]) => other >= offset && other < start).length;
    const isItem = isList(fact.value) && fact.type.kind !== "map" && !fact.value.some(isList) && reader.knows(fact);
    const step = isItem
      ? { ...plain(""), ...story.item(fact, item + 1, { value: fact.value[item], type: itemType(fact.type) }) }
      : story.of(fact);
    const isFaces = line.kind === "roll" && line.dice !== undefined && !/^-?\d+$/.test(plain("").value);
    const total = line.kind !== "roll" && source.value instanceof Roll ? source.value.total() : null;
    return {
      ...step,
      working: step.working ?? (total === null ? null : sumOfDice(step.dice, total)),
      value: isFaces ? "" : plain("").value,
      label: step.at.file < 0 ? "" : step.label,
      at: step.at.file < 0 ? at : step.at,
    };
  }
}

function placeAround(places: Worded["places"], offset: number): readonly [number, TextRange] | undefined {
  return [...places].find(([, [start, end]]) => start <= offset && offset < end);
}

/** The step at the end of a path of parts, with its nearest parts. Null if there is none. */
export function whyOf(root: WhyStep, path: readonly number[]): Why | null {
  const top = path.reduce<WhyStep | undefined>((step, index) => step?.parts()[index], root);
  if (!top) return null;
  const given = new Map<WhyStep, readonly WhyStep[]>();
  const queue = [top];
  for (const step of queue) {
    const parts = step.parts().slice(0, MOST_PARTS + 1);
    if (parts.length > 0 && step !== top && queue.length + parts.length > STEPS_AT_ONCE) continue;
    const shown = parts.length > MOST_PARTS ? parts.with(MOST_PARTS, plainStep("…", "And more", step.at)) : parts;
    given.set(step, shown);
    queue.push(...shown);
  }
  function viewOf(step: WhyStep): Why {
    const { value, label, isCode, working, by, dice, at, isSecret } = step;
    return { value, label, isCode, working, by, dice, at, isSecret, parts: given.get(step)?.map(viewOf) ?? null };
  }
  return viewOf(top);
}
