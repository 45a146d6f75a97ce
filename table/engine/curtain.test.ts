import { expect, test } from "vitest";
import { must, setup, tableOn } from "./testing/table";

const SPIES = `game "Spies"
players Ann, Bob
extend kind Player { secret code = 1; secret hand = [4, 5, 6]; life = 3 }
look Player.hand { cards: true }
kind Safe { owner: Player; secret gold = 0 }
state safes = [spawn Safe(owner: Bob), spawn Safe(owner: Bob)]
secret state deck = [7, 8]
flow { repeat { go(Ann); go(Bob) } }
turn go(side: Player) by side once
rule rolled(): Int { let first_try = roll(d6).total; return if confirm(Bob, "Again?") then roll(d6).total else first_try }
action bury during go { Bob.code = rolled() }
`;

function afterAnnDoes(body, more = "") {
  const { api } = tableOn(`${SPIES}action act during go { ${body} }\n${more}`);
  must(api.start(setup()));
  must(api.liftCurtain());
  return { api, frame: must(api.play({ kind: "action", action: "act", keys: [] })) };
}

const codes = ({ view }) => view.players.map(({ fields }) => fields[0].value.kind);

test.each([
  ["a choice", 'if confirm(Bob, "Duck?") { Bob.life -= 1 }', ""],
  ["a choice in a rule that elsewhere makes a secret", "Bob.life = rolled()", ""],
  ["a reaction", "dodge()", "turn dodge by Bob once optional\naction duck during dodge { me.life += 1 }"],
])("%s is put openly, with all secrets covered", (_, body, more) => {
  const { frame } = afterAnnDoes(body, more);
  expect(frame).toMatchObject({ curtain: null, deciding: "Bob" });
  expect(frame.view.waiting.kind).not.toBe("other");
  expect(codes(frame)).toEqual(["hidden", "hidden"]);
});

test.each([
  ["its answer becomes a secret", 'Bob.code = choose(Bob, "Code?", 1..3)'],
  ["a rule hands its answer up to a secret", "let code = rolled(); Bob.code = code"],
  ["it picks who gets a secret", 'let safe = choose(Bob, "Where?", safes); safe.gold = 9'],
  ["its options are a secret", 'Bob.life = choose(Bob, "Card?", Bob.hand)'],
  ["its options are nobody's secret", 'Bob.life = choose(Bob, "Card?", deck)'],
  [
    "another is to answer at the same time",
    'let b = choose(Bob, "Bid?", 1..3); Ann.life = b - choose(Ann, "Bid?", 1..3)',
  ],
])("a choice is behind the curtain if %s", (_, body) => {
  expect(afterAnnDoes(body).frame.curtain).toBe("Bob");
});

test("after an open question, a player's secrets come back only behind the curtain", () => {
  const { api, frame } = afterAnnDoes('if confirm(Bob, "Duck?") { Bob.life -= 1 }');
  expect(must(api.play({ kind: "pick", keys: [frame.view.waiting.options[0].key] })).curtain).toBe("Bob");
});

test("players who are all asked at once get a curtain, though the game has no secret field", () => {
  const { api } = tableOn(`game "Bids"
players Ann, Bob
flow { let bids = [choose(player, "Bid?", 1..3) for player in Player]; log "{bids}" }`);
  expect(must(api.start(setup())).curtain).toBe("Ann");
});

test("a hidden hand doesn't tell how many cards it has", () => {
  const { view } = must(tableOn(SPIES).api.start(setup({ bots: ["Bob"] })));
  expect(view.players[1].fields[1].value).toEqual({ kind: "hidden", text: "hidden" });
  expect(view.state[1].value).toEqual({ kind: "hidden", text: "hidden" });
});
