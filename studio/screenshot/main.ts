/** Takes the README's picture in the real app. The rules in it are the README's own first sample. */
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { _electron, type Page } from "playwright-core";
import { findElectron, rootSwitches } from "../launch/electron";

const PICTURE = "docs/studio.png";
const SIZE = { width: 1500, height: 900 };
const PATIENCE = 180_000;
const SETTLING = 2000;
const WALKER = "[data-piece]:not([data-foreign]) .board-ring >> nth=1";

async function centreOf(page: Page, selector: string): Promise<[number, number]> {
  const box = await page.locator(selector).first().boundingBox();
  if (!box) throw new Error(`${selector} isn't on the table.`);
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** Walks a piece down the corridor, and aims at what it sees there. */
async function arrange(page: Page): Promise<void> {
  await page.emulateMedia({ colorScheme: "dark", reducedMotion: "reduce" });
  const table = page.getByRole("region", { name: "Table" });
  await table.getByRole("radio", { name: /drill/ }).click();
  await table.getByRole("radio", { name: /drill/, checked: true }).waitFor();
  await table.getByRole("checkbox", { name: "Dug in", checked: true }).waitFor();
  await table.getByRole("radiogroup").last().getByRole("radio", { name: "Random bot" }).click();
  await table.getByLabel("Seed").fill("1");
  await table.getByRole("button", { name: "Start game" }).click();
  await page.getByRole("tab", { name: /^Examples \d+( passed)?$/ }).waitFor();
  await page.getByRole("tab", { name: "Odds" }).click();

  await page.mouse.click(...(await centreOf(page, WALKER)));
  await page.locator(".board-eye").first().waitFor();
  await page.mouse.click(...(await centreOf(page, '[data-cell="(4, 4)"]')));
  await table.getByText("moves to").waitFor();
  await page.waitForTimeout(SETTLING);
  await page.mouse.click(...(await centreOf(page, WALKER)));
  await page.mouse.move(...(await centreOf(page, '[data-foreign][data-light="target"] .board-ring')));
  await table.getByRole("complementary", { name: "Odds" }).getByText("%").first().waitFor();
  await page.waitForTimeout(SETTLING);
}

const rules = /```rules.*\n([^`]*)```/.exec(readFileSync("README.md", "utf8"))?.[1];
if (rules === undefined) throw new Error("The README has no sample.");
const folder = mkdtempSync(join(tmpdir(), "rulewright-screenshot-"));
const file = join(folder, "dug-in.rules");
writeFileSync(file, rules);

const app = await _electron.launch({
  executablePath: findElectron() ?? undefined,
  args: [".", ...rootSwitches(), "--disable-gpu", `--user-data-dir=${join(folder, "profile")}`, file],
  timeout: PATIENCE,
});
try {
  const page = await app.firstWindow({ timeout: PATIENCE });
  page.setDefaultTimeout(PATIENCE);
  await app.evaluate(({ BrowserWindow }, { width, height }) => {
    BrowserWindow.getAllWindows()[0]?.setContentSize(width, height);
  }, SIZE);
  await arrange(page);
  await page.screenshot({ path: PICTURE });
} finally {
  const exited = once(app.process(), "exit");
  await app.evaluate(({ app }) => void setTimeout(() => app.exit()));
  await exited;
  rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
}
