import { analyse } from "../index";

export const GAME = `players Ann, Bob
enum Range { Near, Far }
table Weapon {
  |       | dice: Dice | reach: Range = Near |
  | Knife | d4         |                     |
  /// Needs both hands.
  | Rifle | 2d6        | Far                 |
}
setting goal = 3
kind Unit { owner: Player; life = 2; weapon = Knife; friend: Unit? }
state hand = []
setup { hand += Rifle }
/// What a hit must beat.
rule armor(target: Unit, bonus: Int = 0): Int => target.life + bonus
turn orders(side: Player) by side optional
action fire(shooter in Unit, victim in Unit) during orders {
  let gap = shooter.life - victim.life
  require fit: gap >= 0 else "too weak"
  victim.life -= gap + armor(victim) + goal
}
`;

/** `$0` marks the cursor, in a file that uses GAME unless other files are given. */
export function at(fixture: string, others: Record<string, string> = { "game.rules": GAME }) {
  const uses = Object.keys(others)
    .map((path) => `use "${path}"\n`)
    .join("");
  const [before, after, ...extra] = (uses + fixture).split("$0");
  if (after === undefined || extra.length > 0) throw new Error("A fixture needs exactly one $0.");
  const text = before + after;
  const analysis = analyse("mine.rules", (path) => (path === "mine.rules" ? text : others[path]));
  /** The line that a span is on, with the span between « and ». */
  const show = ({ file, start, end }) => {
    const source = analysis.sources[file].text;
    const marked = `${source.slice(0, start)}«${source.slice(start, end)}»${source.slice(end)}`;
    return marked
      .split("\n")
      .find((line) => line.includes("«"))
      .trim();
  };
  return { analysis, text, offset: before.length, show };
}
