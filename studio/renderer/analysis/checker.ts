/**
 * Keeps the errors, and the table's rules, up with the editor.
 *
 * A pause in typing gives the compiler's errors at once. Then the table gets the rules, if the likeliest choices of
 * house rules link. After a longer pause, every choice is tried.
 *
 * Invariant: findings are never replaced by those of an older text.
 */

import type { Remote } from "comlink";
import { createStore, type StoreApi } from "zustand";
import type { HouseRuleDraft } from "../../../compiler/index";
import { isArtPath, isShippedPath, workbookAround } from "../../../compiler/index";
import type { GameChoice, TableApi } from "../../../table/engine/index";
import { reasonFor } from "../../host/files";
import type { Displaced } from "../../worker/clashes";
import type { Engine } from "../../worker/engine";
import EngineWorker from "../../worker/engine.worker?worker";
import { type Finding, hasError, type Report, type Texts } from "../../worker/findings";
import type { DraftOrder } from "../../worker/house-rule";
import type { GameFiles, Rules } from "../../worker/rules";
import { host } from "../host/index";
import { type Project, storedFile, textsOf } from "../project/project";
import { Auditor } from "./auditor";
import { LanguageClient, type Loaded } from "./language-client";
import { Stopped, WorkerLink } from "./worker-link";

const TYPING_PAUSE = 50;
const TIME_LIMIT = 60_000;
/** A check that has run this long can be stopped, and is given up for a newer edit. */
const PATIENCE = 3000;

export interface CheckState {
  /** The texts that the findings are about, or null before the first check. */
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
  readonly language: LanguageClient;
  private readonly project: Project;
  private readonly unsubscribe: () => void;
  private link: WorkerLink<Engine> = this.connect();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private running = false;
  private checksNewRules = false;
  private again = false;
  private readonly auditor = new Auditor();
  /** The last thorough check found errors that the compiler didn't, so the next can't wait. */
  private hadLateErrors = false;
  private newest: Loaded | null = null;
  private disposed = false;

  constructor(project: Project, stopped: boolean = false) {
    this.project = project;
    this.language = new LanguageClient(project, () => this.disposed || this.store.getState().progress === "stopped");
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
    this.auditor.cancel();
    this.timer = setTimeout(() => void this.run(), TYPING_PAUSE);
  }

  /** Ends whatever the worker is doing, for the editor or for the table. */
  stop(): void {
    clearTimeout(this.timer);
    this.again = false;
    this.language.interrupt();
    this.auditor.stop();
    this.link.end();
    if (!this.running) void this.revive().catch(() => undefined);
  }

  async draftHouseRule(order: DraftOrder): Promise<HouseRuleDraft> {
    await this.revive();
    return this.link.call<HouseRuleDraft>((engine) => engine.draftHouseRule(order), TIME_LIMIT);
  }

  /** The ticked house rules that clash with one that was ticked later, under the last good rules. */
  displaced(choice: GameChoice): Promise<readonly Displaced[]> {
    return this.link.call<Displaced[]>((engine) => engine.displaced(choice), TIME_LIMIT).catch(() => []);
  }

  dispose(): void {
    this.disposed = true;
    clearTimeout(this.timer);
    this.unsubscribe();
    this.language.dispose();
    this.auditor.stop();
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
    if (good) await this.link.call((engine) => engine.check(good, false), TIME_LIMIT);
    this.store.setState({ table: this.link.remote.table });
  }

  private async run(): Promise<void> {
    this.again = true;
    if (this.running) {
      if (this.store.getState().progress === "slow" && this.checksNewRules) this.link.end();
      void this.compile().catch(() => undefined);
      return;
    }
    this.running = true;
    let stopped = false;
    while (this.again && !this.disposed) {
      this.again = false;
      this.store.setState({ progress: "checking" });
      const slow = setTimeout(() => this.store.setState({ progress: "slow" }), PATIENCE);
      try {
        stopped = false;
        await this.revive();
        this.checksNewRules = true;
        await this.check().finally(() => {
          this.checksNewRules = false;
        });
      } catch (error) {
        stopped = error instanceof Stopped;
        const findings = [plainError(`The rules couldn't be checked. ${reasonFor(error)}`)];
        if (!stopped) this.store.setState({ texts: textsOf(this.project.state), findings, hasErrors: true });
        await this.revive().catch(() => undefined);
      }
      clearTimeout(slow);
    }
    this.running = false;
    this.store.setState({ progress: stopped ? "stopped" : "done" });
  }

