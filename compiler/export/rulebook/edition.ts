/** A game under one choice of scenario, house rules and settings: all that the parts of a rulebook share. */
import type { Bundle, Change, Conditional, Declared, Group, Target } from "../../../runtime/bundle/bundle";
import { wholeOf } from "../../../runtime/bundle/groups";
import { Reach } from "../../../runtime/link/reach";
import { type Layers, layersOf, type Selection, switchesOf } from "../../../runtime/link/selection";
import { changesTo, type Weave, weave } from "../../../runtime/link/weave";
import { itemAt, RulesError } from "../../../runtime/problem";
import { spaced } from "../../../runtime/values/words";
import { type Content, el, linkTo } from "./markup";
import { Outline } from "./outline";

export type Routine = Pick<Target, "kind" | "index">;
export type RuleChange = Extract<Change, Conditional>;

export class Edition {
  readonly layers: Layers;
  readonly weave: Weave;
  readonly reach: Reach;
  readonly anywhere: Reach;
  readonly outline: Outline;

  /** This bundle has the revisions that are on applied to it. */
  readonly bundle: Bundle;

  constructor(
    readonly written: Bundle,
    readonly selection: Selection,
  ) {
    this.layers = layersOf(written, switchesOf(written, selection));
    this.weave = weave(written, this.layers);
    this.bundle = this.weave.bundle;
    const [clash] = this.weave.clashes;
    if (clash) throw new RulesError(clash.problem);
    this.reach = Reach.ofPlay(this.weave);
    this.anywhere = Reach.ofAll(this.weave);
    this.outline = new Outline(written.sources);
  }

  /** The house rules that are on. */
  get houses(): number[] {
    return this.layers.groups.filter((index) => this.group(index).kind === "house");
  }

  group(index: number): Group {
    return itemAt(this.bundle.groups, index);
  }

  titleOf(index: number): string {
    return this.group(index).title || spaced(this.group(index).name);
  }

  kindOfGroup({ group }: Pick<Declared, "group">): Group["kind"] | null {
    return this.bundle.groups[wholeOf(this.bundle, group) ?? -1]?.kind ?? null;
  }

  /** The id of the chapter in which a declaration is told. */
  homeOf(declared: Declared): string {
    if (this.kindOfGroup(declared) === "scenario") return "scenario";
    return declared.group === null
      ? `section ${declared.section ?? ""}`
      : `house-${wholeOf(this.bundle, declared.group)}`;
  }

  declarationOf({ kind, index }: Routine): Declared & { readonly name: string } {
    return kind === "rule" ? itemAt(this.bundle.rules, index) : itemAt(this.bundle.actions, index);
  }

  reaches({ kind, index }: Routine): boolean {
    return (kind === "rule" ? this.reach.rules : this.reach.actions).has(index);
  }

  /** The changes to a rule or action, in the order in which they run. */
  changesTo(routine: Routine): RuleChange[] {
    const { waive, forbid, before, instead, amend, after } = changesTo(this.weave, routine);
    return [...waive, ...forbid, ...before, ...instead, ...amend, ...after].filter((change) => !this.isTally(change));
  }

  /** Whether a change only keeps a count for advice or for a look. */
  isTally(change: RuleChange): boolean {
    const isAside = (state: number): boolean => !this.reach.states.has(state) && this.anywhere.states.has(state);
    return (
      (change.kind === "before" || change.kind === "after") &&
      change.body.every((step) => step.kind === "assign" && step.place.kind === "state" && isAside(step.place.state))
    );
  }

  /** Says which house rule, scenario or choice of settings something comes from. Nothing, for the base game. */
  badge(declared: Pick<Declared, "group">): Content {
    const group = wholeOf(this.bundle, declared.group);
    if (group === null) return null;
    const { kind } = this.group(group);
    if (kind === "house") return el("span.badge.house", linkTo(`house-${group}`, "House rule: ", this.titleOf(group)));
    return kind === "scenario" ? el("span.badge", "In this scenario") : el("span.badge.house", "Your setting");
  }

  rowName(table: number, row: number): string {
    const { rows, columns } = itemAt(this.bundle.tables, table);
    const cell = this.weave.cells[table]?.[columns.findIndex(({ name }) => name === "name")]?.[row];
    if (cell?.kind === "constant" && typeof cell.value === "string" && cell.value !== "") return cell.value;
    if (cell?.kind === "text" && cell.parts.every((part) => typeof part === "string")) return cell.parts.join("");
    return spaced(itemAt(rows, row).name);
  }
}

/** The id of a rule's or an action's place in the exact wording. */
export function wordingId({ kind, index }: Routine): string {
  return `${kind}-${index}`;
}
