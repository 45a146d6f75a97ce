/** Works out looks. Invariant: whatever reads a secret that the viewer may not see is left out, even if it fails. */
import type { Look, LookProperty } from "../bundle/bundle";
import { lookName } from "../emit/looks";
import type { Machine } from "../machine/machine";
import { itemAt, type Problem, RulesError } from "../problem";
import type { List, Value } from "../values/value";
import { isColour, type LookView } from "./look";

export const REFEREE = -1;

/** Each property's values, in the order in which they apply. */
export type Properties = ReadonlyMap<LookProperty, List>;

/** A sort of thing that has looks, and its index in the bundle. */
export type Subject = readonly [Look["subject"], number];

const NONE: Properties = new Map();
const PLAIN: LookView = {};
/** These can be long, and are worked out only when they are pointed at. */
const ON_DEMAND: readonly LookProperty[] = ["sees", "path", "area"];

export class Looks {
  fault: Problem | null = null;
  private readonly bySubject = new Map<string, number[]>();

  /** `bit` is the viewer's. */
  constructor(
    private readonly machine: Machine,
    private readonly bit: number,
  ) {
    const { bundle, layers } = machine.program.weave;
    for (const index of layers.order(bundle.looks)) {
      const look = itemAt(bundle.looks, index);
      const key = `${look.subject},${look.index}`;
      this.bySubject.set(key, [...(this.bySubject.get(key) ?? []), index]);
    }
  }

  has(subject: Subject): boolean {
    return this.bySubject.has(subject.join());
  }

  /** The more general subjects come first. A look that needs more `values` than are given doesn't apply. */
  of(subjects: readonly Subject[], values: List, wanted?: readonly LookProperty[]): Properties {
    const indexes = subjects.flatMap((subject) => this.bySubject.get(subject.join()) ?? []);
    if (indexes.length === 0) return NONE;
    const found = new Map<LookProperty, Value[]>();
    const isWanted = ({ name }: Look["properties"][number]): boolean =>
      wanted ? wanted.includes(name) : !ON_DEMAND.includes(name);
    for (const index of indexes) {
      const { bindings, when, properties } = itemAt(this.machine.program.weave.bundle.looks, index);
      if (bindings.some(({ parameter }) => parameter >= values.length) || !properties.some(isWanted)) continue;
      const given = bindings.map(({ parameter }) => values[parameter]);
      if (when && this.ask(lookName(index, "when"), given) !== true) continue;
      for (const [part, property] of properties.entries()) {
        const value = isWanted(property) ? this.ask(lookName(index, part), given) : null;
        if (value !== null) found.set(property.name, [...(found.get(property.name) ?? []), value]);
      }
    }
    return found;
  }

  ofPiece(piece: number, wanted?: readonly LookProperty[]): Properties {
    return this.of(
      this.machine.pieces.layoutOf(piece).ancestry.map((kind) => ["kind", kind]),
      [piece],
      wanted,
    );
  }

  /** Null where it is not for this viewer to know, or fails. */
  ask(routine: string, values: List): Value {
    const { machine, bit } = this;
    const since = machine.tracer.now();
    const mayKnow = (): boolean =>
      bit === REFEREE || machine.tracer.now() === since || (machine.tracer.knowersSince(since) & bit) !== 0;
    try {
      const value = machine.query(routine, values);
      return mayKnow() ? value : null;
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      // A look may well fail while the setup is still making what it reads.
      if (mayKnow() && !machine.tracer.settingUp) this.fault ??= error.problems[0];
      return null;
    }
  }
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
