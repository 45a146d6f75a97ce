import type { Report } from "../../messages/report";
import { isUserOf, nearest } from "./games";
import type { NamedSymbol, Visibility } from "./symbols";
import { canBeOnTogether, describeGroup, isVisible } from "./visibility";

/** The game itself reads fields and columns by these names, so nobody can have their own. */
const WITH_A_MEANING: readonly string[] = ["name", "owner", "at", "footprint", "facing"];

function canBeTaken(symbol: NamedSymbol): boolean {
  const kind = "kind" in symbol ? symbol.kind : null;
  return kind !== "player" && !((kind === "field" || kind === "column") && WITH_A_MEANING.includes(symbol.name));
}

/**
 * Symbols by name. Groups that are never on together may each declare the same one, and so may a game and its user:
 * each then finds their own.
 */
export class Namespace<Entry extends NamedSymbol> {
  readonly entries: Entry[] = [];
  private readonly byName = new Map<string, Entry[]>();

  add(entry: Entry): void {
    this.entries.push(entry);
    this.file(entry.name, entry);
  }

  private file(name: string, entry: Entry): void {
    const others = this.byName.get(name);
    if (others) others.push(entry);
    else this.byName.set(name, [entry]);
  }

  private giveWay(entry: Entry): void {
    if (entry.alias !== undefined) return;
    let alias = `${entry.name}_`;
    while (this.byName.has(alias)) alias += "_";
    entry.alias = alias;
    this.file(alias, entry);
  }

  /** Adds an entry, and reports an earlier one of that name that it can't live beside. */
  declare(entry: Entry, report: Report, hint?: string): void {
    let earlier: Entry | undefined;
    for (const other of this.named(entry.name).filter(({ group }) => canBeOnTogether(group, entry.group))) {
      const theirs = isUserOf(entry, other) ? other : isUserOf(other, entry) ? entry : null;
      if (!theirs || !canBeTaken(entry) || !canBeTaken(other)) earlier ??= other;
      else if (entry.group?.kind !== "example" && other.group?.kind !== "example") this.giveWay(theirs);
    }
    this.add(entry);
    if (!earlier) return;
    const message =
      earlier.group === entry.group
        ? `\`${entry.name}\` is declared twice.`
        : `\`${entry.name}\` is declared both in ${describeGroup(earlier.group)} and in ${describeGroup(entry.group)}.`;
    report.error(entry.at, message, {
      hint: `Give one of them another name${hint ? `, or ${hint}` : ""}.`,
      related: [{ at: earlier.at, label: "it is also declared here" }],
    });
  }

  named(name: string): readonly Entry[] {
    return this.byName.get(name) ?? [];
  }

  find(name: string, view: Visibility): Entry | undefined {
    // A used game's name may also be hidden by one of another sort, as its state is by a rule.
    const entries =
      this.byName.get(name) ??
      (name.endsWith("_") ? this.named(name.slice(0, -1)).filter((entry) => isUserOf(view, entry)) : undefined);
    const only = entries?.length === 1 ? entries[0] : undefined;
    if (only) return isVisible(only, view) ? only : undefined;
    const visible = nearest(entries?.filter((entry) => isVisible(entry, view)) ?? [], view);
    return visible.findLast(({ group }) => group?.kind === "example") ?? visible.at(-1);
  }

  visible(view: Visibility): Entry[] {
    return this.entries.filter((entry) => isVisible(entry, view));
  }

  names(view: Visibility): string[] {
    return this.visible(view).map((entry) => entry.name);
  }
}
