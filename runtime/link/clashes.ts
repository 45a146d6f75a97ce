/** Settles which of several `instead of` changes, `set` changes or flows applies. */
import type { Bundle, Declared } from "../bundle/bundle";
import type { Expression, Statement } from "../bundle/code";
import { isHouseRule, wholeOf } from "../bundle/groups";
import { itemAt, type Problem } from "../problem";
import { listed } from "../values/words";
import { constantKey } from "./constants";
import type { Layers } from "./selection";

export interface Rival extends Declared {
  readonly value?: Expression;
  readonly body?: readonly Statement[];
}

export interface Clash {
  readonly problem: Problem;
  /** Both sides are house rules, which can simply be left off. */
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
    const [mine, theirs] = [this.layers.places.groupOf(a), this.layers.places.groupOf(b)];
    if (mine === null || theirs === null) return false;
    const [own, other] = [itemAt(this.bundle.groups, mine), itemAt(this.bundle.groups, theirs)];
    // What holds only inside a scenario or another house rule beats what holds more widely.
    const isNarrower =
      own.kind === "part" &&
      (other.kind === "part"
        ? own.needs.length > other.needs.length && other.needs.every((needed) => own.needs.includes(needed))
        : own.needs.includes(theirs));
    return isNarrower || own.overrides.includes(wholeOf(this.bundle, theirs) ?? theirs);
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
    const houses = [...new Set(survivors.map(({ group }) => this.bundle.groups[wholeOf(this.bundle, group) ?? -1]))];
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
    if (isHouseRule(owner) || owner?.kind === "scenario") return `\`${owner.name}\``;
    return section === null ? (owner ? "this example" : "the game") : `"${section}"`;
  }
}

/** A text that is equal for rivals that give the same constant, or do nothing. Null for any other. */
function constantOf({ value, body }: Rival): string | null {
  if (body?.length === 0) return "nothing";
  const only = body?.length === 1 ? body[0] : undefined;
  const given = value ?? (only?.kind === "return" ? only.value : null);
  return given ? constantKey(given) : null;
}
