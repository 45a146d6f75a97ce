/** Settles which of several `instead of` changes, `set` changes or flows applies. */
import type { Bundle, Declared } from "../bundle/bundle";
import type { Expression, Statement } from "../bundle/code";
import { itemAt, type Problem } from "../problem";
import { listed } from "../values/words";
import type { Layers } from "./selection";

export interface Rival extends Declared {
  readonly value?: Expression;
  readonly body?: readonly Statement[];
}

export interface Clash {
  readonly problem: Problem;
  /** Between house rules that can simply be left off. */
  readonly amongHouses: boolean;
}

export class Precedence {
  constructor(
    private readonly bundle: Bundle,
    private readonly layers: Layers,
  ) {}

  beats(a: Declared, b: Declared): boolean {
    const lead = this.layers.layerOf(a) - this.layers.layerOf(b);
    if (lead !== 0) return lead > 0;
    return a.group !== null && b.group !== null && itemAt(this.bundle.groups, a.group).overrides.includes(b.group);
  }

  unbeaten<T extends Rival>(rivals: readonly T[]): T[] {
    return rivals.filter((rival) => !rivals.some((other) => other !== rival && this.beats(other, rival)));
  }

  /** `subject` finishes "Both …", as in "replace `armor`". Null if the survivors agree. */
  clash(survivors: readonly Rival[], subject: string): Clash | null {
    const [first, ...others] = survivors;
    const last = others.at(-1);
    if (!first || !last) return null;
    const constant = constantOf(first);
    if (constant !== null && others.every((other) => constantOf(other) === constant)) return null;

    const owners = [...new Set(survivors.map((rival) => this.ownerOf(rival)))];
    const houses = [
      ...new Set(survivors.map(({ group }) => (group === null ? null : itemAt(this.bundle.groups, group)))),
    ];
    const [house, otherHouse] = houses;
    const amongHouses = house?.kind === "house" && otherHouse?.kind === "house";
    const who =
      owners.length > 1 ? listed(owners) : `${survivors.length === 2 ? "Two" : "Several"} parts of ${owners.join("")}`;
    return {
      amongHouses,
      problem: {
        severity: "error",
        message: `${who} ${survivors.length === 2 ? "both" : "all"} ${subject}, and only one can apply.`,
        hint: amongHouses
          ? `Add \`excludes ${house.name}\` to \`${otherHouse.name}\` if they don't go together, or \`overrides ${house.name}\` if it should win.`
          : "Keep one of them, or make sure that they never apply at the same moment.",
        at: last.at,
        related: survivors
          .slice(0, -1)
          .map((rival) => ({ at: rival.at, label: `${this.ownerOf(rival)} does so here` })),
      },
    };
  }

  private ownerOf({ group, section }: Declared): string {
    const owner = group === null ? null : itemAt(this.bundle.groups, group);
    if (owner?.kind === "house" || owner?.kind === "scenario") return `\`${owner.name}\``;
    return section === null ? (owner ? "this example" : "the game") : `"${section}"`;
  }
}

const CONSTANT_KINDS: ReadonlySet<Expression["kind"]> = new Set(["constant", "dice", "row", "player", "setting"]);
const CONSTANT_OPERATIONS: ReadonlySet<string> = new Set(["negate", "times", "pool", "modify", "range"]);

/** A text that is equal for rivals that give the same constant, or null for one that gives something else. */
function constantOf({ value, body }: Rival): string | null {
  const only = body?.length === 1 ? body[0] : undefined;
  const given = value ?? (only?.kind === "return" ? only.value : null);
  return given ? constantText(given) : null;
}

function constantText(expression: Expression): string | null {
  const whole = foldInteger(expression);
  if (whole !== null) return String(whole);
  if (!isConstant(expression)) return null;
  return JSON.stringify(expression, (key, part: unknown) => (key === "at" || key === "type" ? undefined : part));
}

function isConstant(expression: Expression): boolean {
  switch (expression.kind) {
    case "operate":
      return CONSTANT_OPERATIONS.has(expression.operation) && expression.operands.every(isConstant);
    case "list":
      return expression.items.every(isConstant);
    case "map":
      return (
        expression.entries.every((entry) => isConstant(entry.value)) &&
        (!expression.rest || isConstant(expression.rest))
      );
    case "text":
      return expression.parts.every((part) => typeof part === "string");
    default:
      return CONSTANT_KINDS.has(expression.kind);
  }
}

function foldInteger(expression: Expression): number | null {
  if (expression.kind === "constant") return typeof expression.value === "number" ? expression.value : null;
  if (expression.kind !== "operate") return null;
  const [a, b] = expression.operands.map(foldInteger);
  if (typeof a !== "number") return null;
  if (expression.operation === "negate") return -a;
  if (typeof b !== "number") return null;
  if (expression.operation === "add") return a + b;
  if (expression.operation === "subtract") return a - b;
  return expression.operation === "multiply" ? a * b : null;
}
