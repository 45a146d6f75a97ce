import type { Page } from "playwright-core";
import { expect } from "vitest";

/** Ann goes first and every step scores one, so she wins on her `goal`th step. */
export const RACE = `game "Race"
players Ann, Bob
setting goal = 3
extend kind Player { score = 0 }
flow { repeat { for p in Player { go(p) } } }
turn go(p: Player) by p once
action stride during go {
  me.score += 1
  if me.score >= goal { win(me) }
}
`;

/** What a designer does in the studio's page, in Electron or in a browser. */
export function designerAt(page: Page) {
  page.setDefaultTimeout(45_000);
  const button = (name: string | RegExp) => page.getByRole("button", { name, exact: true });
  const editorText = async () => (await page.locator(".view-lines").innerText()).replaceAll("\u00a0", " ");
  return {
    page,
    button,
    click: (name: string | RegExp) => button(name).click(),
    answer: (name: string) => page.getByRole("dialog").getByRole("button", { name, exact: true }).click(),
    asked: (title: string | RegExp) => page.getByRole("dialog", { name: title }).waitFor(),
    showResults: (name: string) => page.getByRole("tab", { name }).click(),
    seesInEditor: (text: string) => expect.poll(editorText).toContain(text),
    seesProblems: (count: number) => page.getByRole("tab", { name: `Problems ${count}`, exact: true }).waitFor(),
    seesState: (state: string) => expect.poll(() => page.locator(".app-header-state").innerText()).toBe(state),
    /** Plays RACE, which Ann must win with the last of these moves. */
    async playRace(moves: number) {
      const table = page.getByRole("region", { name: "Table" });
      await button("Start game").click();
      for (let move = 0; move < moves; move += 1) {
        await table.locator(".ask-head", { hasText: move % 2 === 0 ? "Ann" : "Bob" }).waitFor();
        await table.getByRole("button", { name: /^stride/i }).click();
      }
      await table.getByRole("status").filter({ hasText: "Ann won" }).waitFor();
    },
    async append(text: string) {
      await page.locator(".view-lines").click();
      await page.keyboard.press(process.platform === "darwin" ? "Meta+ArrowDown" : "Control+End");
      await page.keyboard.insertText(text);
    },
    /** Leaves the first match selected, so that typing replaces it. */
    async select(text: string) {
      await page.locator(".view-lines").click();
      await page.keyboard.press(process.platform === "darwin" ? "Meta+ArrowUp" : "Control+Home");
      await page.keyboard.press("ControlOrMeta+f");
      await page.getByRole("textbox", { name: "Find" }).fill(text);
      await page.locator(".matchesCount", { hasText: /1 of/ }).waitFor();
      await page.keyboard.press("Escape");
    },
  };
}
