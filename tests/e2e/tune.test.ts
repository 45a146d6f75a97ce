import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { launch } from "./testing/desktop";
import { folderWith } from "./testing/folder";
import { whyNoElectron } from "./testing/machine";

const DUEL = `game "Duel"
players Ann, Bob
extend kind Player { life = 6 }
table Weapon {
  |       | needs: Int | damage: Int |
  | Sling | 3          | 1           |
  | Lance | 5          | 2           |
}
flow { repeat { for p in Player { go(p) } } }
turn go(p: Player) by p once
action rest during go { }
action strike(weapon in Weapon, foe in Player where foe != me) during go {
  if roll(d6) >= weapon.needs { foe.life -= weapon.damage }
  if foe.life <= 0 { win(me) }
}
`;

describe.skipIf(whyNoElectron)("the Tune view", () => {
  test("typing, adding and pasting write one house rule, which the table follows and Undo takes back", async () => {
    const folder = folderWith({ "duel.rules": DUEL });
    const me = await launch(join(folder, "duel.rules"));
    const { page } = me;
    const cell = (name) => page.getByLabel(name, { exact: true });
    const type = async (name, text) => {
      await cell(name).fill(text);
      await page.keyboard.press("Enter");
    };
    await page.locator(".row-link-text").last().click();
    await me.asked("Change “Lance”");
    await me.answer("Cancel");

    await me.menu("tune");
    await type("Lance: damage", "two");
    await me.sees(/Nothing was changed.*two/);
    await me.seesState("Saved");
    await type("Lance: damage", "4");
    await me.button("Put Lance: damage back to 2").waitFor();
    await type("Life", "9");
    await me.sees("set Player.life = 9");
    await page.keyboard.press("ControlOrMeta+z");
    await expect.poll(() => cell("Life").inputValue()).toBe("6");

    await cell("New row of Weapon").evaluate((input) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", "Weapon\tDamage\tNeeds\r\nSure thing\t6\t1\r\n");
      input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    });
    await cell("Sure thing: damage").waitFor();
    expect(await me.audit()).toEqual([]);
    await me.menu("save");
    await me.seesState("Saved");
    expect(readFileSync(join(folder, "duel.rules"), "utf8")).toBe(`${DUEL}
house Tuning "My tuning" {
  set Weapon.Lance.damage = 4
  extend table Weapon {
    |           | needs | damage |
    | SureThing | 1     | 6      |
  }
}
`);

    await me.click("Play it");
    await page.getByRole("checkbox", { name: "My tuning", checked: true }).waitFor();
    await me.click("Start game");
    await me.click(/^Strike/);
    await me.button(/^Sure thing/).waitFor();
  });

  test("a house rule's effect stands beside it, in Tune and in the editor, and one click asks Balance", async () => {
    const me = await launch(join(folderWith({ "duel.rules": DUEL }), "duel.rules"));
    const { page } = me;
    await me.seesProblems(0);
    await me.menu("tune");
    await page.getByLabel("Lance: needs").fill("2");
    await page.keyboard.press("Enter");
    // A d6 shows 5 or more a third of the time, and 2 or more five times in six.
    await me.sees("33.3% → 83.3%");
    await me.sees(/It touches strike\./);
    expect(await me.audit()).toEqual([]);

    await me.click("Show it in my file");
    await page.getByText("Show its effect").click();
    const effect = page.locator(".inset").getByRole("region", { name: "Its effect" });
    await effect.getByText("33.3% → 83.3%").first().waitFor();
    await effect.getByRole("button", { name: "Who wins more?" }).click();
    await me.sees(/^With “My tuning”, against without/);
    await me.sees(/^[\d,]+ games each/);
  });

  test("from Home, a shipped weapon's damage is changed and its effect is seen", async () => {
    const me = await launch();
    const { page } = me;
    await page.getByRole("article", { name: "Coriolis" }).getByRole("button", { name: "Change its numbers" }).click();
    await page.getByLabel("Search the values").fill("torpedo damage");
    await page.getByLabel("Torpedo tube: damage").fill("5");
    await page.keyboard.press("Enter");
    await page
      .getByRole("region", { name: "Its effect" })
      .getByText(/: hull, now/)
      .first()
      .waitFor();
  });
});
