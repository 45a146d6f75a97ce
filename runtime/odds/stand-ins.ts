/** Rolls that stand in for many real ones, and know only what the rules have been seen to ask. */
import type { Site } from "../emit/program";
import { type Die, Pool, termOf } from "../values/dice";
import { type Filter, isSieve, keepDice, Roll, RolledDie, type Showing } from "../values/roll";
import type { Keep } from "../values/steps";
import { EACH_DIE, type Gauge, type Measurement, readingKey, TOTAL, Unread } from "./readings";

/** A test is tried on every face, so a larger die is cheaper to follow as it is. */
const MOST_CANDIDATES = 1000;

/** What all the rolls of one pool at one site have in common. */
export interface RollSource {
  readonly site: Site;
  readonly pool: Pool;
  /** The id tells this source's rolls from those of another. */
  readonly id: number;
  /** Where each reading stands among the measurements, by its key. */
  readonly columns: ReadonlyMap<string, number>;
  /** Holds the site while a test is tried on faces that may not have been rolled, so that a failure there isn't trusted. */
  readonly trial: { site: Site | null };
}

/** The dice that a reroll throws, where the rules get a stand-in for them too. */
export class RerollPool extends Pool {
  /** `replaces` is the roll that nothing has read, if these are all its dice, each with its second chance built in. */
  constructor(
    pool: Pool,
    readonly replaces: SummaryRoll | null = null,
  ) {
    super(pool.terms, pool.modifier);
  }
}

/** Stands for all the dice of a stand-in that show some face. */
export class Candidate extends RolledDie {
  constructor(
    die: Die,
    face: number,
    readonly roll: StandIn,
  ) {
    super(die, face, -1);
  }

  override get key(): string {
    return `${super.key} ${this.roll.key}`;
  }
}

/** A reroll of the dice that pass a test acts on each die alike, so a stand-in needs no dice for it. */
abstract class StandIn extends Roll {
  abstract readonly source: RollSource;
  /** This is null where the roll's dice are not simply some of those sorts, each with one of its own faces. */
  protected abstract get sorts(): readonly Die[] | null;

  dice(): readonly RolledDie[] {
    throw new Unread(this.source.site, EACH_DIE);
  }

  override candidates(): readonly RolledDie[] {
    const { sorts, source } = this;
    if (!sorts || sorts.some(({ sides }) => sides > MOST_CANDIDATES)) return this.dice();
    source.trial.site = source.site;
    return sorts.flatMap((die) => [...new Set(die.allFaces())].map((face) => new Candidate(die, face, this)));
  }

  countAmong(chosen: readonly RolledDie[]): number {
    return this.countsOf(this.showing(chosen)).reduce((sum, [, count]) => sum + count, 0);
  }

  override poolToReroll(chosen: readonly RolledDie[]): Pool {
    const terms = this.countsOf(this.showing(chosen)).map(([die, count]) => termOf(die, count));
    return new RerollPool(new Pool(terms, 0));
  }

  override rerolled(chosen: readonly RolledDie[], fresh: Roll): Roll {
    const staying = this.filter({ mode: "without", showing: this.showing(chosen) });
    return new JoinedRoll(this.source, [staying, fresh], this.sorts ?? [], []);
  }

  protected showing(chosen: readonly RolledDie[]): Showing {
    this.source.trial.site = null;
    if (!this.sorts || chosen.some((die) => !(die instanceof Candidate && die.roll === this))) {
      const [other] = chosen;
      (other instanceof Candidate ? other.roll : this).dice();
    }
    const facesOf = ({ name }: Die): number[] => chosen.flatMap(({ die, value }) => (die.name === name ? value : []));
    return (this.sorts ?? []).map((die) => [die.name, facesOf(die)]);
  }

  private countsOf(showing: Showing): (readonly [Die, number])[] {
    return (this.sorts ?? []).map((die, index) => {
      const [, faces = []] = showing[index] ?? [];
      const own = showing.length > 1 ? this.filter({ mode: "only", dice: [die.name] }) : this;
      return [die, faces.length > 0 ? own.count(faces) : 0];
    });
  }
}

export class SummaryRoll extends StandIn {
  private joined: string | undefined;
  private text: string | undefined;

  constructor(
    readonly source: RollSource,
    private readonly measurements: readonly Measurement[],
    readonly modifier: number,
    private readonly filters: readonly Filter[] = [],
  ) {
    super();
  }

  get measured(): string {
    this.joined ??= this.measurements.join("|");
    return this.joined;
  }

  get key(): string {
    this.text ??= `${this.source.id}:${this.measured}+${this.modifier}${readingKey({ filters: this.filters, gauge: TOTAL.gauge })}`;
    return this.text;
  }

