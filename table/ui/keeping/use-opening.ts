import { useTable } from "../state/context";

export function askForFile(accept: string, take: (file: File) => void): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept });
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    if (file) take(file);
  });
  input.click();
}

/** Gives the way to ask for a playtest file, and put its game on the table. */
export function useOpening(): () => void {
  const { session } = useTable();
  return () => askForFile(".playtest,.json", (file) => void session.openFile(() => file.text()));
}
