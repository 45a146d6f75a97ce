/**
 * Takes what is typed in the Tune view to a house rule in the designer's file.
 *
 * Invariant: the file is the only record. Edits are tried one after another, each on the text as it is by then, and
 * one that would give the rules an error changes nothing. Guarded by tests/e2e/tune.test.ts.
 */
import type { Remote } from "comlink";
import { createStore, type StoreApi } from "zustand";
import { type Heading, summaryOf, type TunableGroup } from "../../../compiler/index";
import type { Fault, TableResult } from "../../../table/engine/index";
import { switched } from "../../../table/ui/start/switching";
import { reasonFor } from "../../host/files";
import type { Tuned, TuneOrder } from "../../worker/tuning";
import type { TuningWorker } from "../../worker/tuning.worker";
import StartTuning from "../../worker/tuning.worker?worker";
import type { Checker } from "../analysis/checker";
import { WorkerLink } from "../analysis/worker-link";
import type { Chooser } from "../choice/chooser";
import { type Project, textsOf } from "../project/project";
import { ownFileOf } from "../write/own-file";

const TIME_LIMIT = 60_000;

export interface TuneState {
  readonly groups: readonly TunableGroup[] | null;
  /** Why nothing can be listed. */
  readonly faults: readonly Fault[];
  /** Why the last edit was refused. */
  readonly refusal: string | null;
  /** The house rule that edits go into. The file may not have it yet. */
  readonly house: Heading;
  readonly undos: readonly Step[];
  readonly redos: readonly Step[];
}

interface Step {
  readonly before: string;
  readonly after: string;
}

function heading(number: number): Heading {
  return number === 1
    ? { name: "Tuning", title: "My tuning" }
    : { name: `Tuning${number}`, title: `My tuning ${number}` };
}

export class Tuner {
  readonly store: StoreApi<TuneState> = createStore<TuneState>(() => ({
    groups: null,
    faults: [],
    refusal: null,
    house: heading(1),
    undos: [],
    redos: [],
  }));
  private link: WorkerLink<TuningWorker> | null = null;
  private last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly project: Project,
    private readonly checker: Checker,
    private readonly chooser: Chooser,
  ) {}

  /** Lists the values of the last good rules. */
  async refresh(): Promise<void> {
    const [{ good }, { house }, choice] = [this.checker.store.getState(), this.store.getState(), this.chooser.current];
    if (!good) return;
    if (good.otherHouses.includes(house.name)) return this.startAnother(good.otherHouses);
    const listed = await this.ask<readonly TunableGroup[]>((worker) => worker.listTunables(good, choice, house.name));
    // A later edit has its own listing already.
    const isOvertaken = this.store.getState().groups && this.text !== good.texts.get(good.entry);
    if (isOvertaken && !this.checker.store.getState().hasErrors) return;
    this.store.setState(listed.ok ? { groups: listed.value, faults: [] } : { groups: null, faults: listed.faults });
  }

  writeInto(house: Heading): void {
    this.store.setState({ house, refusal: null });
  }

  startAnother(taken: readonly string[]): void {
    let number = 1;
    while (taken.includes(heading(number).name)) number += 1;
    this.writeInto(heading(number));
  }

  /** Says whether the edits were made. */
  apply(edits: TuneOrder["edits"]): Promise<boolean> {
    const made = this.last.then(() => this.write(edits));
    this.last = made;
    return made;
  }

  undo(): void {
    const { undos, redos } = this.store.getState();
    const step = undos.at(-1);
    if (step && this.replace(step.after, step.before))
      this.store.setState({ undos: undos.slice(0, -1), redos: [...redos, step] });
  }

  redo(): void {
    const { undos, redos } = this.store.getState();
    const step = redos.at(-1);
    if (step && this.replace(step.before, step.after))
      this.store.setState({ undos: [...undos, step], redos: redos.slice(0, -1) });
  }

  dispose(): void {
    this.link?.end();
  }

  private get text(): string | undefined {
    const { files, entry } = this.project.state;
    return files.get(entry)?.text;
  }

  private replace(from: string, to: string): boolean {
    const fits = this.text === from;
    if (fits) this.project.update(this.project.state.entry, { text: to });
    this.store.setState({ refusal: fits ? null : "The file has been edited since. Use Undo in the Write view." });
    return fits;
  }

  private async write(edits: TuneOrder["edits"]): Promise<boolean> {
    const before = this.project.state;
    const file = ownFileOf(before);
    if (!file) return false;
    const { house, undos } = this.store.getState();
    const texts = new Map([...textsOf(before), [file.path, file.text]]);
    const order = { entry: file.path, texts, choice: this.chooser.current, house, edits };
    const outcome = await this.ask<Tuned>((worker) => worker.tune(order));
    if (this.project.state.files !== before.files) return this.write(edits);
    if (!outcome.ok) {
      const [fault] = outcome.faults;
      this.store.setState({ refusal: `${fault?.message} ${fault?.hint ?? ""}` });
      return false;
    }
    const { text, groups } = outcome.value;
    this.store.setState({ groups, refusal: null });
    if (text === file.text) return true;
    this.store.setState({ undos: [...undos, { before: file.text, after: text }], redos: [] });
    this.project.put({ ...file, text });
    const { tabs } = before;
    this.project.store.setState({ entry: file.path, active: file.path, tabs: [...new Set([...tabs, file.path])] });
    if (summaryOf(text).houses.includes(house.name) && !this.chooser.current.houses.includes(house.name))
      this.chooser.choose(switched(this.chooser.current, { name: house.name, startsOn: false }, true));
    return true;
  }

  private async ask<T>(call: (worker: Remote<TuningWorker>) => Promise<TableResult<T>>): Promise<TableResult<T>> {
    if (this.link?.ended !== false) this.link = new WorkerLink<TuningWorker>(new StartTuning());
    return this.link
      .call(call, TIME_LIMIT)
      .catch((error: unknown) => ({ ok: false, faults: [{ message: reasonFor(error), hint: null, places: [] }] }));
  }
}