  /** Shows the compiler's findings without waiting for the table's worker, which may be busy. */
  private async compile(): Promise<Loaded> {
    const loaded = await this.language.load();
    const { rules, report } = loaded;
    const isWhole = report.sought.every(isShippedPath);
    if (loaded !== this.newest && isWhole && (report.title === null || !this.hadLateErrors))
      this.publish(rules, { ...report, missing: [] });
    this.newest = loaded;
    return loaded;
  }

  private async check(): Promise<void> {
    const loaded = await this.compile();
    const { report } = loaded;
    if (report.title !== null) {
      // Rules compile without their pictures, so those are fetched before the looks are checked.
      const pictures = report.sought.filter((path) => isArtPath(path) && !isShippedPath(path));
      const unreadable = await this.load(pictures);
      if (!pictures.some((path) => this.project.state.files.has(path))) return this.linkRules(loaded, unreadable);
      this.again = true;
      return;
    }
    await this.link.call((engine) => engine.wait(), TIME_LIMIT);
    this.project.putPacked(report.packed);
    const missing = report.missing.filter((path) => !isShippedPath(path));
    const sought = report.sought.filter((path) => !isShippedPath(path));
    const unreadable = await this.load(sought);
    if (sought.some((path) => this.project.state.files.has(path))) this.again = true;
    else if (loaded === this.newest)
      this.publish(loaded.rules, { ...report, missing, findings: [...report.findings, ...unreadable] });
  }

  /** Takes files that compiled on to the table, unless linking finds an error. */
  private async linkRules(loaded: Loaded, unreadable: readonly Finding[]): Promise<void> {
    const built = await this.language.build(loaded);
    if (!built) {
      this.again = true;
      return;
    }
    const { warnings, ...made } = built;
    const rules: Rules = { ...loaded.rules, ...made };
    const { report } = loaded;
    const show = (late: readonly Finding[]): void => {
      if (loaded !== this.newest) return;
      this.hadLateErrors = hasError(late);
      const findings = [...report.findings, ...warnings, ...unreadable, ...late];
      this.publish(rules, {
        ...report,
        findings,
        missing: report.missing.filter(isArtPath),
        title: this.hadLateErrors ? null : report.title,
      });
    };
    const thorough = this.hadLateErrors;
    const late = await this.link.call<Finding[]>((engine) => engine.check(rules, thorough), TIME_LIMIT);
    if (!hasError(late)) this.adopt(rules, report);
    show(late);
    this.project.putPacked(report.packed);
    if (!hasError(late) && !thorough && !this.disposed && this.language.isCurrent(loaded))
      this.auditor.soon(rules, show);
  }

  /** Brings in used files from the game's folder. Gives the reasons for those that are there and can't be read. */
  private async load(paths: readonly string[]): Promise<Finding[]> {
    const { folder } = this.project.state;
    if (!folder) return [];
    const reads = await Promise.all(paths.map(async (path) => ({ path, read: await host.read(folder.id, path) })));
    const faults: Finding[] = [];
    for (const { path, read } of reads) {
      // In a copy of a bundle, a workbook is a folder of its tabs.
      if ([...this.project.state.files.keys()].some((each) => workbookAround(each) === path) && !read.ok) continue;
      if (!read.ok) faults.push(plainError(`\`${path}\` can't be read. ${read.reason}`));
      else if (read.value && !this.project.state.files.has(path)) this.project.put(storedFile(path, read.value));
    }
    return faults;
  }

  private adopt(rules: Rules, { used, title }: Report): void {
    const { good, revision } = this.store.getState();
    const changed = good?.entry !== rules.entry || used.some((path) => good.texts.get(path) !== rules.texts.get(path));
    if (title !== null && changed) this.store.setState({ title, good: rules, revision: revision + 1 });
  }

  private publish({ texts }: GameFiles, { findings, used, missing, title }: Report): void {
    this.store.setState({ texts, findings, used, missing, hasErrors: title === null });
  }
}

function plainError(message: string): Finding {
  return { severity: "error", message, hint: null, at: null, related: [] };
}
