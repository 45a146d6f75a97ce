/** Writes what the page exports to a place that the user picks. The page never learns the path. */
import { basename, extname } from "node:path";
import { app, BrowserWindow, dialog, session } from "electron";
import { writeWhole } from "../../files/write";
import { attempt } from "../host/files";
import type { Bytes, HostResult } from "../host/host";
import { SCHEME } from "./protocol";

const PRINTED_URL = `${SCHEME}://printed/`;
const PRINTED_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:";
const LETTER_COUNTRIES = ["US", "CA", "MX"];

export async function exportTo(
  window: BrowserWindow,
  suggested: string,
  make: () => Promise<Bytes>,
): Promise<HostResult<string> | null> {
  const extension = extname(suggested).slice(1);
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    defaultPath: suggested,
    filters: extension === "" ? [] : [{ name: extension.toUpperCase(), extensions: [extension] }],
    properties: ["createDirectory", "showOverwriteConfirmation"],
  });
  if (canceled) return null;
  return attempt(async () => {
    await writeWhole(filePath, await make());
    return basename(filePath);
  });
}

/** Prints in a window of its own, which runs no script and whose every request is answered here. */
export async function pdfOf(html: string): Promise<Bytes> {
  const printing = session.fromPartition("printing");
  printing.setSpellCheckerLanguages([]);
  printing.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  printing.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: url !== PRINTED_URL }));
  printing.protocol.handle(
    SCHEME,
    () =>
      new Response(html, {
        headers: { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": PRINTED_POLICY },
      }),
  );
  const window = new BrowserWindow({
    show: false,
    webPreferences: { session: printing, sandbox: true, javascript: false, spellcheck: false },
  });
  try {
    await window.loadURL(PRINTED_URL);
    const pdf = await window.webContents.printToPDF({
      pageSize: LETTER_COUNTRIES.includes(app.getLocaleCountryCode()) ? "Letter" : "A4",
      printBackground: true,
      generateTaggedPDF: true,
      generateDocumentOutline: true,
    });
    return new Uint8Array(pdf);
  } finally {
    window.destroy();
    printing.protocol.unhandle(SCHEME);
  }
}
