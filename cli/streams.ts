import { fstatSync, writeFileSync } from "node:fs";
import { reasonOf } from "./files";

/** A way to write to standard output or error that ends the process, with exit 1, if the text can't all be written. */
export function writerTo(stream: typeof process.stdout | typeof process.stderr): (text: string) => void {
  function fail(error: unknown): never {
    // A reader such as `head` may leave before all is written.
    if (error instanceof Error && "code" in error && error.code === "EPIPE") process.exit();
    try {
      writeFileSync(process.stderr.fd, `error: The output can't be written: ${reasonOf(error)}.\n`);
    } finally {
      process.exit(1);
    }
  }
  stream.on("error", fail);
  if (!fstatSync(stream.fd).isFile()) return (text) => void stream.write(text);
  // Node's own stream for a file overlooks a short write, which is how a disk fills up.
  return (text) => {
    try {
      writeFileSync(stream.fd, text);
    } catch (error) {
      fail(error);
    }
  };
}
