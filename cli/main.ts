import { run } from "./program";
import { startThreads } from "./studies/pool";

// A reader such as `head` may leave before all is written.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? undefined : 1));
}

// Unheard, a limit on file size would end the process in write-file-atomic's exit hook, with no message.
process.on("SIGXFSZ", () => {});

// Setting the code, rather than exiting, lets a slow pipe take all of the output.
process.exitCode = await run(process.argv.slice(2), {
  folder: process.cwd(),
  input: () => process.stdin,
  out: (text) => process.stdout.write(text),
  err: (text) => process.stderr.write(text),
  interactive: process.stdout.isTTY === true,
  colour: process.stdout.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== "dumb",
  showsProgress: process.stderr.isTTY === true && process.env.TERM !== "dumb",
  startPool: startThreads,
  onInterrupt(listener) {
    process.once("SIGINT", listener);
    return () => process.off("SIGINT", listener);
  },
});
