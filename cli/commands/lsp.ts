import { Writable } from "node:stream";
import type { Host } from "../terminal";

/** The process lasts until the editor ends it, or closes standard input. */
export async function lspCommand(host: Host): Promise<number> {
  // Loaded only now, so that the other commands start no slower.
  const { serve } = await import("../lsp/server");
  const output = new Writable({
    write(chunk: Buffer, _encoding, done): void {
      host.out(chunk.toString());
      done();
    },
  });
  serve(host.input(), output);
  return 0;
}
