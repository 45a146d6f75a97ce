/** Files that are turned away unread. */
import { LIMITS } from "../../runtime/limits";
import { grouped } from "../../runtime/values/words";
import { isSheetPath } from "./paths";

/** `room` is what the game's other files have left of the limit. */
export function faultOfText(path: string, text: string, room: number): { message: string; hint: string } | null {
  if (text.startsWith("PK\u0003\u0004") || text.startsWith("{\\rtf") || text.includes("\0")) {
    return {
      message: `\`${path}\` is not plain text.`,
      hint: isSheetPath(path)
        ? "A new ending doesn't convert a workbook. Give it back its `.xlsx` or `.ods`, or save it as CSV."
        : "Save it as plain text, not as a document.",
    };
  }
  if (text.length > LIMITS.fileLength) {
    const message = `\`${path}\` has more than ${grouped(LIMITS.fileLength)} letters.`;
    return { message, hint: "Split it into several files." };
  }
  if (text.length > room) {
    const message = `With \`${path}\`, this game has more than ${grouped(LIMITS.totalLength)} letters.`;
    return { message, hint: "Use fewer files at a time." };
  }
  return null;
}
