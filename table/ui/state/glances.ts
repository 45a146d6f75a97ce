/**
 * Fetches what is worked out only when it is pointed at: a piece's sight, and an action's path, area and odds.
 *
 * Invariant: an answer is shown only with the frame and the question that it was asked for. Guarded by session.test.ts.
 */
import type { StoreApi } from "zustand/vanilla";
import type { Forecast, Preview } from "../../../runtime/index";
import type { Connection } from "./connection";
import { keysOf } from "./draft";
import type { TableState } from "./state";

export interface Glances {
  /** The piece whose sight is shown. */
  readonly watcher: string | null;
  readonly seen: readonly string[];
  readonly preview: Preview | null;
  readonly forecast: Forecast | null;
}

export const NO_GLANCES: Glances = { watcher: null, seen: [], preview: null, forecast: null };

/** Odds can take a while, and would hold up a click. So the pointer must first rest, for this many milliseconds. */
const REST = 140;

interface Aim {
  readonly action: string;
  readonly keys: readonly string[];
}

/** The move that a click would make now, or as much of one as is picked. */
function aimOf({ drafts, lights, pointed, pointedAction }: TableState): Aim | null {
  const draft = drafts.at(-1);
  const picks = draft?.picks ?? [];
  const target = pointed === null ? undefined : lights.targets.get(pointed);
  const [meant] = target?.actions ?? [];
  if (target && meant !== undefined) return { action: meant, keys: keysOf([...picks, target.option]) };
  const action = draft?.action ?? pointedAction;
  return action === null ? null : { action, keys: keysOf(picks) };
}

function watcherOf({ inspected, lights, correcting }: TableState): string | null {
  if (correcting) return null;
  return inspected ?? [...lights.actors].find((id) => lights.picked.has(id)) ?? null;
}

export function watchGlances(store: StoreApi<TableState>, connectionOf: () => Connection | null): void {
  function watch<Question>(
    questionOf: (state: TableState) => Question | null,
    blank: Partial<Glances>,
    answer: (connection: Connection, question: Question) => Promise<Partial<Glances>>,
    delay: number = 0,
  ): void {
    let latest = { frame: store.getState().frame, text: "null" };
    store.subscribe((state) => {
      const question = questionOf(state);
      const asked = { frame: state.frame, text: JSON.stringify(question) };
      if (asked.frame === latest.frame && asked.text === latest.text) return;
      latest = asked;
      store.setState(blank);
      const connection = connectionOf();
      if (question === null || !connection) return;
      const job = async (): Promise<void> => {
        const glance = latest === asked && (await answer(connection, question));
        if (glance && latest === asked) store.setState(glance);
      };
      // A rule that fails here fails again, and is told of, when the move is tried.
      const ask = (): void => void connection.queue(job, () => undefined);
      if (delay > 0) setTimeout(ask, delay);
      else ask();
    });
  }

  watch(watcherOf, { watcher: null, seen: NO_GLANCES.seen }, async (connection, watcher) => ({
    watcher,
    seen: await connection.ask((api) => api.sees(watcher)),
  }));
  watch(aimOf, { preview: null }, async (connection, { action, keys }) => ({
    preview: await connection.ask((api) => api.preview(action, keys)),
  }));
  watch(
    aimOf,
    { forecast: null },
    async (connection, { action, keys }) => ({ forecast: await connection.ask((api) => api.forecast(action, keys)) }),
    REST,
  );
}
