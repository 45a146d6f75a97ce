/** `npm run bench -- [NAME…]`. Each benchmark gets a process of its own, so that none warms up or slows down another. */
import { spawnSync } from "node:child_process";
import { availableParallelism, cpus, loadavg } from "node:os";
import { basename } from "node:path";
import { Argument, Command } from "commander";
import { reasonOf, shippedGames } from "../cli/files";
import { names } from "../cli/options";
import { aligned } from "../cli/terminal";
import type { Benchmark, Options } from "./benchmark";

const benchmarks = new Map(
  Object.entries(import.meta.glob<Benchmark>("./benchmarks/*.ts")).map(([path, load]) => [basename(path, ".ts"), load]),
);

const program = new Command("npm run bench --")
  .addArgument(new Argument("[names...]", "which benchmarks to run (default: all)").choices([...benchmarks.keys()]))
  .option("--seconds <n>", "about how long each measurement runs", Number, 1)
  .option("--games <a,b>", "which shipped games to measure (default: all)", names)
  .parse();
const options: Options = { games: shippedGames(), ...program.opts<{ seconds: number }>() };
const only = program.args.length === 1 && benchmarks.get(program.args[0] ?? "");

if (only) await runHere(await only());
else runEach(program.args.length > 0 ? program.args : [...benchmarks.keys()]);

async function runHere({ title, rows }: Benchmark): Promise<void> {
  const table: (readonly string[])[] = [];
  console.log(`\n${title}`);
  try {
    for await (const row of rows(options)) table.push(row);
  } catch (error) {
    console.error(`error: ${reasonOf(error)}`);
    process.exitCode = 1;
  }
  const isFigure = (cell: string | undefined): boolean => /^[\d.,]+[×%]?$/.test(cell ?? "");
  const align = table[0]?.map((_, column) => (table.some((row) => isFigure(row[column])) ? "r" : "l"));
  console.log(aligned(table, align?.join("") ?? "").join("\n"));
}

function runEach(chosen: readonly string[]): void {
  const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}`;
  console.log(`Node ${process.versions.node}, ${machine}, load ${loadavg()[0]?.toFixed(1)}`);
  const flags = ["--seconds", `${options.seconds}`, "--games", options.games.join()];
  for (const name of chosen) {
    const { status } = spawnSync(process.execPath, [process.argv[1] ?? "", name, ...flags], { stdio: "inherit" });
    if (status !== 0) process.exitCode = 1;
  }
}
