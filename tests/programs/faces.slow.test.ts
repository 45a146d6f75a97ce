import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { describe, expect, test } from "vitest";
import { artText, check, compile } from "../../compiler/index";
import { artIn, Playtest, writeBundle } from "../../runtime/index";
import { backScene, faceInWords, faceScene, tileScene } from "../../scene/index";
import { act, logOf, REFEREE, start } from "../testing/table";

const SHOP = `
  players Ann, Bob, Cy
  enum Good { Wood, Stone }
  table Card {
    |        | cost: Int | coins: Int = 0 | swift: Bool = false | copies: Int = 4 |
    | Penny  | 0         | 1              |                     |                 |
    /// Draw two cards.
    | Scribe | 3         | 2              | true                |                 |
  }
  state supply: [Card: Int] = [Penny: 9, Scribe: 2]
  pile trick: Card
  extend kind Player { pile hand: Card seen by owner = [Scribe, Penny]; secret bid = 0 }
  flow { repeat 2 { for player in Player { acting(player) }; trick = [] }; acting(Ann) }
  turn acting(player: Player) by player once
  action lay(card in me.hand) during acting { put(card, from: me.hand, under: trick) }
  action stake(amount in 1..3) during acting { me.bid = amount }
  action trade(give in Good, n in 1..2, m in 1..2) during acting { }
`;

const stateOf = (game, name, viewer = null) => game.view(viewer).state.find((each) => each.name === name);
const handOf = (game, viewer) => game.view(viewer).players[0].fields.find(({ name }) => name === "hand");
const leaves = (shapes) => shapes.flatMap((shape) => (shape.kind === "group" ? leaves(shape.shapes) : [shape]));
const written = ({ shapes }) => leaves(shapes).flatMap((shape) => (shape.kind === "text" ? [shape.text] : []));

describe("a face", () => {
  test("with no look has the name, the cost, the numbers and the rule text", () => {
    const [scribe] = handOf(start(SHOP), "Ann").value.items;
    expect(written(faceScene(scribe)).sort()).toEqual(["3", "Coins 2", "Draw two cards.", "Scribe", "Swift"]);
  });

  test("leaves out a number only on the cards whose look shows it", () => {
    const game = start(`${SHOP}
      look Card(card) { colour: if card.coins > 1 then "red" else "blue" }
      look Card(card) when card == Penny { bottom_left: "{card.coins}[two-coins]" }`);
    expect(handOf(game, "Ann").value.items.map(faceInWords)).toEqual([
      "Cost 3 · Coins 2 · Swift · Draw two cards.",
      "Cost 0 · 1 two coins",
    ]);
  });

  test("draws a map as figures and icons", () => {
    const game = start(
      `${SHOP}; look Good(good) when good == Wood { icon: "log" }; look Card { cost: [Wood: 2, Stone: 1] }`,
    );
    expect(handOf(game, "Ann").value.items[0].look.face.cost).toEqual([
      "2",
      { icon: "log", word: "Wood" },
      " ",
      "1",
      " Stone",
    ]);
  });

  test("has a secret field only for those who see it, however the look reads it", () => {
    const game = start(`players Ann, Bob
      kind Spy { owner: Player; secret rank = 7; secret might = 8; speed = 2 }
      pile row: Spy = [spawn Spy(owner: Ann)]
      look Spy(spy) { bottom_left: spy.might }
      turn t by Ann; action a during t { }; flow { t() }`);
    const said = (viewer) => faceInWords(stateOf(game, "row", viewer).value.items[0]);
    expect([said("Ann"), said("Bob")]).toEqual(["Rank 7 · Speed 2 · 8", "Speed 2"]);
  });

  test("says whether its text fits", () => {
    const card = (words) => ({ kind: "row", text: "A", look: { face: { text: ["word ".repeat(words)] } } });
    expect([faceScene(card(60)).fits, faceScene(card(600)).fits]).toEqual([true, false]);
    expect(
      written(faceScene(card(60)))
        .join(" ")
        .match(/word/g),
    ).toHaveLength(60);
  });

  test("has a back that rests on neither the card nor its holder", () => {
    const game = start(
      `${SHOP}; look Ann { colour: "red" }; look Card(card) { colour: "lime" }; look Card { back: "navy [crown]" }`,
    );
    const { back, value } = handOf(game, "Bob");
    expect(back).toEqual({ colour: "navy", icon: "crown" });
    expect(value.items).toEqual([0, 1].map(() => ({ kind: "hidden", text: "hidden" })));
    expect(backScene(back).shapes[0].fill).toEqual(["#000080", "#000080"]);
  });

  test("of a tile has its first side to the north, and turns with its facing", () => {
    const [, tile] = tileScene({ sides: ["red", "", "", ""], facing: 90 }, false, 40).shapes;
    expect(tile).toMatchObject({ turn: 90, shapes: [{ d: "M-20 -20L20 -20L9 -9L-9 -9Z" }] });
  });
});

