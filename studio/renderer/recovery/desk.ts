/**
 * Keeps the open files, unsaved edits included, so that they come back after the app is killed.
 *
 * Invariant: a desk is removed only when its edits were saved or given up. Guarded by e2e/recovery.test.ts.
 */

import { Autosaver } from "../../../ui/autosaver";
import { host } from "../host/index";
import type { Project } from "../project/project";
import { deskText } from "./desk-format";

/** A page that is being replaced may hold its lock a moment longer. */
const LOCK_PATIENCE = 1000;

const lockOf = (key: string): string => `desk ${key}`;

export class Desk {
  private readonly key: string;
  private readonly autosaver: Autosaver;
  private readonly unsubscribe: () => void;
  private readonly closing = new AbortController();
  private suspect: boolean;

  constructor(project: Project, suspect: boolean, onResult: (fault: string | null) => void) {
    this.key = project.key;
    this.suspect = suspect;
    this.autosaver = new Autosaver(() => {
      const { state } = project;
      return host.keep("desk", this.key, { text: deskText(state, this.suspect), folder: state.folder?.id ?? null });
    }, onResult);
    this.unsubscribe = project.store.subscribe(() => this.autosaver.changed());
    // Tells other tabs of a browser that this desk is in use.
    const closed = new Promise((done) => this.closing.signal.addEventListener("abort", done));
    void navigator.locks.request(lockOf(this.key), () => closed);
    this.autosaver.changed();
    void this.flush();
  }

  /** The rules have been checked and tried, and the app is still there. */
  clearSuspicion(): void {
    if (!this.suspect || this.closing.signal.aborted) return;
    this.suspect = false;
    this.autosaver.changed();
  }

  flush(): Promise<void> {
    return this.autosaver.flush();
  }

  /** Removes what is kept, until the next change. */
  async clear(): Promise<void> {
    this.autosaver.cancel();
    await host.keep("desk", this.key, null);
  }

  async close(): Promise<void> {
    this.unsubscribe();
    this.closing.abort();
    await this.clear();
  }
}

/** Whether another tab has that desk open. */
export function isInUse(key: string): Promise<boolean> {
  return navigator.locks
    .request(lockOf(key), { signal: AbortSignal.timeout(LOCK_PATIENCE) }, () => false)
    .catch(() => true);
}
