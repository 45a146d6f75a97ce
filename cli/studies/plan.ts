/** What a run of `simulate`, `compare` or `sweep` is to play, and all that is needed to report on it. */
import {
  type Batch,
  BOT_CHOICES,
  DEFAULT_BOT,
  describeSelection,
  type LineUp,
  type Plain,
  type Results,
  type Selection,
  type Setup,
  type Source,
} from "../../runtime/index";
import { seat } from "../options";
import type { Session } from "../session";
import type { TrainingFlags } from "./training";

export type Settings = Readonly<Record<string, string>>;

export interface StudyFlags extends TrainingFlags {
  readonly games?: number;
  /** The precision is in percentage points. */
  readonly precision?: number;
  /** The first game's number, counted from 1. */
  readonly first: number;
  readonly seed: number;
  readonly maxActions: number;
  readonly bots?: readonly string[];
  readonly strength?: number;
  readonly shard?: { readonly part: number; readonly parts: number };
}

/** One setup, as people know it. */
export interface Side {
  readonly file: string;
  readonly scenario: string | null;
  readonly houses: readonly string[];
  readonly settings: Settings;
  /** The values that a sweep gives it. */
  readonly swept: Readonly<Record<string, Plain>>;
  readonly bots: readonly string[];
  /** Where `trained` was asked for: a digest of the bots, and who won each such seat. */
  readonly training?: { readonly digest: string; readonly winners: LineUp["winners"] };
  readonly sources: readonly Source[];
}

export interface Plan extends Batch {
  readonly command: "simulate" | "compare" | "sweep";
  readonly seed: number;
  readonly maxActions: number;
  readonly sides: readonly Side[];
}

export interface FinishedStudy {
  readonly plan: Plan;
  readonly results: Results;
  readonly seconds: number;
  /** Ctrl-C came before the last game. */
  readonly stopped: boolean;
}

export interface Request {
  readonly file: string;
  readonly selection: Selection;
  readonly settings: Settings;
  /** The names among `settings` that a sweep varies. */
  readonly swept?: readonly string[];
}

export function prepare(session: Session, request: Request, flags: StudyFlags): { side: Side; setup: Setup } {
  const { file, settings, swept = [] } = request;
  const bundle = session.load(file, { settings });
  const selection = session.selectionIn(file, request.selection);
  session.warnOfOverridden(bundle, selection);
  const { scenario, houses, players, settings: values } = describeSelection(bundle, selection);
  const { strength = 1 } = flags;
  const bots = seat(flags.bots ?? [DEFAULT_BOT], players, BOT_CHOICES);
  const plainValue = (name: string): Plain => {
    const text = settings[name] ?? "";
    return values.find((setting) => setting.name === name)?.value ?? (/^-?\d+$/.test(text) ? Number(text) : text);
  };
  return {
    setup: { bundle, selection, bots, strength },
    side: {
      file,
      scenario,
      houses,
      settings,
      bots: bots.map((name) => (name === "search" && strength !== 1 ? `search ×${strength}` : name)),
      swept: Object.fromEntries(swept.map((name) => [name, plainValue(name)])),
      sources: session.sources,
    },
  };
}

export function gamesOf({ totals }: Results): number {
  return totals[0]?.games ?? 0;
}
