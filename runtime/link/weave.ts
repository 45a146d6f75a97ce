/** Sorts the changes of the groups that are on under the things that they change. */
import type { Bundle, Change, Procedure, Target } from "../bundle/bundle";
import type { Expression } from "../bundle/code";
import { itemAt, problem } from "../problem";
import { type Clash, Precedence, type Rival } from "./clashes";
import { revised } from "./revisions";
import type { Layers } from "./selection";
import { withUpkeep } from "./upkeep";

export type BodyChange = Extract<Change, { body: unknown }>;
export type Forbid = Extract<Change, { kind: "forbid" }>;
export type Waive = Extract<Change, { kind: "waive" }>;
type Setter = Extract<Change, { value: Expression }>;

/** The changes to one rule or action, each list in the order in which it runs. */
export interface Changes {
  readonly before: BodyChange[];
  instead: BodyChange[];
  readonly amend: BodyChange[];
  readonly after: BodyChange[];
  readonly forbid: Forbid[];
  readonly waive: Waive[];
  /** Some change applies only `within` this rule or action. */
  watched: boolean;
}

export interface Weave {
  /** This bundle has the revisions and the upkeep that are on written into it. */
  readonly bundle: Bundle;
  readonly layers: Layers;
  readonly precedence: Precedence;
  readonly rules: readonly Changes[];
  readonly actions: readonly Changes[];
  /** The value of each setting, or null for one that isn't in play. */
  readonly settings: readonly (Expression | null)[];
  /** The cells, by table, column and row. A gap is null, and so is a cell that isn't in play. */
  readonly cells: readonly (readonly (readonly (Expression | null)[])[])[];
  readonly flow: Procedure | null;
  readonly clashes: readonly Clash[];
}

export function isUnconditional(change: BodyChange): boolean {
  return change.when === null && change.within === null;
}

export function changesTo(weave: Pick<Weave, "rules" | "actions">, target: Pick<Target, "kind" | "index">): Changes {
  return itemAt(target.kind === "rule" ? weave.rules : weave.actions, target.index);
}

/** The actions in play that belong to a turn. */
export function actionsOf({ bundle, layers }: Weave, turn: number): number[] {
  const actions = layers.order(bundle.actions).filter((index) => itemAt(bundle.actions, index).turns.includes(turn));
  return actions.sort((a, b) => Number(itemAt(bundle.actions, a).passes) - Number(itemAt(bundle.actions, b).passes));
}

export function weave(written: Bundle, layers: Layers): Weave {
  const { bundle: amended, clashes } = revised(written, layers);
  const bundle = withUpkeep(amended, layers);
  const precedence = new Precedence(bundle, layers);
  const woven = { rules: bundle.rules.map(noChanges), actions: bundle.actions.map(noChanges) };
  const setters = new Map<string, Setter[]>();

  function winner<T extends Rival>(rivals: readonly T[], subject: string): T | undefined {
    const survivors = precedence.unbeaten(rivals);
    const clash = precedence.clash(survivors, subject);
    if (clash) clashes.push(clash);
    return survivors[0];
  }

  const changes = layers.active(bundle.changes);
  for (const change of changes.toSorted((a, b) => Number(a.kind === "amendLast") - Number(b.kind === "amendLast"))) {
    if ("value" in change) {
      const key = change.kind === "setSetting" ? `${change.setting}` : `${change.table} ${change.column} ${change.row}`;
      setters.set(key, [...(setters.get(key) ?? []), change]);
      continue;
    }
    const list = changesTo(woven, change.target);
    if (change.kind === "forbid") list.forbid.push(change);
    else if (change.kind === "waive") list.waive.push(change);
    else list[change.kind === "amendLast" ? "amend" : change.kind].push(change);
    if (change.within) changesTo(woven, change.within).watched = true;
  }

  for (const [lists, declarations] of [
    [woven.rules, bundle.rules],
    [woven.actions, bundle.actions],
  ] as const) {
    for (const [index, list] of lists.entries()) {
      if (list.instead.length < 2) continue;
      const always = list.instead.filter(isUnconditional);
      winner(always, `replace \`${declarations[index]?.name}\``);
      // One that is always beaten still counts where it beats a third, since `overrides` isn't transitive.
      const matters = (change: BodyChange): boolean =>
        !always.some((other) => precedence.beats(other, change)) ||
        list.instead.some((third) => third.group !== change.group && layers.layerOf(third) === layers.layerOf(change));
      list.instead = list.instead.filter(matters);
    }
  }

  const settings = bundle.settings.map((setting, index) => {
    const set = winner(setters.get(`${index}`) ?? [], `set \`${setting.name}\``);
    if (layers.isOn(setting.group)) return set?.value ?? setting.value;
    if (set && setting.group !== null) {
      const owner = itemAt(bundle.groups, setting.group).name;
      const message = `The setting \`${setting.name}\` belongs to \`${owner}\`, which is not in play.`;
      clashes.push({ amongHouses: false, problem: problem(message, set.at, `Switch \`${owner}\` on as well.`) });
    }
    return null;
  });

  const cells = bundle.tables.map((table, tableIndex) =>
    table.columns.map((column, columnIndex) =>
      table.rows.map((row, rowIndex) => {
        if (!layers.isOn(row.group) || !layers.isOn(column.group)) return null;
        const rivals = setters.get(`${tableIndex} ${columnIndex} ${rowIndex}`);
        return (
          (rivals && winner(rivals, `set \`${row.name}.${column.name}\``)?.value) ?? column.cells[rowIndex] ?? null
        );
      }),
    ),
  );

  const flow = winner(layers.active(bundle.flows), "give a `flow`") ?? null;
  return { bundle, layers, precedence, ...woven, settings, cells, flow, clashes };
}

function noChanges(): Changes {
  return { before: [], instead: [], amend: [], after: [], forbid: [], waive: [], watched: false };
}
