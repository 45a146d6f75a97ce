/** What the parts of the Write view share about one open game. */
import { createStore, type StoreApi } from "zustand";
import type { Skeleton } from "../../../compiler/index";
import type { FileFacts } from "../../worker/language";
import type { Session } from "../shell/session";

export interface PanelState {
  readonly tab: string;
  readonly query: string;
  /** Goes up whenever the search field is asked for. */
  readonly summons: number;
  /** The house rule whose effect stands below it. */
  readonly effectOf: string | null;
  /** The ways to change a rule, while the designer picks one. */
  readonly offer: { readonly name: string; readonly ways: readonly Skeleton[] } | null;
}

export interface Writing {
  readonly panel: StoreApi<PanelState>;
  /** What is known of the file in view, as it was when last compiled. */
  readonly facts: StoreApi<{ readonly facts: FileFacts | null }>;
}

const writings = new WeakMap<Session, Writing>();

export function writingOf(session: Session): Writing {
  const writing = writings.get(session) ?? begin(session);
  writings.set(session, writing);
  return writing;
}

function begin({ project, checker }: Session): Writing {
  const facts = createStore<{ facts: FileFacts | null }>(() => ({ facts: null }));
  async function refresh(): Promise<void> {
    const { active, files } = project.state;
    const found = await checker.language.ask((language) => language.facts(active, files.get(active)?.text ?? ""));
    if (found?.path === project.state.active) facts.setState({ facts: found });
  }
  checker.store.subscribe((now, before) => now.texts !== before.texts && void refresh());
  project.store.subscribe((now, before) => now.active !== before.active && void refresh());
  void refresh();
  return {
    facts,
    panel: createStore<PanelState>(() => ({ tab: "problems", query: "", summons: 0, offer: null, effectOf: null })),
  };
}
