/** A search leaves out steps that the rules show to be too dear, so every way of making one cheap must be noticed. */
import { passes } from "../../testing/programs";

/** Each makes the third step along a track free, and leaves the others at 2. With 4 points, that reaches 4 cells. */
const WAYS: Record<string, string> = {
  "an if": "rule toll(to: Cell): Int => if to.x == 4 then 0 else 2",
  "a match": "rule toll(to: Cell): Int => match to.x { 4 => 0; _ => 2 }",
  "an early return": "rule toll(to: Cell): Int { if to.x == 4 { return 0 }; return 2 }",
  "a fallback": "rule toll(to: Cell): Int => (if to.x == 4 then none else 2) ?? 0",
  "a variable": "rule toll(to: Cell): Int { var due = 2; if to.x == 4 { due = 0 }; return due }",
  "a subtraction": "rule toll(to: Cell): Int => if to.x == 4 then 2 - 2 else 2",
  "adding less than nothing": "rule toll(to: Cell): Int => 2 + (if to.x == 4 then -2 else 0)",
  "a setting": `setting ferry = 2
    scenario Flood { set ferry = 0 }
    rule toll(to: Cell): Int => if to.x == 4 then ferry else 2`,
  "a table": `table Ground {
      |       | toll: Int |
      | Grass | 2         |
      | Ice   | 0         |
    }
    rule toll(to: Cell): Int => (if to.x == 4 then Ice else Grass).toll`,
  "a rule that calls itself": `rule due(x: Int): Int => if x > 4 then 2 + due(4) else if x == 4 then 0 else 2
    rule toll(to: Cell): Int => due(to.x)`,
  "an amend": "rule toll(to: Cell): Int => 2\namend toll(to) when to.x == 4 => 0",
  "one amend after another": `rule toll(to: Cell): Int => 3
    amend toll(to) => if to.x == 4 then -1 else 1
    amend toll(to) => result + 1`,
  "an instead": "rule toll(to: Cell): Int => 2\ninstead of toll(to) when to.x == 4 => 0",
  "a cancel": "rule toll(to: Cell): Int => 2\nbefore toll(to) when to.x == 4 { cancel with 0 }",
};

for (const [way, rules] of Object.entries(WAYS)) {
  passes(
    `a step that is free through ${way} is taken with no points left`,
    `board Road = square(6, 1)
    ${rules}
    example "" {
      expect count(reach(Road.cell(1, 1), 4, cost: toll(to))) == 4
      expect path_cost(Road.cell(1, 1), Road.cell(6, 1), cost: toll(to)) == 8
    }`,
  );
}