  protected get sorts(): readonly Die[] | null {
    const { terms } = this.source.pool;
    const keepsFaces = terms.every(({ steps }) =>
      steps.every(({ kind }) => ["reroll", "again", "keep"].includes(kind)),
    );
    return keepsFaces ? [...new Map(terms.map(({ die }) => [die.name, die])).values()] : null;
  }

  total(): number {
    return Number(this.read({ of: "total" })) + this.modifier;
  }

  highest(): number {
    return Number(this.read({ of: "highest" }));
  }

  lowest(): number {
    return Number(this.read({ of: "lowest" }));
  }

  count(faces: readonly number[]): number {
    return Number(this.read({ of: "count", faces }));
  }

  faces(): readonly number[] {
    const faces = this.read({ of: "faces" });
    return typeof faces === "number" ? [faces] : faces;
  }

  filter(filter: Filter): Roll {
    return new SummaryRoll(this.source, this.measurements, filter.mode === "only" ? 0 : this.modifier, [
      ...this.filters,
      filter,
    ]);
  }

  /** Where nothing has been read, the first roll and the reroll are one roll of new dice. */
  override poolToReroll(chosen: readonly RolledDie[]): Pool {
    if (!this.isUnread) return super.poolToReroll(chosen);
    const showing = new Map(this.showing(chosen));
    const terms = this.source.pool.terms.map(({ die, count, steps }) =>
      termOf(die, count, [...steps, { kind: "again", faces: showing.get(die.name) ?? [] }]),
    );
    return new RerollPool(new Pool(terms, this.modifier), this);
  }

  override rerolled(chosen: readonly RolledDie[], fresh: Roll): Roll {
    return this.isUnread ? fresh : super.rerolled(chosen, fresh);
  }

  private get isUnread(): boolean {
    return this.measurements.length === 0 && this.filters.length === 0;
  }

  private read(gauge: Gauge): Measurement {
    const reading = { filters: this.filters, gauge };
    const measurement = this.measurements[this.source.columns.get(readingKey(reading)) ?? -1];
    if (measurement === undefined) throw new Unread(this.source.site, reading);
    return measurement;
  }
}

/** The dice that a reroll left alone, and those that it threw. */
class JoinedRoll extends StandIn {
  readonly modifier: number;

  constructor(
    readonly source: RollSource,
    private readonly parts: readonly Roll[],
    private readonly dieSorts: readonly Die[],
    private readonly keeps: readonly Keep[],
  ) {
    super();
    this.modifier = parts.reduce((sum, { modifier }) => sum + modifier, 0);
  }

  get key(): string {
    return `(${this.parts.map(({ key }) => key).join(" & ")})${readingKey({ filters: this.keeps, gauge: TOTAL.gauge })}`;
  }

  protected get sorts(): readonly Die[] | null {
    return this.keeps.length === 0 ? this.dieSorts : null;
  }

  total(): number {
    if (this.keeps.length > 0) return this.faces().reduce((sum, face) => sum + face, this.modifier);
    return this.parts.reduce((sum, part) => sum + part.total(), 0);
  }

  highest(): number {
    return this.keeping({ mode: "kh", count: 1 }).faces()[0] ?? 0;
  }

  lowest(): number {
    return this.keeping({ mode: "kl", count: 1 }).faces()[0] ?? 0;
  }

  count(faces: readonly number[]): number {
    if (this.keeps.length > 0) return this.faces().filter((face) => faces.includes(face)).length;
    return this.parts.reduce((sum, part) => sum + part.count(faces), 0);
  }

  faces(): readonly number[] {
    const [first] = this.keeps;
    // The best few of the whole are among the best few of the parts.
    const parts = first?.mode.startsWith("k") ? this.parts.map((part) => part.filter(first)) : this.parts;
    const all = parts.flatMap((part) => part.faces()).map((value) => ({ value }));
    return this.keeps
      .reduce((dice, keep) => keepDice(dice, keep), all)
      .map(({ value }) => value)
      .sort((a, b) => b - a);
  }

  filter(filter: Filter): Roll {
    if (!isSieve(filter)) return this.keeping(filter);
    // Which of two equal dice was kept depends on their order.
    if (this.keeps.length > 0) this.dice();
    return new JoinedRoll(
      this.source,
      this.parts.map((part) => part.filter(filter)),
      this.dieSorts,
      [],
    );
  }

  private keeping(keep: Keep): JoinedRoll {
    return new JoinedRoll(this.source, this.parts, this.dieSorts, [...this.keeps, keep]);
  }
}

/** How many values, at any depth, rest on a roll of that source. */
export function timesHeld(values: readonly unknown[], source: RollSource): number {
  let times = 0;
  for (const value of values) {
    if (Array.isArray(value)) times += timesHeld(value, source);
    else if (value instanceof StandIn && value.source === source) times++;
  }
  return times;
}
