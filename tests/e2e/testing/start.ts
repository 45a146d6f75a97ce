import { spawn } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { ROOT } from "./machine";

/** Runs what `npm start` runs, until it prints an address. */
export async function startServing(args: string[], env: Record<string, string> = {}) {
  const child = spawn(process.execPath, [join(ROOT, "dist/main/start.js"), ...args], {
    env: { ...process.env, ...env },
  });
  onTestFinished(() => void child.kill());
  let output = "";
  child.stdout.on("data", (chunk) => {
    output += chunk;
  });
  await expect.poll(() => output).toMatch(/http:\/\/127\.0\.0\.1:\d+\/.*\n/);
  return { lines: output.trim().split("\n"), address: /http:\S+/.exec(output)?.[0] ?? "" };
}
