import type { Word } from "../lexer/words";

/** How each declaration and statement is written: the hint for an error in it that has no better one. */
const USAGE: Readonly<Partial<Record<Word, string>>> = {
  game: 'game "Title"',
  players: "players Ann, Bob",
  use: 'use "weapons.rules"',
  setting: "setting goal = 100",
  state: "state pot = 0",
  secret: "secret state code = 0",
  die: "die Red = [0, 0, 1, 2]",
  enum: "enum Range { Close, Near, Far }",
  table: "| Sword | 2 | d6 |",
  kind: "kind Unit { owner: Player; life = 1 }",
  extend: "extend kind Cell { cover = false }",
  board: "board Grid = square(3, 3)",
  rule: "rule armor(unit: Unit): Int => 2",
  phase: "phase combat(side: Player) { … }",
  turn: "turn move(player: Player) by player",
  action: "action fire(target in Unit) during move { … }",
  flow: "flow { … }",
  setup: "setup { … }",
  ending: "ending wiped_out when not exists(Unit) { … }",
  measure: "measure rounds => round",
  example: 'example "Title" in Scenario with House { … }',
  odds: 'odds "Title" => roll(2d6)',
  before: "before hit(target) when target.hiding { … }",
  instead: "instead of armor(unit) => 0",
  amend: "amend armor(unit) when unit.hiding => result + 1",
  after: "after hit(target) { … }",
  forbid: 'forbid fire(shooter) when shooter.hiding because "reason"',
  waive: "waive unmoved in advance(unit) when unit.swift",
  set: "set goal = 50",
  section: 'section "Title" { … }',
  scenario: 'scenario Ambush "Title" { … }',
  house: 'house Cover "Title" { … }',
  let: "let total = 0",
  var: "var total = 0",
  if: "if life > 0 { … } else { … }",
  for: "for unit in Unit where unit.ready { … }",
  while: "while life > 0 { … }",
  repeat: "repeat 3 { … }",
  match: "match roll(d6) { 1 => …; 2..5 => …; _ => … }",
  return: "return total + 1",
  cancel: "cancel with 0",
  end: "end turn",
  log: 'log "{unit} is hit"',
  require: 'require pot > 0 else "reason"',
  rolls: "rolls 4, 1",
  picks: "picks Far, true",
  play: "play fire(a, b)",
  expect: "expect pot == 4",
};

const HINTS: ReadonlyMap<string, string> = new Map(
  Object.entries(USAGE).map(([word, sample]) => [word, `It is written like this: \`${sample}\`.`]),
);

export function usageOf(word: string | undefined): string | undefined {
  return HINTS.get(word ?? "");
}
