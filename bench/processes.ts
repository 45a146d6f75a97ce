/** Runs the built command and its peers as a user would, each in a fresh process. */

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { z } from "zod";
import { PACKAGE } from "../cli/paths/package";

const REPORT_MEMORY = `data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))`;

const SIMULATED = z.object({
  games: z.number(),
  errors: z.number(),
  wins: z.record(z.string(), z.number()),
  actions: z.record(z.string(), z.number()),
  seconds: z.number(),
});

export type Simulated = z.infer<typeof SIMULATED> & { readonly megabytes: number };

/** With `random` bots and one job, unless the flags say otherwise. */
export function simulated(file: string, games: number, flags: readonly string[] = []): Simulated {
  const command = [join(PACKAGE, "dist/cli/rulewright.js"), "simulate", file, "--json", "--games", `${games}`];
  const bots = flags.includes("--bots") ? [] : ["--bots", "random"];
  const { stdout, stderr } = spawnSync(
    process.execPath,
    ["--import", REPORT_MEMORY, ...command, ...bots, "--jobs", "1", ...flags],
    { cwd: PACKAGE, encoding: "utf8" },
  );
  const { data } = SIMULATED.safeParse(JSON.parse(stdout || "null"));
  if (!data) throw new Error(`simulate ${file} ${flags.join(" ")} failed:\n${stdout}${stderr}`);
  return { ...data, megabytes: Number(stderr.trim().split("\n").at(-1)) / 1024 };
}

/** A run with enough games to last about this long. */
export function simulatedFor(seconds: number, file: string, flags: readonly string[] = []): Simulated {
  for (let games = 3; ; ) {
    const run = simulated(file, games, flags);
    if (run.seconds >= seconds * 0.7) return run;
    games = Math.ceil(games * Math.min((seconds * 1.2) / run.seconds, 1000));
  }
}

export function gamesPerSecond({ games, seconds }: Simulated): number {
  return games / seconds;
}

const PEER = z.object({ game: z.string(), playoutsPerSec: z.number(), firstPlayerWinRate: z.number() });

/** What a script in `peers/` measured for each game, or null if a package that it needs isn't installed. */
export function peer(script: string, seconds: number): z.infer<typeof PEER>[] | null {
  const { status, stdout, stderr } = spawnSync(process.execPath, [join(PACKAGE, "bench/peers", script), `${seconds}`], {
    encoding: "utf8",
  });
  if (stderr.includes("MODULE_NOT_FOUND")) return null;
  if (status !== 0) throw new Error(`${script} failed:\n${stderr}`);
  return stdout
    .trim()
    .split("\n")
    .map((line) => PEER.parse(JSON.parse(line)));
}
