import { inflateSync, strFromU8 } from "fflate";

/** A text that compiler/export/page.ts packed into this page. */
export function unpacked(id: "rules" | "icons"): string {
  const base64 = document.getElementById(id)?.textContent ?? "";
  return strFromU8(inflateSync(Uint8Array.from(atob(base64), (sign) => sign.charCodeAt(0))));
}
