/** What is known of one running function: its variables, and the values of the statement at hand. */
import type { Expression } from "../bundle/code";
import type { StepNote } from "../emit/notes";
import { both, type Fact, type Part, type Result } from "./fact";

interface Pending extends Part {
  readonly note: number;
  /** It may stand out of order: see `NOTED_ATOM`. */
  readonly isAtom: boolean;
}

export class Scope {
  readonly variables = new Map<number, Fact>();
  /** The lists of the loops that are running, by their expression. */
  readonly lists = new Map<Expression, Fact>();
  readonly results: Result[] = [];
  given: readonly Fact[] = [];
  /** The function that it called last, until its result is taken. */
  callee: Scope | null = null;
  private pending: Pending[] = [];
  /** Each pending part has an entry here: what isn't public among it and the parts before it. */
  private doubts: (Fact | null)[] = [];

  /** `entry` is null where the start of the function wasn't heard. */
  constructor(
    readonly entry: Extract<StepNote, { kind: "enter" }> | null,
    public isWhole: boolean = true,
  ) {}

  get pendingDoubt(): Fact | null {
    return this.doubts.at(-1) ?? null;
  }

  add(part: Pending): void {
    this.doubts.push(both(this.pendingDoubt, part.fact));
    this.pending.push(part);
  }

  find(expression: Expression | undefined): Fact | undefined {
    return this.pending.findLast((part) => part.expression === expression)?.fact;
  }

  /** Takes the latest values, as far back as they are `wanted`. */
  take(wanted: (part: Pending) => boolean): Part[] {
    const [taken, passed]: [Part[], Pending[]] = [[], []];
    for (let part = this.pending.at(-1); part; part = this.pending.at(-1)) {
      if (wanted(part)) taken.push(part);
      else if (part.isAtom) passed.push(part);
      else break;
      this.pending.pop();
      this.doubts.pop();
    }
    for (const part of passed.reverse()) this.add(part);
    return taken.reverse();
  }

  takeLast(): Fact | undefined {
    this.doubts.pop();
    return this.pending.pop()?.fact;
  }

  clear(): void {
    this.pending = [];
    this.doubts = [];
    this.callee = null;
  }
}
