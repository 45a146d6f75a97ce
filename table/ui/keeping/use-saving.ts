import type { Frame } from "../../engine/index";
import { useTable } from "../state/context";
import { reportOf } from "./report";

interface Saving {
  savePlaytest(): void;
  saveReport(): void;
}

/** Gives null where the table has nowhere to save. */
export function useSaving(frame: Frame): Saving | null {
  const { session, save } = useTable();
  const { title } = frame.view;
  if (!save) return null;
  return {
    savePlaytest: () =>
      void session.query((api) => api.file()).then((text) => text !== null && save(title, "playtest", text)),
    saveReport: () => save(`${title} report`, "html", reportOf(frame)),
  };
}
