import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { launch } from "./testing/desktop";
import { folderWith } from "./testing/folder";
import { whyNoElectron } from "./testing/machine";

const RULES = `game "Bazaar"
players Ann
table Card {
  |        | cost: Int | picture: Text = "" |
  | Penny  | 0         | "art/penny.svg"    |
  /// Draw two cards.
  | Scribe | 3         |                    |
}
state supply: [Card: Int] = 8
pile played: Card
extend kind Player { pile hand: Card seen by owner = [Penny, Penny, Scribe] }
flow { shopping() }
turn shopping by Ann
action lay(card in me.hand) during shopping { put(card, from: me.hand, under: played) }
action buy(card in Card) during shopping { supply[card] -= 1 }
action trade(give in 1..3, take in 1..give) during shopping { }
look Card(card) { art: card.picture }
look trade(give, take) { log: "{me} trades {give} for {take}." }
`;

const svg = (inside: string) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">${inside}</svg>`;

describe.skipIf(whyNoElectron)("in Electron", () => {
  test("cards are clicked, dragged and enlarged, and their art follows its file and fetches nothing", async () => {
    const asked: string[] = [];
    const server = createServer((request, response) => response.end(`${asked.push(request.url)}`));
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    onTestFinished(() => void server.close());
    const here = `http://127.0.0.1:${server.address().port}`;
    const first = svg(`<script>fetch("${here}/script")</script><image href="${here}/image" width="9" height="9"/>`);
    const folder = folderWith({ "game.rules": RULES, "art/penny.svg": first });
    const me = await launch(join(folder, "game.rules"));
    const { page } = me;
    const zone = (name: string) => page.getByRole("list", { name, exact: true });
    const card = (name: string, label: string) => zone(name).getByRole("button", { name: label }).first();
    const drawn = async () => atob(/,([^#]*)/.exec(await page.locator(".card image").first().getAttribute("href"))[1]);
    await me.click("Start game");
    await expect.poll(drawn).toBe(first);

    // The same card means one action in the hand, and another in the market.
    await card("Ann’s hand", "Penny").click();
    await card("Played", "Penny").waitFor();
    await card("Supply", "Penny").click();
    await zone("Supply").getByText("7 left").waitFor();
    await card("Ann’s hand", "Scribe").hover();
    await page.getByRole("tooltip").getByText("Draw two cards.").waitFor();
    await card("Ann’s hand", "Scribe").dragTo(zone("Played"));
    await card("Played", "Scribe").waitFor();

    await me.click("Trade");
    const form = page.getByRole("form", { name: "Trade" });
    await form.getByLabel("Give").selectOption("3");
    await form.getByLabel("Take").selectOption("2");
    await form.getByRole("button").click();
    await me.sees("Ann trades 3 for 2.");
    expect(await me.audit(".table")).toEqual([]);

    const second = svg('<rect width="9" height="9" fill="gold"/>');
    writeFileSync(join(folder, "art/penny.svg"), second);
    await expect.poll(drawn).toBe(second);
    expect(asked).toEqual([]);
  });
});
