import { expect, test } from "vitest";
import { must, setup, tableOn } from "../../engine/testing/table";
import { groupPieces } from "./grouping";

function cards(pieces) {
  const { api } = tableOn(`game "Gear"
players Ann, Bob
kind Hero { name: Text; owner: Player; life = 3; speed = 1; pack: [Coin] = [] }
kind Item { name: Text; holder: Hero? }
kind Coin { name: Text }
kind Foe { name: Text; life = 1; target: Hero? }
state ada = spawn Hero(name: "Ada", owner: Ann)
setup { ${pieces} }
flow { wait() }
turn wait by Ann
action rest during wait { }`);
  return groupPieces(must(api.start(setup())).view.pieces).map((group) =>
    group.cards.map(({ piece, held }) => [piece, ...held].map(({ label }) => label).join("+")),
  );
}

test("groups by kind and owner", () => {
  const heroes = `spawn Hero(name: "Bo", owner: Bob); spawn Hero(name: "Cy", owner: Ann)`;
  expect(cards(heroes)).toEqual([["Ada", "Cy"], ["Bo"]]);
});

test("pieces that are called after another stand together", () => {
  const crew = ["Ada's cook", "Bo", "Bo's cook", "Ada's page"].map((name) => `spawn Hero(name: "${name}", owner: Ann)`);
  expect(cards(crew.join("; "))).toEqual([["Ada", "Bo"], ["Ada's cook", "Ada's page"], ["Bo's cook"]]);
});

test("gear stands on its holder's card, whichever points at the other", () => {
  const gear = `spawn Item(name: "Axe", holder: ada); spawn Item(name: "Rope"); ada.pack += spawn Coin(name: "Penny")`;
  expect(cards(gear)).toEqual([["Ada+Axe+Penny"], ["Rope"]]);
});

test("a foe is not its target's gear", () => {
  expect(cards(`spawn Foe(name: "Rat", target: ada)`)).toEqual([["Ada"], ["Rat"]]);
});
