import { applyEdits, summaryOf } from "../../../compiler/index";
import type { Bytes } from "../../host/host";
import { type Project, storedFile } from "../project/project";
import { addToOwnFile } from "./own-file";

/** A friend's file as text for the designer's own, which has the game already. Or why it can't be added. */
export function borrowed(
  file: string,
  bytes: Bytes,
  known: readonly string[],
): { readonly rules: string } | { readonly obstacle: string } {
  const { text } = storedFile(file, bytes);
  const { game, houses, uses } = summaryOf(text);
  if (game) return { obstacle: `${file} is a whole game. Open it from Home instead.` };
  if (houses.length === 0) return { obstacle: `${file} has no house rule in it.` };
  const taken = known.find((name) => houses.includes(name));
  if (taken) return { obstacle: `${file} has a house rule called ${taken}, and so has this game. Rename one of them.` };
  // Rule text above a `use` goes with it, or it would pass for that of the next declaration.
  const cuts = uses.map(({ at, doc }) => {
    const lines = text.slice(0, at.start).split("\n");
    const start = doc === null ? at.start : lines.slice(0, -1 - doc.split("\n").length).join("\n").length;
    return { at: { ...at, start }, text: "" };
  });
  return { rules: `// From ${file.replace(/\s/g, " ")}\n${applyEdits(text, cuts).trim()}` };
}

/** Gives the reason if it can't be added. */
export async function borrowInto(project: Project, file: File, known: readonly string[]): Promise<string | null> {
  const outcome = await file.arrayBuffer().then(
    (bytes) => borrowed(file.name, new Uint8Array(bytes), known),
    () => ({ obstacle: `${file.name} can’t be read.` }),
  );
  if ("obstacle" in outcome) return outcome.obstacle;
  addToOwnFile(project, outcome.rules);
  return null;
}
