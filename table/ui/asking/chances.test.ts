import { expect, test } from "vitest";
import { must, setup, tableOn } from "../../engine/testing/table";
import { inPercent, worthShowing } from "./chances";

test("a chance is never rounded to a certainty", () => {
  const exact = [1 / 3, 0.001, 0.999, 1].map((chance) => inPercent(chance, false));
  expect([...exact, inPercent(0.5, true), inPercent(1, true)]).toEqual(["33%", "<1%", ">99%", "100%", "≈50%", ">99%"]);
});

test("the odds leave out what is certain, and what no sheet shows", () => {
  const { api } = tableOn(`game "G"
players Ann
kind Foe { life = 3; tally = 0 }
state shots = 0
state luck = 0
state foe = spawn Foe()
look Foe.tally { shown: false }
flow { go() }
turn go by Ann
action fire(target in Foe) during go { shots += 1; if roll(d6) > 4 { luck += 1; target.life -= 1; target.tally += 1 } }`);
  const { view } = must(api.start(setup()));
  expect(worthShowing(must(api.forecast("fire", ["Foe#1"])), view, "Foe#1")).toMatchObject([
    { field: "Life", outcomes: [{ text: "2", p: "1/3" }] },
    { field: "Luck" },
  ]);
});
