/** Writes small games that mix every way to pause, jump and change a rule. Each ends, and none has a fault. */
import { Random } from "../../runtime/machine/random";

const RULES = 4;

export function randomGame(seed: number): string {
  const random = new Random().seed(seed, 0, 0);
  const one = <T>(...items: T[]) => items[random.below(items.length)];
  const any = (...makers: (() => string)[]) => one(...makers)();
  const some = (most: number, make: () => string) => Array.from({ length: 1 + random.below(most) }, make).join("\n");
  let names = 0;

  /** A rule only calls those with a lower number. */
  interface Scope {
    readonly rules: number;
    readonly numbers: string[];
    readonly jumps: string[];
    readonly reacts: boolean;
  }
  const adding = (scope: Scope, name: string) => ({ ...scope, numbers: [...scope.numbers, name] });
  const plain = (scope: Scope) =>
    one(`${random.below(5)}`, "tally % 7", "count(Unit)", "sum(bag) % 5", ...scope.numbers);
  const test = (scope: Scope) => `(${plain(scope)} + ${plain(scope)}) % ${one(2, 3)} ${one("==", "!=")} 0`;

  function number(scope: Scope, depth = 2): string {
    if (depth === 0) return plain(scope);
    const inner = () => number(scope, depth - 1);
    const player = one("Ann", "Bob");
    const name = `v${names++}`;
    return any(
      () => plain(scope),
      () => `(${inner()} ${one("+", "-", "*")} ${inner()}) % 9`,
      () => `(if ${inner()} > 1 ${one("and", "or")} ${inner()} < 3 then ${inner()} else ${inner()})`,
      () => `roll(${one("d3", "2d2 + 1", "3d4kh2", "d4!", "d3ro1")}).total`,
      () => `random([${inner()}, 2, 2])`,
      () => `choose(${player}, "Which?", [${inner()}, 1])`,
      () => `(choose_or_none(${player}, "Who?", Unit)?.life ?? (${inner()}))`,
      () => `sum(choose_some(${player}, "Some?", [1, 1, ${inner()}], 0..2))`,
      () => `share(${player}, "Share?", 2, Player)[1]`,
      () => `sum(${number(adding(scope, name), depth - 1)} for ${name} in 1..2)`,
      () => `(match roll(d2) { 1 => ${inner()}; 2 => ${inner()} })`,
      ...Array(3).fill(() => (scope.rules > 0 ? `r${random.below(scope.rules)}(${inner()})` : inner())),
    );
  }

  function block(scope: Scope, depth = 2): string {
    const name = `v${names++}`;
    const inner = adding(scope, name);
    const looping = { ...inner, jumps: [...inner.jumps, "break", "continue"] };
    const lines = some(2, () =>
      any(
        () => `note(${number(inner)})`,
        () => `bag += ${number(inner, 1)} % 9\nif count(bag) > 2 { note(draw(bag)) }`,
        () => `spawn Unit(life: ${number(inner, 1)} % 9)`,
        () => `for u in Unit where u.life == ${plain(inner)} { remove(u); note(u.life) }`,
        () => `if ${test(inner)} { ${one(...inner.jumps, "note(1)")} }`,
        () => (inner.reacts ? `if ${test(inner)} { reply(${one("Ann", "Bob")}, ${name}) }` : "note(2)"),
        () => (depth > 0 ? `if ${number(inner, 1)} > 1 { ${block(inner, depth - 1)} }` : "note(3)"),
        () =>
          depth > 0 ? `${one("repeat 2", `for v${names++} in 1..2`)} { ${block(looping, depth - 1)} }` : "note(4)",
      ),
    );
    return `let ${name} = ${number(scope, 1)}\n${lines}\nnote(${name})`;
  }

  // Only the last rule may open a reaction, and only the others are called in one.
  const within = (rule: number, ...jumps: string[]): Scope => ({
    rules: rule,
    numbers: ["n"],
    jumps: ["end turn", ...jumps],
    reacts: rule >= RULES - 1,
  });
  function change(): string {
    const rule = random.below(RULES);
    const outer = one(
      "",
      "",
      ` within r${random.below(RULES)}(n as m)`,
      " within reply(n as m)",
      " within act(n as m)",
    );
    const scope = outer ? adding(within(rule), "m") : within(rule);
    const head = `r${rule}(n)${outer} when ${test(scope)}`;
    return any(
      () =>
        `before ${head} { n = ${number(scope, 1)}\n${block({ ...scope, jumps: ["end turn", "cancel with 3"] }, 1)} }`,
      () => `amend ${one("", "last ")}${head} => (result + ${number(scope)}) % 9`,
      () => `after ${head} { ${block(adding(scope, "result"), 1)} }`,
      () => `before act(n) { ${block(within(RULES, "cancel", "return"), 1)} }`,
      () => `after ${one("act", "go")}(n) { ${block(within(RULES, "return"), 1)} }`,
      () => `after ${one("parry", "reply")}(n) { ${block(within(RULES - 2), 1)} }`,
    );
  }

  const rules = Array.from({ length: RULES }, (_, rule) => {
    const scope = within(rule, "return 2");
    return `rule r${rule}(n: Int): Int { ${block(scope, 1)}\nreturn ${number(scope)} % 9 }`;
  });
  const replaced = random.below(RULES);
  return `players Ann, Bob
kind Unit { life: Int }
state tally = 0
state bag = [1, 2]
state energy = 0
rule note(n: Int) { tally = (tally * 31 + n) % 100003 }
flow { repeat 2 { for p in Player { round(p) } } }
phase round(p: Player) { energy = 2; go(p, tally % 3) }
turn go(p: Player, n: Int) by p ${one("", "once", "optional")}
turn reply(p: Player, n: Int) by p once ${one("", "optional")}
before act { energy -= 1 }
action act(k in 1..3, j in 1..k) during go {
  require energy > 0 else "tired"
  require (k + j + tally) % 3 != 0 else "unlucky"
  ${block(adding(within(RULES, "return"), "j"))}
}
action parry(k in bag) during reply { ${block(adding(within(RULES - 2), "k"), 1)} }
ending lucky when tally % 23 == 5 { win(Player[tally % 2 + 1]) }
measure story => tally
${rules.join("\n")}
instead of r${replaced}(n) when ${test(within(replaced))} => (${number(within(replaced))} + usual()) % 9
${some(5, change)}
`;
}
