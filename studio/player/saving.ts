import { offer } from "../renderer/host/transfers";
import { fileStem } from "../renderer/words";

export function download(title: string, ending: string, text: string): void {
  offer(`${fileStem(title)}.${ending}`, new TextEncoder().encode(text));
}
