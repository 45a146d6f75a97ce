/** Writes games that are small enough to list whole, in which Ann gathers clues to secrets and then acts on them. */
import { Random } from "../../../runtime/machine/random";

const MOST_WAYS = 400;

export function guessingGame(seed: number): string {
  const random = new Random().seed(seed, 0, 0);
  const one = <T>(...items: T[]) => items[random.below(items.length)];
  const secret = () => one("a", "a", "b", "Bob.x", "Bob.x", "held", "sum(Bob.hand)", "bag[1]", "sum(Bob.cards)");
  const amount = () => one(secret(), secret(), `(${secret()} + ${secret()})`, `(${secret()} + Ann.x)`);
  const test = () => one(`${amount()} % 2 == 0`, `${amount()} > 1`, `${secret()} == ${secret()}`);
  const outside = (text: string) => text.replaceAll("held", "b");

  /** Each with no fewer than the ways in which it can go. */
  const hiding = (): [string, number] =>
    one<[string, number]>(
      [`${one("a", "b", "Bob.x", "Ann.x")} = roll(${one("d2", "d3")})`, 3],
      [`${one("a", "b", "Bob.x")} = roll(${one("2d2", "2d2kh1", "d2ro1")})`, 4],
      [`${one("a", "b", "Bob.x")} = random([1, 2, 1])`, 3],
      [`${one("a", "Bob.x", "held")} = choose(Bob, "Which?", 1..3)`, 3],
      [`${one("a", "Ann.x")} = choose(Ann, "Which?", 1..2)`, 2],
      [`Bob.hand = choose_some(Bob, "Which?", [1, 2], 0..1)`, 3],
      [`if count(bag) > 1 { ${one("Bob", "Bob", "Ann")}.hand += draw(bag) }`, 4],
      [`if roll(d2) == 1 { ${one("a", "Bob.x")} += 1 }`, 2],
      [`if ${test()} { b = roll(d2) }`, 2],
      ["hiding", 2],
      ["shuffle(deck); deal(deck, Bob.cards)", 3],
      ["shuffle(deck); deal(deck, Ann.cards); deal(deck, Bob.cards)", 6],
      [`together for p in Player { p.x = choose(p, "Bid?", 1..2) }`, 4],
    );
  const hinting = (): [string, number] =>
    one<[string, number]>(
      [`told = ${amount()} % 2`, 1],
      [`told = ${amount()} + roll(d2)`, 2],
      [`log "It is {${test()}}."`, 1],
      [`if ${test()} { told += 1 }`, 1],
      [`Ann.x = ${amount()} % 3`, 1],
      [`told = choose(Bob, "Name another", [n in 1..3 where n != ${secret()}])`, 3],
      [`if ${test()} { waiting }`, 1],
      ["reveal(Bob, to: Ann); waiting; hide(Bob)", 1],
      ["told = Bob.x; Bob.x = 0", 1],
      ["bluffing", 4],
      [`show(${one("Bob.x", "Bob.cards")}, to: Ann)`, 1],
      ["deal(Bob.cards, table)", 1],
      [`together for p in Player { voting(p) }`, 9],
      ["asking", 2],
      ["Bob.hand += [a, 1, 1]; stealing", 4],
    );

  const lines: string[] = [];
  let ways = 1;
  for (const make of [hiding, hiding, hinting, one(hiding, hinting), hinting, one(hiding, hinting)]) {
    const [line, more] = make();
    if (ways * more > MOST_WAYS) continue;
    ways *= more;
    lines.push(line);
  }
  const rules = `players Ann, Bob
extend kind Player { secret x = 0; secret hand: [Int] = []; pile cards: Int seen by owner }
secret state a = 0
secret state b = 1
secret state bag = [1, 2, 1, 3]
pile deck: Int seen by nobody = [1, 1, 2]
pile table: Int
state told = 0
state result = -1
turn hiding by Bob once
action tuck(n in 1..2) during hiding { me.x = n }
turn waiting by Bob once
action rest during waiting {}
turn bluffing by Bob once
action claim(n in 1..3) during bluffing { require n != ${outside(secret())} else "it is the truth"; told = n }
action fold during bluffing { require ${outside(test())} else "it is too soon" }
turn voting(p: Player) by p once
action agree during voting { me.x += 1 }
action object(n in 1..2) during voting { log "{me} objects {n} times."; me.x = n }
turn stealing by Ann once
action steal(card in Bob.hand) during stealing { Bob.hand -= card; ${one("me.hand += card", "told = card")} }
turn asking by Ann once
action ask(n in 1..2) during asking { told = if n == ${outside(secret())} then 1 else 0 }
turn acting(held: Int) by Ann once
action act during acting { result = ${amount()} + ${one("0", "roll(d2)", "Ann.x")} }
${one("", "", `action accuse(n in 1..2) during acting { require n != ${secret()} else "that is no lie" }`)}
flow {
  var held = 0
  ${lines.join("\n  ")}
  acting(held)
}
`;
  if (random.below(2) === 0) return rules;
  // Where all the secrets are Bob's, Ann can come to see every one of them.
  return rules
    .replace(
      "pile deck: Int seen by nobody = [1, 1, 2]",
      "extend kind Player { pile deck: Int seen by owner = [1, 1, 2] }",
    )
    .replace(/\(deck/g, "(Bob.deck")
    .replace(/secret state (.*)/g, "extend kind Player { secret $1 }")
    .replace(/(?<!secret )\b(a|b|bag)\b(?!")/g, "Bob.$1")
    .replace("hide(Bob)", one("hide(Bob)", "told += 1"))
    .replace("  acting(held)", `  ${one("", "reveal(Bob)", "reveal(Bob); waiting")}\n  acting(held)`);
}
