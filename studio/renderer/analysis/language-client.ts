/**
 * Keeps the language worker up with the editor.
 *
 * Invariant: one text is compiled at a time, and always the newest, so typing never builds up a queue.
 */
import type { Remote } from "comlink";
import type { Report } from "../../worker/findings";
import type { Built, Language } from "../../worker/language";
import LanguageWorker from "../../worker/language.worker?worker";
import type { GameFiles } from "../../worker/rules";
import { type Project, type ProjectState, textsOf } from "../project/project";
import { WorkerLink } from "./worker-link";

const TIME_LIMIT = 60_000;

export interface Loaded {
  readonly rules: GameFiles;
  readonly report: Report;
  readonly files: ProjectState["files"];
}

type Question<T> = (language: Remote<Language>) => Promise<T>;

export class LanguageClient {
  private link: WorkerLink<Language> | null = null;
  private loaded: Loaded | null = null;
  private loading: Promise<Loaded> | null = null;

  /** Nothing is compiled for a question while `isStopped`. */
  constructor(
    private readonly project: Project,
    private readonly isStopped: () => boolean,
  ) {}

  isCurrent(loaded: Loaded | null = this.loaded): boolean {
    const { entry, files } = this.project.state;
    return loaded?.files === files && loaded.rules.entry === entry;
  }

  /** Compiles the files as they are now, unless that is done. */
  async load(): Promise<Loaded> {
    while (this.loading) await this.loading;
    if (this.link?.ended !== false) {
      this.link = new WorkerLink<Language>(new LanguageWorker());
      this.loaded = null;
    }
    if (this.loaded && this.isCurrent()) return this.loaded;
    const { entry, files } = this.project.state;
    const rules: GameFiles = { entry, texts: textsOf(this.project.state) };
    this.loading = this.link
      .call((language) => language.load(rules), TIME_LIMIT)
      .then((report) => {
        this.loaded = { rules, report, files };
        return this.loaded;
      })
      .finally(() => {
        this.loading = null;
      });
    return this.loading;
  }

  /** The bundle of those files. It is null if they have errors, or if newer ones have taken their place. */
  async build(loaded: Loaded): Promise<Built | null> {
    if (loaded !== this.loaded || this.loading) return null;
    return (await this.link?.call((language) => language.build(), TIME_LIMIT)) ?? null;
  }

  /** Asks about the files as they are now. It gives null if there is no answer, or if they have changed meanwhile. */
  async ask<T>(question: Question<T>): Promise<T | null> {
    const loaded = this.isStopped() ? null : await this.load().catch(() => null);
    const answer = loaded && this.isCurrent(loaded) ? await this.askNow(question) : null;
    return this.isCurrent(loaded) ? answer : null;
  }

  /** Asks without waiting for the latest keystrokes to be compiled. */
  async askNow<T>(question: Question<T>): Promise<T | null> {
    return (await this.link?.call(question, TIME_LIMIT).catch(() => null)) ?? null;
  }

  /** Gives up a compilation that is under way. */
  interrupt(): void {
    if (this.loading) this.dispose();
  }

  dispose(): void {
    this.link?.end();
  }
}
