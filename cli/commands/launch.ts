import { spawn } from "node:child_process";
import { resolve } from "node:path";
import { shippedPath } from "../../compiler/sources/paths";
import { builtPart, openProject } from "../files";
import { type Session, WrongCall } from "../session";

/** Runs what `npm start` runs. `args` are the file, if any, and Electron's own switches. */
export async function studioCommand(
  { terminal }: Session,
  args: readonly string[],
  { browser }: { readonly browser?: boolean },
): Promise<number> {
  const { folder } = terminal.host;
  const [file, extra] = args.filter((each) => !each.startsWith("-"));
  if (extra !== undefined) throw new WrongCall("the studio opens one game. The files that it uses open with it.");
  const launcher = builtPart("main", "start.js");

  const passed = [...args.filter((each) => each.startsWith("-")), ...(browser ? ["--browser"] : [])];
  if (file !== undefined) {
    const isShipped = openProject(file, folder).entry === shippedPath(file);
    passed.push(isShipped ? `--game=${file}` : resolve(folder, file));
  }
  const child = spawn(process.execPath, [launcher, ...passed], { cwd: folder, stdio: "inherit" });
  const stop = (signal: NodeJS.Signals): void => void child.kill(signal);
  process.on("SIGINT", stop).on("SIGTERM", stop);
  const code = await new Promise<number | null>((done) => child.once("exit", done).once("error", () => done(1)));
  process.off("SIGINT", stop).off("SIGTERM", stop);
  return code ?? 0;
}
