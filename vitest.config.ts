import { defineConfig } from "vitest/config";

const FOLDERS = "{language,compiler,runtime,scene,files,cli,ui,table,studio,tests,rulesets,templates,docs}";

/** These play the shipped games, push at limits, generate their cases or start processes. */
const SLOW = [
  "{rulesets,docs,tests/properties}/**/*.test.ts",
  "tests/programs/{bots,limits,playtests}.test.ts",
  "compiler/export/bundle.test.ts",
  "cli/{program,lsp/server}.test.ts",
  "**/{shipped,threads,*.slow}.test.ts",
];

// Loading the compiler again for each file would take longer than the tests do.
const UNIT = { isolate: false, maxWorkers: "100%", testTimeout: 120_000 };
const NOT_UNIT = ["tests/e2e/**", "**/node_modules/**", "dist/**"];

export default defineConfig({
  test: {
    projects: [
      { test: { ...UNIT, name: "quick", include: [`${FOLDERS}/**/*.test.{ts,tsx}`], exclude: [...NOT_UNIT, ...SLOW] } },
      { test: { ...UNIT, name: "slow", include: SLOW, exclude: NOT_UNIT } },
      {
        // These drive the built app, one window at a time, after the others have left the machine to them.
        test: {
          name: "app",
          include: ["tests/e2e/*.test.ts"],
          globalSetup: "tests/e2e/testing/setup.ts",
          sequence: { groupOrder: 1 },
          fileParallelism: false,
          testTimeout: 180_000,
          hookTimeout: 60_000,
          expect: { poll: { timeout: 45_000 } },
        },
      },
    ],
  },
});
