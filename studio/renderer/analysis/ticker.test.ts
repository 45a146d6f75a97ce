import { expect, test } from "vitest";
import { Ticker } from "./ticker";

function ticksAfter(...steps) {
  const ticker = new Ticker();
  for (const step of steps) {
    if (typeof step === "string") ticker.follow({ entry: "a.rules", texts: new Map([["a.rules", step]]) });
    else ticker.set(...step);
  }
  return Object.fromEntries(ticker.ticks);
}

const GAME = 'game "G"\nhouse Old { }\n';

test("a game's own house rules start off, and one that is written starts on", () => {
  expect(ticksAfter(GAME, GAME)).toEqual({});
  expect(ticksAfter(GAME, `${GAME}house New { }`)).toEqual({ New: true });
});

test("those of a file of house rules start on, and one that was unticked stays off through cut and paste", () => {
  const file = 'use "game.rules"\nhouse A { }\nhouse B { }';
  expect(ticksAfter(file, ["A", false], 'use "game.rules"', file)).toEqual({ A: false, B: true });
});

test("a house rule keeps its tick under a new name", () => {
  const both = `${GAME}house New { }`;
  expect(ticksAfter(GAME, both, both.replace("Old", "Older").replace("New", "Newer"))).toMatchObject({
    Older: false,
    Newer: true,
  });
});

test("a bundle starts with the house rules that it was built with, and no others", () => {
  const ticker = new Ticker(["B"]);
  ticker.follow({ entry: "a.rules", texts: new Map([["a.rules", "house A { }\nhouse B { }"]]) });
  expect([...ticker.ticks]).toEqual([["B", true]]);
});
