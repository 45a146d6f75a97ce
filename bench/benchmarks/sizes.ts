import { check, openPlaytest, playtestFileOf, readPlaytest, writePlaytest } from "../../compiler/index";
import { type Bundle, Playtest } from "../../runtime/index";
import { figure, type Options, ratio } from "../benchmark";
import { heldBytes } from "../memory";
import { warmMilliseconds } from "../timing";

export const title = "Ten times the size";

/** Prepares work of a size. What the work gives is what stays in memory. */
type Job = (size: number) => () => unknown;

const GAME = "players Ann\nstate score = 0\nturn go by Ann\nflow { go() }\n";

export function* rows({ seconds }: Options): Generator<string[]> {
  yield ["work", "size", "ms", "MB kept", "time for ten times", "memory for ten times"];
  const jobs: [string, number, Job][] = [
    ["checking a ruleset, lines", 1_000, ruleset],
    ["checking a sheet, rows", 1_000, sheet],
    ["playing a playtest, moves", 1_000, (moves) => () => played(endless(), moves)],
    ["opening a playtest, moves", 1_000, opening],
  ];
  for (const [name, size, job] of jobs) {
    const small = measured(seconds, job(size));
    const large = measured(seconds, job(size * 10));
    const growth = [large.time / small.time, large.megabytes / small.megabytes];
    yield [name, ...[size, small.time, small.megabytes].map(figure), ...growth.map(ratio)];
  }
}

function measured(seconds: number, work: () => unknown): { time: number; megabytes: number } {
  return { time: warmMilliseconds(seconds, work), megabytes: megabytesKept(work) };
}

/** What is freed when the result of `work` is let go. */
function megabytesKept(work: () => unknown): number {
  const kept: unknown[] = [];
  // In a function of its own, so that no register of this one holds the result.
  (() => kept.push(work()))();
  const full = heldBytes();
  kept.length = 0;
  return (full - heldBytes()) / 2 ** 20;
}

let edits = 0;

/** Each call edits the rules, so that nothing parsed earlier is used again. */
function checked(rules: string, csv?: string): Bundle {
  const text = `${rules}\n// ${edits++}`;
  const { bundle, diagnostics } = check("game.rules", (path) => (path === "game.rules" ? text : csv));
  if (!bundle) throw new Error(diagnostics[0]?.message);
  return bundle;
}

function ruleset(lines: number): () => Bundle {
  const chapters = Array.from(
    { length: lines / 10 },
    (_, n) => `kind Unit${n} { owner: Player; life = 3 }
      setting goal${n} = ${n}
      rule harm${n}(unit: Unit${n}): Int => roll(2d6).highest + unit.life
      amend harm${n}(unit) when unit.life > goal${n} => result + 1
      action strike${n}(unit in Unit${n} where unit.owner == me) during go {
        require unit.life > 0 else "{unit} is down"
        score += harm${n}(unit)
        unit.life -= 1
      }
      setup { spawn Unit${n}(owner: Ann) }`,
  );
  return () => checked(GAME + chapters.join("\n"));
}

function sheet(count: number): () => Bundle {
  const guns = Array.from({ length: count }, (_, n) => `Gun ${n},${1 + (n % 4)}D6 + 1,${n},yes`);
  const rules = `${GAME}table Gun(dice: Dice, range: Int, heavy: Bool) from "guns.csv"
    action fire(gun in Gun where gun.heavy) during go { score += roll(gun.dice) + gun.range }`;
  const csv = ["name,dice,range,heavy", ...guns].join("\n");
  return () => checked(rules, csv);
}

function endless(): Bundle {
  return checked(`${GAME}board Field = square(8, 8)
    extend kind Cell { height = 0 }
    action dig(cell in Field) during go { cell.height += roll(d6); score += 1 }`);
}

function played(bundle: Bundle, moves: number): Playtest {
  const playtest = Playtest.start(bundle, {}, 1);
  while (playtest.moves < moves) playtest.playBot();
  return playtest;
}

function opening(moves: number): () => unknown {
  const text = writePlaytest(playtestFileOf(played(endless(), moves)));
  return () => openPlaytest(readPlaytest(text));
}
