import { useTable } from "../state/context";

/** Gives the way to ask for a playtest file, and put its game on the table. */
export function useOpening(): () => void {
  const { session } = useTable();
  return () => {
    const input = Object.assign(document.createElement("input"), { type: "file", accept: ".playtest,.json" });
    input.addEventListener("change", () => {
      const file = input.files?.[0];
      if (file) void session.openFile(() => file.text());
    });
    input.click();
  };
}
