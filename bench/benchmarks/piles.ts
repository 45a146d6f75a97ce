import { compile } from "../../compiler/index";
import { simulate } from "../../runtime/index";
import { figure, type Options, ratio } from "../benchmark";
import { warmMilliseconds } from "../timing";

export const title = "Dealing a whole deck to four hands and laying it down, with piles and with plain lists";

const PLAY = "players A, B, C, D\nturn laying(p: Player) by p\n";

function withPiles(size: number): string {
  return `${PLAY}pile deck: Int seen by nobody = 1..${size}; pile table: Int
    extend kind Player { pile hand: Int seen by owner }
    flow { shuffle(deck); for p in Player { deal(deck, p.hand, ${size / 4}) }; for p in Player { laying(p) } }
    action lay(card in me.hand) during laying { put(card, from: me.hand, on: table) }`;
}

function withLists(size: number): string {
  return `${PLAY}secret state deck = 1..${size}; state table: [Int] = []
    extend kind Player { secret hand: [Int] = [] }
    flow { for p in Player { repeat ${size / 4} { p.hand += draw(deck) } }; for p in Player { laying(p) } }
    action lay(card in me.hand) during laying { me.hand -= card; table += card }`;
}

export function* rows({ seconds }: Options): Generator<string[]> {
  const games = 200;
  yield ["cards", "µs a card, piles", "µs a card, lists", "piles take"];
  for (const size of [16, 52, 400]) {
    const [piles = 0, lists = 0] = [withPiles(size), withLists(size)].map((text) => {
      const { bundle } = compile("game.rules", () => text);
      if (!bundle) throw new Error("The game doesn't compile.");
      return (1000 * warmMilliseconds(seconds, () => simulate(bundle, {}, { games, seed: 1 }))) / games / size;
    });
    yield [`${size}`, figure(piles), figure(lists), ratio(piles / lists)];
  }
}
