import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: "unit",
          include: ["{language,compiler,runtime,cli,ui,table,studio,tests,rulesets,templates,docs}/**/*.test.{ts,tsx}"],
          exclude: ["tests/e2e/**"],
          // Loading the compiler again for each file would take longer than the tests do.
          isolate: false,
          maxWorkers: "100%",
          testTimeout: 60_000,
        },
      },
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
