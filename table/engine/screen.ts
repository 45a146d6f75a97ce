/** What the people at the table see of a match, and what they may ask of it, all by way of its seats. */
import {
  type Figure,
  type Forecast,
  type Move,
  type Preview,
  SharedScreen,
  type Showing,
  type Why,
} from "../../runtime/index";
import type { Branch, FrameNews } from "./api";
import { branchesOf, type Stages, stagesOf } from "./branches";
import { plainFault, TableError } from "./faults";

export class TableScreen extends SharedScreen {
  /** What the screen was last given. Only that may be answered, or asked about. */
  private shown: Showing | null = null;
  private stages: Stages = () => [];

  /** The part of a frame that comes from the seat on the screen. */
  news(withTrail: boolean): Pick<FrameNews, "seat" | "viewer" | "curtain" | "askedOpenly" | "branches" | "trail"> {
    this.shown = this.showing();
    const { seat, curtain, asked, askedOpenly } = this.shown;
    if (asked) this.stages = stagesOf(asked);
    const [branches, trail] = [this.branches(null, []), withTrail ? seat.trail() : []];
    // A seat gives its news only once, so nothing that may fail comes after it.
    return { viewer: seat.viewer, curtain, askedOpenly, branches, trail, seat: seat.news() };
  }

  branches(action: string | null, keys: readonly string[]): Branch[] {
    const waiting = this.shown?.asked?.position().waiting;
    if (waiting?.kind !== "action") return [];
    const actions = waiting.actions.filter(({ name }) => action === null || name === action);
    return branchesOf(this.stages, actions, keys);
  }

  preview(action: string, keys: readonly string[]): Preview {
    const branch = this.aimed(action, keys);
    return (branch && this.shown?.asked?.preview(action, keysOf(branch))) ?? { path: [], area: [] };
  }

  forecast(action: string, keys: readonly string[]): Forecast | null {
    const branch = this.aimed(action, keys);
    const isWhole = branch?.options === null && branch.refusal === null;
    return (isWhole && this.shown?.asked?.forecast(action, keysOf(branch))) || null;
  }

  sees(piece: string): string[] {
    return this.shown?.seat.sees(piece) ?? [];
  }

  why(figure: Figure, path: readonly number[]): Why | null {
    return this.shown?.seat.why(figure, path) ?? null;
  }

  answer(question: number, move: Move): void {
    if (!this.shown?.asked) throw new TableError([plainFault("It isn't your move.")]);
    this.shown.asked.answer(question, move);
  }

  /** Follows these picks through the action, and on through any stages that have only one option. */
  private aimed(action: string, keys: readonly string[]): Branch | undefined {
    const [branch] = this.branches(action, keys);
    const [lone, ...others] = branch?.options?.filter(({ refusal }) => refusal === null) ?? [];
    return branch && lone && others.length === 0
      ? (this.aimed(action, [...keysOf(branch), lone.key]) ?? branch)
      : branch;
  }
}

function keysOf({ picks }: Branch): string[] {
  return picks.map(({ key }) => key);
}
