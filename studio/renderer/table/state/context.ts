import { createContext, use } from "react";
import { useStore } from "zustand";
import type { TableSession, TableState } from "./session";

export type ShowSource = (path: string, start: number, end: number) => void;

interface Surroundings {
  readonly session: TableSession;
  readonly showSource: ShowSource;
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
