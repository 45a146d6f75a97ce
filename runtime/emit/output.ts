import { type Declared, isFixture } from "../bundle/bundle";
import type { Expression, Span } from "../bundle/code";
import { isHouseRule } from "../bundle/groups";
import type { Effects } from "../link/effects";
import type { Layout } from "../link/layout";
import type { Settling } from "../link/piles";
import { type PickPlan, Secrecy } from "../link/secrecy/secrecy";
import type { SecretSink } from "../link/secrecy/sinks";
import type { Weave } from "../link/weave";
import { damaged, itemAt } from "../problem";
import type { Value } from "../values/value";
import type { Notes } from "./notes";
import { PLAIN_SITE, type Point, type Site, type Variant } from "./program";
import type { Shortcuts } from "./shortcuts";

/** Every number that is printed into code passes through here. */
export function int(value: number): string {
  if (typeof value !== "number" || (value | 0) !== value) throw damaged();
  return value < 0 ? `(${value})` : `${value}`;
}

/** What the functions of one program share while they are generated. */
export class Output {
  readonly data: Value[] = [];
  readonly sites: Site[] = [];
  readonly points: Point[] = [];
  readonly origins: string[] = [];
  readonly places = new Map<string, Span>();
  readonly functions: string[] = [];
  /** The kinds that are looked up by cell. */
  readonly indexed = new Set<number>();
  /** Each `.dice` that only leads to a test of faces. */
  readonly pickedByFace = new Set<Expression>();
  probes: number = 0;
  makesPieces: boolean = false;
  revealsCells: boolean = false;
  /** Where each table's column starts among the constants, which begin with the settings. */
  readonly columnStarts: readonly (readonly number[])[];
  /** The routines that can run before every state has its first value. */
  readonly early: ReadonlySet<string>;
  readonly notes: Notes | null;
  /** This is null unless the program is `observed`, and something in it may be hidden. */
  readonly secrecy: Secrecy | null;
  readonly picks: readonly (readonly PickPlan[] | undefined)[];
  readonly sinks: SecretSink[] = [];
  private readonly analysis: Secrecy | null;
  private readonly wanted = new Map<string, () => void>();

  constructor(
    readonly weave: Weave,
    readonly layout: Layout,
    readonly effects: Effects,
    readonly settling: Settling,
    readonly variant: Variant,
    readonly shortcuts: Shortcuts | null,
  ) {
    const { bundle, layers } = weave;
    this.notes = variant.explained ? { values: [], steps: [], assigned: new Set() } : null;
    let constants = bundle.settings.length;
    this.columnStarts = bundle.tables.map(({ columns, rows }) =>
      columns.map(() => {
        constants += rows.length;
        return constants - rows.length;
      }),
    );
    const firstValues = layers
      .active(bundle.fields)
      .flatMap(({ of, initial }) => (isFixture(of) && initial ? [initial.value] : []));
    const legends = layers.active(bundle.legends).map((entry) => entry.body);
    this.early = effects.reachable([
      ...firstValues,
      ...legends,
      ...layers.active(bundle.states).map((state) => state.value),
    ]);
    this.analysis = variant.traced || variant.observed ? new Secrecy(weave, effects) : null;
    const secrecy = variant.observed && this.analysis?.hidesAnything ? this.analysis : null;
    this.secrecy = secrecy;
    this.picks = bundle.actions.map(({ group }, index) => (layers.isOn(group) ? secrecy?.picksOf(index) : undefined));
  }

  site(at: Span, details: Partial<Site> = {}): string {
    return int(this.sites.push({ ...PLAIN_SITE, ...details, at }) - 1);
  }

  constant(value: Value): string {
    return `D[${this.data.push(value) - 1}]`;
  }

  origin(name: string): string {
    if (!this.origins.includes(name)) this.origins.push(name);
    return int(this.origins.indexOf(name));
  }

  isTotalled(roll: Expression): boolean {
    return this.analysis?.isTotalled(roll) ?? false;
  }

  /** What the log calls a change: its house rule, or else its section or scenario. */
  titleOf({ group, section }: Declared): string | null {
    const owner = group === null ? null : itemAt(this.weave.bundle.groups, group);
    return isHouseRule(owner) ? owner.title : (section ?? owner?.title ?? null);
  }

  /** Has a function generated, once, after the one at hand. */
  want(name: string, generate: () => void): string {
    if (!this.wanted.has(name)) this.wanted.set(name, generate);
    return name;
  }

  generateWanted(): void {
    for (const generate of this.wanted.values()) generate();
  }
}
