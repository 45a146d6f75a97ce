import { expect, test } from "vitest";
import { USUAL_CHOICE } from "../../../table/ui/start/switching";
import { NewHouses } from "./new-houses";

/** A step is the opened file's house rules after an edit, or the name of one to untick. */
function tickedAfter({ isGame = true, builtWith = undefined }, ...steps) {
  const newHouses = new NewHouses(builtWith !== undefined);
  let choice = { ...USUAL_CHOICE, houses: builtWith ?? [] };
  for (const step of steps) {
    if (typeof step === "string") choice = { ...choice, houses: choice.houses.filter((name) => name !== step) };
    else choice = newHouses.ticked(choice, { entry: "a.rules", ownHouses: step, isGame });
  }
  return choice.houses;
}

test("a game's own house rules start off, and one that is written starts on", () => {
  expect(tickedAfter({}, ["Old"], ["Old"])).toEqual([]);
  expect(tickedAfter({}, ["Old"], ["Old", "New"])).toEqual(["New"]);
});

test("those of a file of house rules start on, and one that was unticked stays off through cut and paste", () => {
  expect(tickedAfter({ isGame: false }, ["A", "B"], "A", [], ["A", "B"])).toEqual(["B"]);
});

test("a house rule keeps its tick under a new name, and under its old one again", () => {
  expect(tickedAfter({}, ["Old"], ["Old", "New"], ["Older", "Newer"])).toEqual(["Newer"]);
  expect(tickedAfter({}, [], ["New"], ["Newer"], ["New"])).toEqual(["New"]);
});

test("a bundle starts with the house rules that it was built with, and no others", () => {
  expect(tickedAfter({ isGame: false, builtWith: ["B"] }, ["A", "B"])).toEqual(["B"]);
});
