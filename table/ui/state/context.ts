import { createContext, use } from "react";
import { useStore } from "zustand";
import type { TableSession } from "./session";
import type { TableState } from "./state";

/** `text` is the file as it was when the place was found, if it may have been edited since. */
export type ShowSource = (path: string, start: number, end: number, text?: string) => void;
export type SaveFile = (title: string, ending: "playtest" | "html", text: string) => void;
/** Adds the house rules of a friend's file to the designer's own. It gives the reason if it can't. */
export type Borrow = (file: File, known: readonly string[]) => Promise<string | null>;

interface Surroundings {
  readonly session: TableSession;
  readonly showSource: ShowSource | undefined;
  readonly save: SaveFile | undefined;
  readonly write: ((rules: string) => void) | undefined;
  readonly borrow: Borrow | undefined;
}

export const TableContext = createContext<Surroundings | null>(null);

export function useTable(): Surroundings {
  const surroundings = use(TableContext);
  if (surroundings === null) throw new Error("This part belongs inside a <Table>.");
  return surroundings;
}

export function useTableState<T>(select: (state: TableState) => T): T {
  return useStore(useTable().session.store, select);
}
