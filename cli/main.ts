import { run } from "./program";
import { writerTo } from "./streams";
import { startThreads } from "./studies/pool";

// Setting the code, rather than exiting, lets a slow pipe take all of the output.
process.exitCode = await run(process.argv.slice(2), {
  folder: process.cwd(),
  input: () => process.stdin,
  out: writerTo(process.stdout),
  err: writerTo(process.stderr),
  interactive: process.stdout.isTTY === true,
  colour: process.stdout.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== "dumb",
  showsProgress: process.stderr.isTTY === true && process.env.TERM !== "dumb",
  startPool: startThreads,
  onInterrupt(listener) {
    process.once("SIGINT", listener);
    return () => process.off("SIGINT", listener);
  },
});
