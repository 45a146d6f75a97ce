/** Works out looks. Invariant: whatever reads a secret that the viewer may not see is left out, even if it fails. */

import { artKey } from "../bundle/art";
import type { Look, LookProperty } from "../bundle/bundle";
import type { Expression } from "../bundle/code";
import { ancestry } from "../bundle/kinds";
import { lookName } from "../emit/looks";
import type { Program } from "../emit/program";
import { INSCRIBED } from "../link/cards";
import type { Machine } from "../machine/machine";
import { itemAt, type Problem, RulesError } from "../problem";
import { isList, type List, type Value } from "../values/value";
import { isColour, type LookView } from "./look-view";

export const REFEREE = -1;

/** Each property's values, in the order in which they apply. */
export type Properties = ReadonlyMap<LookProperty, List>;

const NONE: Properties = new Map();
const PLAIN: LookView = {};
/** These are worked out only for those who ask for them by name. */
const ON_DEMAND: readonly LookProperty[] = ["sees", "path", "area", "log", "back", "stock", "workers", ...INSCRIBED];

/** One look, with the names of its functions. A constant needs none. */
interface Plan {
  readonly parameters: readonly number[];
  readonly when: string | null;
  readonly parts: readonly {
    readonly name: LookProperty;
    readonly routine: string | null;
    readonly value: Value;
    readonly code: Expression;
  }[];
}

type Plans = Map<Look["subject"], (Plan[] | undefined)[]>;

const plansOfProgram = new WeakMap<Program, Plans>();

/** A kind's plans are those of the kinds that it extends, and then its own. */
function plansOf(program: Program): Plans {
  const { bundle, layers } = program.weave;
  const plans: Plans = new Map();
  const depth = (look: number): number =>
    bundle.looks[look]?.subject === "kind" ? ancestry(bundle, itemAt(bundle.looks, look).index).length : 0;
  for (const look of layers.order(bundle.looks).sort((a, b) => depth(a) - depth(b))) {
    const { subject, index, bindings, when, properties } = itemAt(bundle.looks, look);
    const plan = {
      parameters: bindings.map(({ parameter }) => parameter),
      when: when && lookName(look, "when"),
      parts: properties.map(({ name, value }, part) =>
        value.kind === "constant"
          ? { name, routine: null, value: value.value, code: value }
          : { name, routine: lookName(look, part), value: null, code: value },
      ),
    };
    const lists = plans.get(subject) ?? [];
    const heirs = [...bundle.kinds.keys()].filter((kind) => ancestry(bundle, kind).includes(index));
    for (const each of subject === "kind" ? heirs : [index]) lists[each] = [...(lists[each] ?? []), plan];
    plans.set(subject, lists);
  }
  return plans;
}

export class Looks {
  fault: Problem | null = null;
  private readonly plans: Plans;

  /** `bit` is the viewer's. */
  constructor(
    private readonly machine: Machine,
    private readonly bit: number,
  ) {
    this.plans = plansOfProgram.get(machine.program) ?? plansOf(machine.program);
    plansOfProgram.set(machine.program, this.plans);
  }

  has(subject: Look["subject"], index: number): boolean {
    return this.plans.get(subject)?.[index] !== undefined;
  }

  /** A look that needs more `values` than are given doesn't apply. */
  of(subject: Look["subject"], index: number, values: List, wanted?: readonly LookProperty[]): Properties {
    if (!this.has(subject, index)) return NONE;
    const found = new Map<LookProperty, Value[]>();
    this.each(
      subject,
      index,
      values,
      wanted,
      (name, value) => found.get(name)?.push(value) ?? found.set(name, [value]),
    );
    return found;
  }

  /** Visits each value that applies, in order. */
  each(
    subject: Look["subject"],
    index: number,
    values: List,
    wanted: readonly LookProperty[] | undefined,
    visit: (name: LookProperty, value: Value, code: Expression) => void,
  ): void {
    for (const { parameters, when, parts } of this.plans.get(subject)?.[index] ?? []) {
      if (parameters.some((parameter) => parameter >= values.length)) continue;
      const given = parameters.map((parameter) => values[parameter]);
      let applies: boolean | null = when === null || null;
      for (const { name, routine, value, code } of parts) {
        if (wanted ? !wanted.includes(name) : ON_DEMAND.includes(name)) continue;
        applies ??= when !== null && this.ask(when, given) === true;
        if (!applies) break;
        const result = routine === null ? value : this.ask(routine, given);
        if (result !== null) visit(name, result, code);
      }
    }
  }

  /** `lookView`, with the picture and the parts of a tile. */
  view(properties: Properties): LookView {
    if (properties.size === 0) return PLAIN;
    const [art, facing] = [this.art(last(properties, "art")), last(properties, "facing")];
    const [sides, roads] = (["sides", "roads"] as const).map((name) => {
      const colours = last(properties, name);
      return isList(colours) && colours.map(String).map((colour) => (isColour(colour) ? colour : ""));
    });
    return {
      ...lookView(properties),
      ...(art && { art }),
      ...(sides && { sides }),
      ...(roads && { roads }),
      ...(typeof facing === "number" && (art || sides || roads) && { facing }),
    };
  }

  art(name: Value): string | undefined {
    return typeof name === "string" ? artKey(this.machine.program.weave.bundle.sources, name) : undefined;
  }

  ofPiece(piece: number, wanted?: readonly LookProperty[]): Properties {
    return this.of("kind", this.machine.pieces.kindOf(piece), [piece], wanted);
  }

  /** Gives null where the answer is not for this viewer to know, or the routine fails. */
  ask(routine: string, values: List): Value {
    const { machine, bit } = this;
    const [outcome, readers] = machine.knowledge.watching(() => {
      try {
        return machine.query(routine, values);
      } catch (error) {
        if (!(error instanceof RulesError)) throw error;
        return error;
      }
    });
    if ((readers & bit) === 0 && bit !== REFEREE) return null;
    if (!(outcome instanceof RulesError)) return outcome;
    // A look may well fail while the setup is still making what it reads.
    if (!machine.tracer.settingUp) this.fault ??= outcome.problems[0];
    return null;
  }
}

export function layered(lower: Properties, upper: Properties): Properties {
  return new Map([
    ...lower,
    ...[...upper].map(([name, values]) => [name, [...(lower.get(name) ?? []), ...values]] as const),
  ]);
}

export function last(properties: Properties, name: LookProperty): Value {
  return properties.get(name)?.at(-1);
}

export function lookView(properties: Properties): LookView {
  if (properties.size === 0) return PLAIN;
  const [icon, colour, symbol] = (["icon", "colour", "symbol"] as const).map(
    (name) => `${last(properties, name) ?? ""}`,
  );
  const badges = (properties.get("badge") ?? []).map(String).filter((badge) => badge !== "");
  return {
    ...(icon && { icon }),
    ...(colour && isColour(colour) && { colour }),
    ...(symbol && { symbol: [...symbol][0] }),
    ...(badges.length > 0 && { badges }),
  };
}
