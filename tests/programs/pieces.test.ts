import { describe } from "vitest";
import { passes, refuses } from "../testing/programs";

describe("kinds that share fields", () => {
  const CRAFT = `players Ann
    kind Probe extends Craft { fuel = hull + 1 }
    kind Craft { hull = 1; tags: [Text] = [] }
    kind Ship extends Craft { crew: [Text] = ["a"]; shields = 2 }
    kind Carrier extends Ship { bays = 3 }
    state ship = spawn Ship(hull: 4)
    state probe = spawn Probe()
    state carrier = spawn Carrier()`;

  passes(
    "stand in the lists of the kinds above them, and fit where those are wanted",
    `${CRAFT}
    turn go by Ann
    action strike(target in Craft) during go { target.hull -= 1; target.tags += "hit"; if target.hull == 0 { remove(target) } }
    flow { go }
    house Paint "Paint" { extend kind Craft { coats = 2 } }
    example "a" with Paint {
      expect Craft == [ship, probe, carrier] and Ship == [ship, carrier] and probe.fuel == 2
      expect [c.is(Ship) for c in Craft] == [true, false, true] and carrier.as(Ship)?.shields == 2
      expect (if true then probe else carrier).coats == 2
      play strike(ship); play strike(carrier)
      expect ship.hull == 3 and ship.tags == ["hit"] and ship.crew == ["a"]
      expect Craft == [ship, probe] and Ship == [ship] and Carrier == [] and carrier.is(Ship)
    }`,
  );
  refuses("a craft is not always a ship", `${CRAFT}\nrule f(c: Craft): Ship => c // here`, "`Ship`");
  refuses("a field is declared once", "kind A { x = 1 }\nkind B extends A { x = 2 } // here", "twice");
  refuses("they form no circle", "kind A extends B {}\nkind B extends A {} // here", "itself");
  refuses(
    "a spawn gives the fields above too",
    "kind A { x: Int }\nkind B extends A {}\nstate b = spawn B() // here",
    "`x`",
  );
});

describe("bounded numbers", () => {
  passes(
    "are kept inside their range, when given and when assigned",
    `kind Ship { hull: Int within 0..most(self); size = 2; heat = 9 within 0..size }
    rule most(ship: Ship): Int => ship.size * 3
    state alarm = 7 within 1..5
    state ship = spawn Ship(hull: 10)
    example "a" {
      expect ship.hull == 6 and ship.heat == 2 and alarm == 5
      ship.size = 3; ship.hull += 20; ship.heat -= 5; alarm -= 2
      expect ship.hull == 9 and ship.heat == 0 and alarm == 3
    }`,
  );
  refuses("a bound only looks", "state a = 1 within 0..roll(d6) // here", "roll");
  refuses("only a number has bounds", "state a = true within 0..1 // here", "not an `Int`");
});

describe("a flaw is reported by checking", () => {
  const BUILD = `kind Ship { guns: Int }
    rule build(guns: Int): Ship => spawn Ship(guns: guns)
    setup { for ship in Ship where ship.guns > 2 { flaw(ship, "{ship.guns} guns are too many.") } }
    state fine = build(2)`;
  refuses(
    "at the state that made the piece",
    `${BUILD}\nscenario A "A" {}\nscenario B "B" {\nstate mine = build(3) // here\n}`,
    "3 guns",
  );
  refuses(
    "at a row",
    'table Design {\n| | guns: Int |\n| Small | 1 |\n| Large | 3 | // here\n}\nsetup { for d in Design where d.guns > 2 { flaw(d, "Too many.") } }',
    "Too many",
  );
});

passes(
  "a typed answer is any text, and bots say the usual",
  `players Ann
  rule christen: Text => ask_text(Ann, "Name?", usually: "Tern")
  example "a" { picks "Swift"; expect christen == "Swift"; expect christen == "Tern" with chance 1 }`,
);
