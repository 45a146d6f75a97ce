import { execSync } from "node:child_process";
import { chromiumPath, firefoxPath, ROOT, whyNoElectron } from "./machine";

/** Builds everything, so that the tests never drive an old one, and says at the end what was skipped. */
export default function setup() {
  if (whyNoElectron && process.env.RULEWRIGHT_REQUIRE_ELECTRON) {
    throw new Error(`The Electron tests must run here, but ${whyNoElectron}.`);
  }
  execSync("npm run -s build", { cwd: ROOT, env: { ...process.env, NODE_ENV: "production" }, stdio: "inherit" });
  return () => {
    if (whyNoElectron) console.log(`The Electron tests were SKIPPED: ${whyNoElectron}. See docs/studio.md.`);
    if (!chromiumPath) console.log("The browser tests were SKIPPED: there is no chromium on the PATH.");
    if (!firefoxPath) console.log("The Firefox tests were SKIPPED: there is no firefox-esr on the PATH.");
  };
}
