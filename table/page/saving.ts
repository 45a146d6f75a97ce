import { download } from "../../ui/download";
import { fileStem } from "../../ui/words";

export function saveFile(title: string, ending: string, text: string): void {
  download(`${fileStem(title)}.${ending}`, new TextEncoder().encode(text));
}
