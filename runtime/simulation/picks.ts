/** Counts how often each row of a table is picked where it is on offer, and how those who picked it fared. */
import type { Type } from "../bundle/code";
import { required } from "../bundle/types";
import type { ChoiceQuestion } from "../machine/choices";
import type { Machine } from "../machine/machine";
import { type Answer, Menu } from "../machine/menu";
import type { ActionQuestion } from "../machine/position";
import { itemAt } from "../problem";
import { distinct, isList, type List } from "../values/value";
import type { PickCounts, Totals } from "./totals";

interface Tally {
  readonly counts: { -readonly [Name in keyof PickCounts]: number };
  /** These four fields are about the game in play. The last two have a bit for each seat. */
  offered: number;
  taken: number;
  offeredTo: number;
  takenBy: number;
}

const NO_COUNTS: PickCounts = {
  ...{ games: 0, offered: 0, taken: 0, offeredSquares: 0, takenSquares: 0, products: 0 },
  ...{ takers: 0, takersWon: 0, others: 0, othersWon: 0 },
};

export class Picks {
  /** The tallies, by what a row was picked for and then by row. */
  private lists = new Map<string, { readonly table: number; readonly rows: Map<number, Tally> }>();
  private touched: Tally[] = [];
  /** The parameters of each action that are rows. */
  private readonly stages: readonly (readonly { stage: number; table: number; purpose: string }[])[];

  constructor(private readonly machine: Machine) {
    this.stages = machine.program.weave.bundle.actions.map(({ name, parameters }) => {
      const rows = parameters.flatMap(({ item }, stage) => {
        const table = tableOf(item.type);
        return table === null ? [] : { stage, table, item };
      });
      return rows.map(({ stage, table, item }) => ({ stage, table, purpose: `${name}(${item.name})` }));
    });
  }

  note(question: ActionQuestion | ChoiceQuestion, answer: Answer): void {
    const { machine } = this;
    if (question.kind === "action" && "action" in answer) {
      for (const { stage, table, purpose } of itemAt(this.stages, answer.action)) {
        const options = new Menu(machine, question).openOptions(answer.action, answer.values.slice(0, stage));
        this.count(purpose, table, question.player, options, [answer.values[stage]]);
      }
    } else if (question.kind !== "action" && question.kind !== "share" && "value" in answer) {
      const table = tableOf(question.optionType);
      if (table === null) return;
      const purpose = `choose(${itemAt(machine.program.weave.bundle.tables, table).name})`;
      const picked = isList(answer.value) ? answer.value : [answer.value];
      this.count(purpose, table, question.player, distinct(question.options), picked);
    }
  }

  /** `winners` has a bit for each seat. */
  end(winners: number): void {
    if (this.touched.length === 0) return;
    for (const tally of this.touched) {
      const { counts, offered, taken, offeredTo, takenBy } = tally;
      counts.games++;
      counts.offered += offered;
      counts.taken += taken;
      counts.offeredSquares += offered * offered;
      counts.takenSquares += taken * taken;
      counts.products += offered * taken;
      counts.takers += bitsIn(takenBy);
      counts.takersWon += bitsIn(takenBy & winners);
      counts.others += bitsIn(offeredTo & ~takenBy);
      counts.othersWon += bitsIn(offeredTo & ~takenBy & winners);
      tally.offered = tally.taken = tally.offeredTo = tally.takenBy = 0;
    }
    this.touched = [];
  }

  take(): Totals["picks"] {
    const { tables } = this.machine.program.weave.bundle;
    const lists = [...this.lists].map(([purpose, { table, rows }]) => {
      const named = [...rows].map(
        ([row, { counts }]) => [itemAt(itemAt(tables, table).rows, row).name, counts] as const,
      );
      return [purpose, Object.fromEntries(named)] as const;
    });
    this.lists = new Map();
    return Object.fromEntries(lists);
  }

  private count(purpose: string, table: number, player: number, options: List, picked: List): void {
    const list = this.lists.get(purpose) ?? { table, rows: new Map<number, Tally>() };
    // Two actions of one name may pick from different tables.
    if (list.table !== table) return;
    this.lists.set(purpose, list);
    const bit = 1 << this.machine.pieces.seatOf(player);
    for (const row of options) {
      if (typeof row !== "number") continue;
      const tally = list.rows.get(row) ?? { counts: { ...NO_COUNTS }, offered: 0, taken: 0, offeredTo: 0, takenBy: 0 };
      list.rows.set(row, tally);
      if (tally.offered++ === 0) this.touched.push(tally);
      tally.offeredTo |= bit;
      if (!picked.includes(row)) continue;
      tally.taken++;
      tally.takenBy |= bit;
    }
  }
}

function tableOf(declared: Type): number | null {
  const type = required(declared);
  return type.kind === "row" ? type.table : null;
}

function bitsIn(bits: number): number {
  let count = 0;
  for (let left = bits; left !== 0; left &= left - 1) count++;
  return count;
}
