/**
 * A game as one page to play on.
 *
 * Invariant: of the rules, only the escaped title stands in the page as text. The rest is packed, in base 64.
 * Guarded by tests/e2e/page.test.ts.
 */
import { deflateSync, strToU8 } from "fflate";
import type { Bundle, Selection } from "../../runtime/index";
import { type ExportedFile, type Kit, playable, tryStart } from "./files";
import { iconsNamedIn } from "./icons";
import { el, htmlOf } from "./rulebook/markup";

/** Where the kit's page takes the game. */
const GAP = "<!--game-->";

export function pageFiles(
  bundle: Bundle,
  selection: Selection,
  stem: string,
  kit: Pick<Kit, "page" | "icons">,
): ExportedFile[] {
  tryStart(bundle, selection);
  const game = [
    htmlOf(el("title", bundle.title)),
    packed("rules", playable(bundle, selection)),
    packed("icons", iconsNamedIn(bundle, kit.icons)),
  ];
  return [{ name: `${stem}.html`, text: kit.page.replace(GAP, () => game.join("\n")) }];
}

function packed(id: string, text: string): string {
  const bytes = deflateSync(strToU8(text), { level: 9 });
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `<script type="application/octet-stream" id="${id}">${base64}</script>`;
}
