/**
 * Keeps the errors, and the table's rules, up with the editor.
 *
 * Invariant: one check runs at a time, so an older answer can't arrive after a newer one.
 */
import type { Remote } from "comlink";
import { createStore, type StoreApi } from "zustand";
import { reasonFor } from "../../host/files";
import type { Engine, Report, Rules } from "../../worker/engine";
import EngineWorker from "../../worker/engine.worker?worker";
import type { Finding, Texts } from "../../worker/findings";
import type { Draft } from "../../worker/house-rule";
import type { TableApi } from "../../worker/table/index";
import { host } from "../host/index";
import { type Project, storedFile, textsOf } from "../project/project";
import { Stopped, WorkerLink } from "./worker-link";

const TYPING_PAUSE = 120;
const TIME_LIMIT = 60_000;
/** A check that has run this long can be stopped, and is given up for a newer edit. */
const PATIENCE = 3000;

export interface CheckState {
  /** The texts that the findings are about. Null before the first check. */
  readonly texts: Texts | null;
  readonly findings: readonly Finding[];
  readonly used: readonly string[];
  readonly missing: readonly string[];
  readonly hasErrors: boolean;
  /** `stopped` lasts until the next check. Meanwhile the findings are those of earlier texts. */
  readonly progress: "done" | "checking" | "slow" | "stopped";
  readonly title: string | null;
  /** The last rules that had no errors, and how many such there have been. */
  readonly good: Rules | null;
  readonly revision: number;
  readonly table: Remote<TableApi>;
}

export class Checker {
  readonly store: StoreApi<CheckState>;
  private readonly project: Project;
  private readonly unsubscribe: () => void;
  private link: WorkerLink<Engine> = this.connect();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private running = false;
  private checksNewRules = false;
  private again = false;
  private disposed = false;

  constructor(project: Project, stopped: boolean = false) {
    this.project = project;
    const { table } = this.link.remote;
    this.store = createStore<CheckState>(() => ({
      texts: null,
      findings: [],
      used: [],
      missing: [],
      hasErrors: false,
      progress: "stopped",
      title: null,
      good: null,
      revision: 0,
      table,
    }));
    this.unsubscribe = project.store.subscribe((now, before) => {
      if (now.files !== before.files || now.entry !== before.entry || now.folder !== before.folder) this.checkSoon();
    });
    if (!stopped) void this.run();
  }

  checkSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.run(), TYPING_PAUSE);
  }

  /** Ends whatever the worker is doing, for the editor or for the table. */
  stop(): void {
    clearTimeout(this.timer);
    this.again = false;
    this.link.end();
    if (!this.running) void this.revive().catch(() => undefined);
  }

  async draftChanges(original: string, edited: string): Promise<Draft> {
    await this.revive();
    return this.link.call((engine) => engine.draftChanges(original, edited), TIME_LIMIT);
  }

  dispose(): void {
    this.disposed = true;
    clearTimeout(this.timer);
    this.unsubscribe();
    this.link.end();
  }

  private connect(): WorkerLink<Engine> {
    // A crash during a check is reported by that check; restarting at once could go round for ever.
    return new WorkerLink<Engine>(new EngineWorker(), () => {
      if (!this.running) this.checkSoon();
    });
  }

  /** Starts a new worker if the last one ended, and gives it the last good rules before the table sees it. */
  private async revive(): Promise<void> {
    if (!this.link.ended || this.disposed) return;
    this.link = this.connect();
    const { good } = this.store.getState();
    if (good) await this.link.call((engine) => engine.check(good), TIME_LIMIT);
    this.store.setState({ table: this.link.remote.table });
  }

  private async run(): Promise<void> {
    this.again = true;
    if (this.running) {
      if (this.store.getState().progress === "slow" && this.checksNewRules) this.link.end();
      return;
    }
    this.running = true;
    let stopped = false;
    while (this.again && !this.disposed) {
      this.again = false;
      const rules: Rules = { entry: this.project.state.entry, texts: textsOf(this.project.state) };
      this.store.setState({ progress: "checking" });
      const slow = setTimeout(() => this.store.setState({ progress: "slow" }), PATIENCE);
      try {
        stopped = false;
        await this.revive();
        this.checksNewRules = true;
        await this.check(rules).finally(() => {
          this.checksNewRules = false;
        });
      } catch (error) {
        stopped = error instanceof Stopped;
        const findings = [plainError(`The rules couldn't be checked. ${reasonFor(error)}`)];
        if (!stopped) this.store.setState({ texts: rules.texts, findings, hasErrors: true });
        await this.revive().catch(() => undefined);
      }
      clearTimeout(slow);
    }
    this.running = false;
    this.store.setState({ progress: stopped ? "stopped" : "done" });
  }

  private async check(rules: Rules): Promise<void> {
    const report = await this.link.call((engine) => engine.check(rules), TIME_LIMIT);
    const missing = report.missing.filter((path) => !path.startsWith("@"));
    const unreadable = await this.load(missing);
    if (report.title === null && missing.some((path) => this.project.state.files.has(path))) this.again = true;
    else this.publish(rules, { ...report, missing, findings: [...report.findings, ...unreadable] });
  }

  /** Brings in used files from the game's folder. Gives the reasons for those that are there and can't be read. */
  private async load(paths: readonly string[]): Promise<Finding[]> {
    const { folder } = this.project.state;
    if (!folder) return [];
    const reads = await Promise.all(paths.map(async (path) => ({ path, read: await host.read(folder.id, path) })));
    const faults: Finding[] = [];
    for (const { path, read } of reads) {
      if (!read.ok) faults.push(plainError(`\`${path}\` can't be read. ${read.reason}`));
      else if (read.value && !this.project.state.files.has(path)) this.project.put(storedFile(path, read.value));
    }
    return faults;
  }

  private publish(rules: Rules, { findings, used, missing, title }: Report): void {
    const { good, revision } = this.store.getState();
    const changed = good?.entry !== rules.entry || used.some((path) => good.texts.get(path) !== rules.texts.get(path));
    this.store.setState({
      texts: rules.texts,
      findings,
      used,
      missing,
      hasErrors: title === null,
      ...(title !== null && changed && { title, good: rules, revision: revision + 1 }),
    });
  }
}

function plainError(message: string): Finding {
  return { severity: "error", message, hint: null, at: null, related: [], fix: null };
}
