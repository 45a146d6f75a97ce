import { offer } from "../renderer/host/transfers";

export function download(title: string, ending: string, text: string): void {
  const stem =
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "game";
  offer(`${stem}.${ending}`, new TextEncoder().encode(text));
}
