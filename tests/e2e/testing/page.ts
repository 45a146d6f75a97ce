import type { Page } from "playwright-core";
import { expect } from "vitest";
import { seriousFaults } from "./axe";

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

/** A click counts only for the frame that it was made on, and each check of the rules draws a new one. */
function strideIfStillAsked(player: string) {
  if (!document.querySelector(".ask-head")?.textContent?.includes(player)) return false;
  const buttons = [...document.querySelectorAll<HTMLElement>(".table-pane button")];
  const button = buttons.find(({ textContent }) => /^stride/i.test(textContent));
  button?.click();
  return button !== undefined;
}

/** What a designer does in the studio's page, in Electron or in a browser. */
export function designerAt(page: Page) {
  page.setDefaultTimeout(45_000);
  const button = (name: string | RegExp) => page.getByRole("button", { name, exact: true });
  const editorText = async () => (await page.locator(".view-lines").innerText()).replaceAll("\u00a0", " ");
  const table = page.getByRole("region", { name: "Table" });
  const toMove = (player: string) => table.locator(".ask-head", { hasText: player }).waitFor();
  async function stride(...players: string[]) {
    for (const player of players) {
      await toMove(player);
      await table.getByRole("button", { name: /^stride/i }).click();
      await expect.poll(() => page.evaluate(strideIfStillAsked, player), { interval: 200 }).toBe(false);
    }
  }
  return {
    page,
    toMove,
    stride,
    sees: (text: string | RegExp) => page.getByText(text).filter({ visible: true }).first().waitFor(),
    /** Drags a file in from the desktop. */
    async drop(path: string) {
      const session = await page.context().newCDPSession(page);
      const data = { items: [], files: [path], dragOperationsMask: 1 };
      for (const type of ["dragEnter", "dragOver", "drop"] as const)
        await session.send("Input.dispatchDragEvent", { type, x: 500, y: 200, data });
    },
    audit: (within?: string) => seriousFaults(page, within),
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
      await button("Start game").click();
      await stride(...Array.from({ length: moves }, (_, move) => (move % 2 === 0 ? "Ann" : "Bob")));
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