describe("the table", () => {
  test("has a market for a map that counts cards, and places where a look has workers", () => {
    const stocks = stateOf(start(SHOP), "supply").places.map(({ card, stock }) => [card.text, stock]);
    expect(stocks).toEqual([
      ["Penny", 9],
      ["Scribe", 2],
    ]);
    const [{ places }] = start(
      `${SHOP}; look Good(good) { workers: [p in Player where good == Stone and p != Bob] }`,
    ).view(null).spreads;
    expect(places.map(({ workers }) => workers)).toEqual([[], ["Ann", "Cy"]]);
  });

  test("keeps a whole trick until the next is taken, and forgets it on undo", () => {
    const game = start(SHOP);
    const swept = () => stateOf(game, "trick").swept?.map(({ text }) => text);
    for (const card of ["Penny", "Penny", "Scribe"]) act(game, "lay", card);
    expect([stateOf(game, "trick").value.items, swept()]).toEqual([[], ["Penny", "Penny", "Scribe"]]);
    act(game, "lay", "Scribe");
    expect(swept()).toEqual(["Penny", "Penny", "Scribe"]);
    game.seek(2);
    expect(swept()).toBeUndefined();
  });

  test("asks for several numbers in one form, and knows where each stage picks from", () => {
    const { actions } = start(SHOP).view("Ann").waiting;
    expect(actions.map(({ form, sources }) => [form, sources[0]?.name])).toEqual([
      [undefined, "hand"],
      [undefined, undefined],
      [0, "Good"],
    ]);
  });

  test("adds up a player's badges", () => {
    const game = start(`${SHOP}; look Player { badge: "One" }; look Ann { badge: "Two" }`);
    expect(game.view(null).players[0].look.badges).toEqual(["One", "Two"]);
  });
});

test.each([
  ['look Cell(cell) { badge: "{cell.n}" }', ["0 0", "1 0", "0 0"]],
  ['look Cell { badge: "{total}" }', ["0 0", "1 1", "0 0"]],
  ['look Cell(cell) { badge: "{sum(other.n for other in neighbors(cell))}" }', ["0 0", "0 1", "0 0"]],
])("a cell's view follows all that its look reads: %s", (look, expected) => {
  const game = start(`players Ann; board Grid = square(2, 1); extend kind Cell { n = 0 }; state total = 0
    flow { t() }; turn t by Ann; action a during t { Grid[1].n += 1; total += 1 }; ${look}`);
  const badges = () =>
    game
      .view("Ann")
      .boards[0].cells.map(({ look }) => look.badges)
      .join(" ");
  const seen = [badges()];
  act(game, "a");
  seen.push(badges());
  game.seek(0);
  expect([...seen, badges()]).toEqual(expected);
});

