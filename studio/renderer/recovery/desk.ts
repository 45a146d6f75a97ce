/**
 * Keeps the open files, unsaved edits included, so that they come back after the app is killed.
 *
 * Invariant: a desk is removed only when its edits were saved or given up. Guarded by e2e/recovery.test.ts.
 */
import { host } from "../host/index";
import { editedFiles, type Project } from "../project/project";
import { deskText, type Recovered, readDesk } from "./desk-format";
import { Keeper } from "./keeper";

/** A page that is being replaced may hold its lock a moment longer. */
const LOCK_PATIENCE = 1000;

const lockOf = (key: string): string => `desk ${key}`;

export class Desk {
  private readonly key: string;
  private readonly keeper: Keeper;
  private readonly unsubscribe: () => void;
  private readonly closing = new AbortController();
  private suspect: boolean;

  constructor(project: Project, suspect: boolean, onResult: (fault: string | null) => void) {
    this.key = project.key;
    this.suspect = suspect;
    this.keeper = new Keeper(() => {
      const { state } = project;
      return host.keep("desk", this.key, { text: deskText(state, this.suspect), folder: state.folder?.id ?? null });
    }, onResult);
    this.unsubscribe = project.store.subscribe(() => this.keeper.changed());
    // Tells other tabs of a browser that this desk is in use.
    const closed = new Promise((done) => this.closing.signal.addEventListener("abort", done));
    void navigator.locks.request(lockOf(this.key), () => closed);
    this.keeper.changed();
    void this.flush();
  }

  /** The rules have been checked and tried, and the app is still there. */
  clearSuspicion(): void {
    if (!this.suspect || this.closing.signal.aborted) return;
    this.suspect = false;
    this.keeper.changed();
  }

  flush(): Promise<void> {
    return this.keeper.flush();
  }

  /** Removes what is kept, until the next change. */
  async clear(): Promise<void> {
    this.keeper.cancel();
    await host.keep("desk", this.key, null);
  }

  async close(): Promise<void> {
    this.unsubscribe();
    this.closing.abort();
    await this.clear();
  }
}

/** The files of a run that didn't end properly, if there was one. */
export async function abandonedDesk(): Promise<Recovered | null> {
  const keys = await host.keptKeys("desk");
  const free = await Promise.all(keys.map(isFree));
  for (const key of keys.filter((_, index) => free[index])) {
    const kept = await host.kept("desk", key);
    const recovered = kept && readDesk(key, kept.text, kept.folder);
    if (!recovered) continue;
    // A browser must ask again before it reads a folder, so it reopens a game only for the sake of its edits.
    if (!host.picksFolders || editedFiles(recovered.project.state).length > 0) return recovered;
    await host.keep("desk", key, null);
  }
  return null;
}

function isFree(key: string): Promise<boolean> {
  return navigator.locks
    .request(lockOf(key), { signal: AbortSignal.timeout(LOCK_PATIENCE) }, () => true)
    .catch(() => false);
}
