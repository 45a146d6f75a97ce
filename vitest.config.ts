import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["{language,compiler,runtime,studio,rulesets,docs}/**/*.test.{ts,tsx}"], testTimeout: 60_000 },
});
