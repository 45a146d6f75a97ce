import type { Bundle, Group } from "./bundle";

/** The house rule that a part belongs to. Any other group stands for itself. */
export function wholeOf({ groups }: Pick<Bundle, "groups">, group: number | null): number | null {
  const found = groups[group ?? -1];
  return found?.kind === "part" ? (found.needs[0] ?? null) : group;
}

/** A part has the name and the title of its house rule. */
export function isHouseRule(group: Group | null | undefined): group is Group & { readonly kind: "house" | "part" } {
  return group?.kind === "house" || group?.kind === "part";
}
