/**
 * What lay in each open pile before it was last cleared. A trick's last card is played and swept up in one move, so no
 * position ever shows it. Like the log, this is kept beside the position, and has no part in play.
 */
import type { Program } from "../../emit/program";
import type { List } from "../../values/value";

/** More cards than this are no trick, and nobody needs to see them again. */
const MOST = 12;

interface Sweep {
  /** The pile as it was when one card had last been added to it. */
  readonly filled: List;
  readonly swept: List;
}

export class Sweeps {
  /** Items mean something only to the `program` that laid them, so a change of rules forgets them. */
  constructor(
    private readonly program: Program | null = null,
    private readonly byState: ReadonlyMap<number, Sweep> = new Map(),
  ) {}

  of(program: Program, state: number): List {
    return (program === this.program && this.byState.get(state)?.swept) || [];
  }

  /** After a change to a pile that everyone sees. */
  after(program: Program, state: number, old: List, items: List): Sweeps {
    const known = program === this.program ? this.byState : new Map<number, Sweep>();
    const { filled = [], swept = [] } = known.get(state) ?? {};
    const next = (sweep: Sweep): Sweeps => new Sweeps(program, new Map(known).set(state, sweep));
    if (items.length > old.length)
      return next({ filled: items.length === old.length + 1 && items.length <= MOST ? items : [], swept });
    return items.length === 0 && old.length > 0 ? next({ filled: [], swept: filled }) : this;
  }
}
