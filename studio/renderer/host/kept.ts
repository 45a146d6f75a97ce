/** What a browser keeps between visits. */
import { createStore, del, get, keys, set, type UseStore } from "idb-keyval";
import type { Shelf } from "../../host/host";
import type { Handle } from "./handles";

export interface KeptEntry {
  readonly text: string;
  readonly folder: Handle | null;
}

/** The format's version is in the names, so that a later release can keep its own beside them. */
const STORES: Readonly<Record<Shelf, UseStore>> = {
  desk: createStore("rulewright.desk.v1", "kept"),
  table: createStore("rulewright.table.v1", "kept"),
};

export async function putKept(shelf: Shelf, key: string, entry: KeptEntry | null): Promise<void> {
  await (entry ? set(key, entry, STORES[shelf]) : del(key, STORES[shelf]));
}

export async function getKept(shelf: Shelf, key: string): Promise<KeptEntry | null> {
  try {
    return (await get<KeptEntry>(key, STORES[shelf])) ?? null;
  } catch {
    return null;
  }
}

export async function keptKeys(shelf: Shelf): Promise<string[]> {
  try {
    return await keys<string>(STORES[shelf]);
  } catch {
    return [];
  }
}
