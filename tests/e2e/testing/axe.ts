import AxeBuilder from "@axe-core/playwright";
import type { Page } from "playwright-core";

/** What axe finds that is serious, in both themes. */
export async function seriousFaults(page: Page, within = "body"): Promise<string[]> {
  const faults: string[] = [];
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    // Electron can't open the second page that axe usually works in.
    const axe = new AxeBuilder({ page })
      .setLegacyMode()
      .include(within)
      .options({ resultTypes: ["violations"] });
    const { violations } = await (colorScheme === "dark" ? axe.withRules("color-contrast") : axe).analyze();
    for (const { id, impact, nodes } of violations) {
      if (impact === "serious" || impact === "critical")
        faults.push(...nodes.slice(0, 3).map(({ html }) => `${colorScheme}: ${id}: ${html.slice(0, 200)}`));
    }
  }
  return faults;
}
