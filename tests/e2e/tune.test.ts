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
});
