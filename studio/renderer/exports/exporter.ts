import { zipSync } from "fflate";
import { createStore, type StoreApi } from "zustand";
import type { Fault, TableResult } from "../../../table/engine/index";
import { fileStem } from "../../../ui/words";
import type { ExportName } from "../../host/exports";
import { reasonFor } from "../../host/files";
import type { Documents, Order, StyledRulebook } from "../../worker/documents";
import DocumentsWorker from "../../worker/documents.worker?worker";
import { JobWorker } from "../analysis/job-worker";
import { Stopped } from "../analysis/worker-link";
import { loadKit } from "./kit";
import { saveExport, savePdf } from "./save";

const TIME_LIMIT = 120_000;

export interface ExporterState {
  /** Whether a rulebook has the exact wording at its back, in the Rulebook view and in an export. */
  readonly wording: boolean;
  /** What the Rulebook view shows. */
  readonly reading: "rulebook" | "handout";
  /** The export whose dialog is open. */
  readonly asking: ExportName | null;
}

/** Makes rulebooks and exports. Each of the two has a worker, whose work a newer order replaces. */
export class Exporter {
  readonly store: StoreApi<ExporterState> = createStore<ExporterState>(() => ({
    wording: true,
    reading: "rulebook",
    asking: null,
  }));
  private readonly forReading = new JobWorker<Documents>(() => new DocumentsWorker(), TIME_LIMIT);
  private readonly forFiles = new JobWorker<Documents>(() => new DocumentsWorker(), TIME_LIMIT);

  /** Writes the rulebook for the view. It gives null if it was stopped, or replaced by a newer order. */
  rulebook(order: Order, name: ExporterState["reading"]): Promise<TableResult<StyledRulebook> | null> {
    return made(this.forReading.run<TableResult<StyledRulebook>>((documents) => documents.rulebook(order, name)));
  }

  /** Makes an export and saves it. It gives the faults that stood in the way, if any. Several files travel as one zip. */
  async save(order: Order, name: ExportName, title: string, asPdf: boolean): Promise<readonly Fault[]> {
    const stem = fileStem(title);
    const outcome = await made(
      this.forFiles.run(async (documents) => documents.files({ ...order, stem, kit: await loadKit() }, name)),
    );
    if (!outcome?.ok) return outcome?.faults ?? [];
    const files = outcome.value;
    const [first, second] = files;
    if (second) {
      const zip = zipSync(Object.fromEntries(files.map(({ name, text }) => [name, new TextEncoder().encode(text)])));
      await saveExport(`${stem}-${name}.zip`, new Uint8Array(zip));
    } else if (first && asPdf) await savePdf(first.name.replace(/\.html$/, ".pdf"), first.text);
    else if (first) await saveExport(first.name, first.text);
    return [];
  }

  cancelExport(): void {
    this.forFiles.cancel();
    this.store.setState({ asking: null });
  }

  dispose(): void {
    this.forReading.dispose();
    this.forFiles.dispose();
  }
}

/** Turns a worker's failure into a fault, and a job that was stopped or replaced into null. */
function made<T>(making: Promise<TableResult<T>>): Promise<TableResult<T> | null> {
  return making.catch((error: unknown): TableResult<T> | null =>
    error instanceof Stopped
      ? null
      : { ok: false, faults: [{ message: `It couldn't be made. ${reasonFor(error)}`, hint: null, places: [] }] },
  );
}
