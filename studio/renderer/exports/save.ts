import { createStore, type StoreApi } from "zustand";
import type { Bytes, HostResult } from "../../host/host";
import { host } from "../host/index";
import { tell } from "../shell/questions";

const NOTE_MILLISECONDS = 6000;

/** The name of the file that has just been exported, which the header shows for a moment. */
export const justExported: StoreApi<{ readonly name: string | null }> = createStore<{ name: string | null }>(() => ({
  name: null,
}));

let forgetting: ReturnType<typeof setTimeout> | undefined;

/** Asks where to put a file, writes it, and says how that went. */
export async function saveExport(name: string, content: string | Bytes): Promise<void> {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  await report(name, await host.exportFile(name, bytes));
}

export async function savePdf(name: string, html: string): Promise<void> {
  await report(name, await host.exportPdf(name, html));
}

async function report(name: string, outcome: HostResult<string> | null): Promise<void> {
  if (!outcome) return;
  if (!outcome.ok) return tell(`${name} couldn't be written`, outcome.reason);
  justExported.setState({ name: outcome.value });
  clearTimeout(forgetting);
  forgetting = setTimeout(() => justExported.setState({ name: null }), NOTE_MILLISECONDS);
}
