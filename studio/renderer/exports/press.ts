import { zipSync } from "fflate";
import { createStore, type StoreApi } from "zustand";
import type { ExportName } from "../../host/exports";
import { reasonFor } from "../../host/files";
import { loadKit } from "../../player/kit";
import type { Choice } from "../../worker/choice";
import type { Documents, Order, StyledRulebook } from "../../worker/documents";
import DocumentsWorker from "../../worker/documents.worker?worker";
import type { Fault, Outcome } from "../../worker/table/index";
import { Stopped, WorkerLink } from "../analysis/worker-link";
import { USUAL_CHOICE } from "../choice/use-offer";
import { fileStem, saveExport, savePdf } from "./save";

const TIME_LIMIT = 120_000;

export interface PressState {
  /** The Rulebook view and every export share these two. */
  readonly choice: Choice;
  readonly wording: boolean;
  /** What the Rulebook view shows. */
  readonly reading: "rulebook" | "handout";
  /** The export whose dialog is open. */
  readonly asking: ExportName | null;
}

/** Makes rulebooks and exports. Each of the two has a worker, whose work a newer order replaces. */
export class Press {
  readonly store: StoreApi<PressState> = createStore<PressState>(() => ({
    choice: USUAL_CHOICE,
    wording: true,
    reading: "rulebook",
    asking: null,
  }));
  private readonly forReading = new Compositor();
  private readonly forFiles = new Compositor();

  /** Null if it was stopped or replaced. */
  rulebook(order: Order, name: PressState["reading"]): Promise<Outcome<StyledRulebook> | null> {
    return this.forReading.make((documents) => documents.rulebook(order, name));
  }

  /** Gives what stood in the way, if anything. Several files travel as one zip. */
  async save(order: Order, name: ExportName, title: string, asPdf: boolean): Promise<readonly Fault[]> {
    const stem = fileStem(title);
    const made = await this.forFiles.make(async (documents) =>
      documents.files({ ...order, stem, kit: await loadKit() }, name),
    );
    if (!made?.ok) return made?.faults ?? [];
    const files = made.value;
    const [first, second] = files;
    if (second) {
      const zip = zipSync(Object.fromEntries(files.map(({ name, text }) => [name, new TextEncoder().encode(text)])));
      await saveExport(`${stem}-${name}.zip`, new Uint8Array(zip));
    } else if (first && asPdf) await savePdf(first.name.replace(/\.html$/, ".pdf"), first.text);
    else if (first) await saveExport(first.name, first.text);
    return [];
  }

  cancelExport(): void {
    this.forFiles.stop();
    this.store.setState({ asking: null });
  }

  dispose(): void {
    this.forReading.stop();
    this.forFiles.stop();
  }
}

class Compositor {
  private link: WorkerLink<Documents> | null = null;
  private busy: WorkerLink<Documents> | null = null;

  async make<T>(
    request: (documents: WorkerLink<Documents>["remote"]) => Promise<Outcome<T>>,
  ): Promise<Outcome<T> | null> {
    this.busy?.end();
    const link = this.link && !this.link.ended ? this.link : new WorkerLink<Documents>(new DocumentsWorker());
    this.link = this.busy = link;
    try {
      return await link.call(request, TIME_LIMIT);
    } catch (error) {
      const message = `It couldn't be made. ${reasonFor(error)}`;
      return error instanceof Stopped ? null : { ok: false, faults: [{ message, hint: null, places: [] }] };
    } finally {
      if (this.busy === link) this.busy = null;
    }
  }

  stop(): void {
    this.link?.end();
  }
}
