import { accepts, refuses } from "../../testing/snippets";

accepts(
  "rule f => count(u in Unit where u.ready) + count(b in [true] where b) + min(u.life for u in Unit) + divide_up(abs(-3), 2)",
  "rule f: Range => max(Near, Far)",
  'rule f: [Int] => share(Ann, "?", 3, choose_some(Ann, "?", Unit, 1..2, usually: [hero]), usually: [3])',
  'rule f => confirm(Ann, "?", usually: true) and choose_or_none(Ann, "?", Unit, usually: none) == random(Unit)',
  "state decks: [Range: [Int]] = [1, 2]; extend kind Unit { hand = [1] }; rule f => draw(decks[Far]) + draw(hero.hand)",
  "rule f { reveal(hero, to: Bob); hide(hero); if hero.revealed { win(Ann, Bob) }; win([p in Player]) }",
  "rule f(c: Cell) => distance(c, neighbors(c)[1]) + (Grid.at(c.x, c.y)?.y ?? 0) + count(Cell)",
);

refuses(
  ["rule f => «count(u.ready for u in Unit)»", "`count(u in Unit where u.ready)`"],
  ["rule f(flags: [Bool]) => «exists(flags)»", "`any`"],
  ["rule f => «any(u in Unit where u.ready)»", "`exists`"],
  ["rule f => «sum(Unit)»", "adds up numbers"],
  ["rule f => «max(Unit)»", "sorted by"],
  ["rule f => max(«d6», d8)", "`roll(d6)`"],
  ["rule f => count(«3»)", "must be a list"],
  ["rule f => Unit.«length»", "`count(Unit)`"],
  ["rule f => draw(«[1, 2]»)", "`random`"],
  ["rule f { let deck = [1]; draw(«deck») }", "`var deck`"],
  ["rule f => «reroll(roll(2d6), 1)»", "own `.dice`"],
  ["rule f => «remove(Ann)»", "can't be removed"],
  ["rule f => win(«hero»)", "A winner must be a `Player`"],
  ['rule f => choose(Ann, "?", Unit, usually: «3»)', "`usually`"],
  ["rule f => «usual()»", "`instead of`"],
);
