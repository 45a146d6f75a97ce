import { expect, test } from "vitest";
import { COUNTING, must, setup, tableOn } from "./testing/table";

const CAMP = `game "Camp"
players Guide
die Red = [0, 3]
enum Tool { Axe }
kind Scout { owner: Player; tool: Tool; skill: Dice = d4 }
state purse = 1
flow { rest() }
turn rest by Guide
action earn during rest { purse += 4 }
scenario Day "Day" { }
scenario Night "Night" { players Guest }
house Saws "Saws" { extend enum Tool { Saw } }
`;
const textOf = ({ fields }, wanted) => fields.find(({ name }) => name === wanted).value.text;

function refereed(owner, tool) {
  const { api } = tableOn(CAMP);
  must(api.start(setup({ scenario: "Night", houses: ["Saws"] })));
  must(api.referee(true));
  const fields = Object.entries({ owner, tool }).map(([name, value]) => ({ name, value }));
  must(api.correct({ kind: "spawn", of: "Scout", fields }));
  return api;
}

test("what is kept brings the scenario and the house rules that it is written with, and a purse", () => {
  const api = refereed("Guest", "Saw");
  must(api.play({ kind: "action", action: "earn", keys: [] }));
  const next = tableOn(CAMP + must(api.keep(["Scout#1", "purse"], "Old hands"))).api;
  const offer = must(next.offer(setup({ houses: ["OldHands"] })));
  const { view } = must(next.start(offer.setup));
  expect([offer.scenario, view.pieces[0].owner, textOf(view.pieces[0], "tool")]).toEqual(["Night", "Guest", "Saw"]);
  expect(view.state[0].value.value).toBe(1 + 4);

  const elsewhere = must(next.offer(setup({ scenario: "Day", houses: ["OldHands"] })));
  expect(elsewhere.faults).toEqual([]);
  expect(elsewhere.houses.at(-1)).toMatchObject({ on: false, barred: expect.stringContaining("Night") });
});

test("a piece of the base game can be kept for any scenario", () => {
  expect(must(refereed("Guide", "Axe").keep(["Scout#1"], "Old hands"))).not.toContain("needs");
});

test("the referee types dice as a sheet shows them, and a saved game has them", () => {
  const api = refereed("Guide", "Axe");
  const correct = (value) => api.correct({ kind: "set", piece: "Scout#1", field: "skill", value });
  for (const dice of ["d8", "2d6 - 1", "d6 + 2 of Red + 3"]) {
    must(correct(dice));
    const { view } = must(tableOn(CAMP).api.resume(api.saved()));
    expect(textOf(view.pieces[0], "skill")).toBe(dice);
  }
  for (const text of ["", "7", "d0", "Blue", "99999999d6", "d6 +"])
    expect(correct(text).faults[0].message).toContain("can't be read as dice");
});

test("a purse that is empty is kept empty", () => {
  const rules = CAMP.replace("purse += 4", "purse -= 1");
  const { api } = tableOn(rules);
  must(api.start(setup()));
  must(api.play({ kind: "action", action: "earn", keys: [] }));
  const next = tableOn(rules + must(api.keep(["purse"], "Broke"))).api;
  expect(must(next.start(setup({ houses: ["Broke"] }))).view.state[0].value.value).toBe(0);
});

test("a note on a move that is replaced goes to the last move that stands, and says so", () => {
  const { api } = tableOn(COUNTING);
  const act = (action) => must(api.play({ kind: "action", action, keys: [] }));
  must(api.start(setup()));
  for (const action of ["one", "two"]) act(action);
  const notes = [
    { move: 1, text: "Meek" },
    { move: 2, text: "Bold" },
  ];
  must(api.setNotes(notes));
  expect(must(api.undo()).notes).toEqual(notes);
  expect(act("one").notes).toEqual([notes[0], { move: 1, text: "Bold", replaced: 2 }]);
});

test("an example made after a change of rules expects what is on the table, or is refused", () => {
  const { api, file } = tableOn(COUNTING);
  const act = (action) => must(api.play({ kind: "action", action, keys: [] }));
  must(api.start(setup()));
  for (const action of ["one", "one"]) act(action);
  file.text = COUNTING.replace("total += 1", "total += 3");
  must(api.changeRules());
  expect(api.asExample("Old", 1).faults[0].message).toContain("doesn't come to what is on the table");
  act("one");
  // Two moves added 1 each, and the last added 3.
  expect(must(api.asExample("New", 1))).toMatch(/total = 2\n.*play one\n {2}expect total == 5\n/s);
});
