import type { Report } from "../../messages/report";
import type { NamedSymbol, View } from "./symbols";
import { canBeOnTogether, describeGroup, isUnforeseenBy, isVisible } from "./visibility";

/** Symbols by name. Groups that are never on together may each declare the same one. */
export class Namespace<Entry extends NamedSymbol> {
  readonly entries: Entry[] = [];
  private readonly byName = new Map<string, Entry[]>();

  add(entry: Entry): void {
    this.entries.push(entry);
    const others = this.byName.get(entry.name);
    if (others) others.push(entry);
    else this.byName.set(entry.name, [entry]);
  }

  /** Adds it, and reports an earlier entry of that name that it can't live beside. */
  declare(entry: Entry, report: Report, hint?: string): void {
    const earlier = this.named(entry.name).find(
      (other) =>
        canBeOnTogether(other.group, entry.group) && !isUnforeseenBy(entry, other) && !isUnforeseenBy(other, entry),
    );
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

  find(name: string, view: View): Entry | undefined {
    const entries = this.byName.get(name);
    const only = entries?.length === 1 ? entries[0] : undefined;
    if (only) return isVisible(only, view) ? only : undefined;
    const visible = entries?.filter((entry) => isVisible(entry, view));
    return visible?.findLast(({ group }) => group?.kind === "example") ?? visible?.at(-1);
  }

  visible(view: View): Entry[] {
    return this.entries.filter((entry) => isVisible(entry, view));
  }

  names(view: View): string[] {
    return this.visible(view).map((entry) => entry.name);
  }
}