describe("an action's own sentence", () => {
  const told = (looks, ...move) => {
    const game = start(`${SHOP}\n${looks}`);
    act(game, ...move);
    return ["Ann", "Bob", REFEREE].map((viewer) => logOf(game, "action", viewer)[0]);
  };

  test("goes to all where all observe its parameters", () => {
    expect(new Set(told('look lay(card) { log: "{me} leads a {card}." }', "lay", "Penny"))).toEqual(
      new Set(["Ann leads a Penny."]),
    );
  });

  test("names a secret parameter only to those who observe it", () => {
    const open = 'look stake(amount) { log: "{me} bids {amount}." }';
    expect(told(open, "stake", "2")).toEqual(["Ann bids 2.", "Ann: stake", "Ann bids 2."]);
    expect(told(`look stake { log: "{me} bids." }\n${open}`, "stake", "2")).toEqual([
      "Ann bids 2.",
      "Ann bids.",
      "Ann bids 2.",
    ]);
  });

  test("isn't chosen by a secret, and reads none", () => {
    expect(told('look stake(amount) when amount > 1 { log: "A bold bid." }', "stake", "2")[1]).toBe("Ann: stake");
    expect(told('look lay { log: "{me} holds {me.hand}." }', "lay", "Penny")[1]).toBe("Ann: lay Penny");
  });

  test("that fails leaves the move as it is", () => {
    expect(told('look lay(card) { log: "{1 / card.cost}" }', "lay", "Penny")[1]).toBe("Ann: lay Penny");
  });
});

describe("icons and pictures", () => {
  const svg = (colour) =>
    artText(new TextEncoder().encode(`<svg xmlns="http://www.w3.org/2000/svg" fill="${colour}"/>`));
  const errors = (looks, files = {}) =>
    check("game.rules", (path) => ({ "game.rules": `${SHOP}\n${looks}`, ...files })[path])
      .diagnostics.filter(({ severity }) => severity === "error")
      .map(({ message, hint }) => `${message} ${hint}`);

  test("the checker knows just the icons that the table has", () => {
    const { icons, aliases } = createRequire(import.meta.url)("@iconify-json/game-icons/icons.json");
    const known = readFileSync("compiler/checker/looks/icon-names.txt", "utf8").trim().split(/\s+/);
    expect(known).toEqual(Object.keys({ ...icons, ...aliases }).sort());
  });

  test.each([
    'look Card { icon: "broadswrod" }',
    'look Card { text: "Gain 1[broadswrod]." }',
    'extend table Good { | | icon: Text = "" |\n| Wood | "broadswrod" | }\nlook Good(good) { icon: good.icon }',
  ])("a misspelt icon is an error, though a stored game with one still compiles: %s", (looks) => {
    expect(errors(looks)).toEqual(["There is no icon called `broadswrod`. Did you mean `broadsword`?"]);
    expect(compile("game.rules", () => `${SHOP}\n${looks}`).bundle).not.toBeNull();
  });

  test.each([
    ['"a.png"', {}, "There is no picture called `a.png`"],
    ['"../a.svg"', { "../a.svg": svg("red") }, "There is no picture"],
    ['"{card}.png"', {}, "can't be put together"],
    ['"a.png"', { "a.png": artText(new TextEncoder().encode("words")) }, "is not a PNG, JPEG, WebP or SVG"],
    ['"a.svg"', { "a.svg": svg("x".repeat(2 ** 21)) }, "larger than 2 MB"],
  ])("art: %s is refused with its cause", (name, files, cause) => {
    expect(errors(`look Card(card) { art: ${name} }`, files)).toEqual([expect.stringContaining(cause)]);
  });

  test("a picture in a sheet is carried once, and its key follows its bytes", () => {
    const opened = (picture) => {
      const files = {
        "game.rules": `players Ann; table Card(picture: Text) from "data/cards.csv"; pile row: Card = Card
          look Card(card) { art: card.picture }; turn t by Ann; action a during t { }; flow { t() }`,
        "data/cards.csv": "Name,Picture\nOne,art/a b.svg\nTwo,art/a b.svg\n",
        "art/a b.svg": picture,
      };
      const { bundle } = check("game.rules", (path) => files[path]);
      return { bundle, art: stateOf(Playtest.start(bundle, {}, 1), "row").value.items[1].look.art };
    };
    const [red, blue] = [opened(svg("red")), opened(svg("blue"))];
    expect(artIn(red.bundle.sources, red.art)).toBe(svg("red"));
    expect(artIn(blue.bundle.sources, red.art)).toBeUndefined();
    expect(writeBundle({ bundle: red.bundle, selection: {} }).split(svg("red"))).toHaveLength(2);
  });
});
