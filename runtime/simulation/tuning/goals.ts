/** What a designer wants of a game, such as `Marines = 50%, rounds < 12`, and how near some games come to it. */
import { fault } from "../../problem";
import { listed } from "../../values/words";
import { summarise } from "../summary";
import type { Totals } from "../totals";

export interface Goal {
  /** A player, `ties`, `losses`, a measure or `actions`. Null for `even`, which wants all players to win as often. */
  readonly subject: string | null;
  readonly relation: "=" | "<" | ">";
  /** A share of games counts in percent. */
  readonly target: number;
  readonly text: string;
}

export interface Attainment {
  readonly goal: string;
  /** What was found, with its 95% interval. For `even`, it is the share of the player who is furthest from the mean. */
  readonly subject: string;
  readonly value: number;
  readonly low: number;
  readonly high: number;
  readonly isShare: boolean;
  /** How far off it is, where 1 is five points of a share or a tenth of any other target. */
  readonly miss: number;
  readonly met: boolean;
}

const FORMS = "Write goals such as `Ann = 50%`, `rounds < 12` or `even`, with commas between them.";
/** A goal with `=` is met if it is no further off than this, or if the interval covers it. */
const NEAR_ENOUGH = 0.5;

export function goalsFrom(text: string): Goal[] {
  const goals = text.split(/[,\n]/).flatMap((part): Goal[] => {
    const typed = part.trim().normalize("NFC");
    if (typed === "") return [];
    if (typed === "even") return [{ subject: null, relation: "=", target: 0, text: typed }];
    const [, subject, sign, target] =
      /^([^\s<>=]+)(?:\s+wins?)?\s*(<=?|>=?|==?|(?<=wins?\s))\s*(-?\d*\.?\d+)\s*%?$/.exec(typed) ?? [];
    if (subject === undefined) throw fault(`\`${typed}\` is not a goal.`, undefined, FORMS);
    const relation = sign?.startsWith("<") ? "<" : sign?.startsWith(">") ? ">" : "=";
    return [{ subject, relation, target: Number(target), text: typed }];
  });
  if (goals.length === 0) throw fault("Say what the goal is.", undefined, FORMS);
  return goals;
}

/** Throws if a goal names nothing in the game. */
export function attainmentsOf(goals: readonly Goal[], totals: Totals): Attainment[] {
  const { wins, ties, losses, measures, length } = summarise(totals);
  const shares = new Map([["ties", ties], ["losses", losses], ...Object.entries(wins)]);
  const means = new Map([["actions", length], ...Object.entries(measures)]);
  const rates = Object.entries(wins).map(([player, { rate }]) => ({ player, percent: rate * 100 }));
  const fair = rates.reduce((sum, { percent }) => sum + percent, 0) / rates.length;
  const [furthest] = rates.toSorted((a, b) => Math.abs(b.percent - fair) - Math.abs(a.percent - fair));

  return goals.map(({ text, relation, ...goal }) => {
    const subject = goal.subject ?? furthest?.player ?? "";
    // A game that nobody wins is not what `even` asks for.
    const target = goal.subject === null ? Math.max(fair, 50 / rates.length) : goal.target;
    const [share, mean] = [
      means.has(subject) && goal.subject !== null ? undefined : shares.get(subject),
      means.get(subject),
    ];
    if (!share && mean === undefined) {
      const names = listed(
        [...shares.keys(), ...means.keys()].map((name) => `\`${name}\``),
        "or",
      );
      throw fault(`The goal \`${text}\` names no player or measure of this game.`, undefined, `Choose from ${names}.`);
    }
    if (share && goal.subject !== null && (target > 100 || (target > 0 && target < 1 && !text.endsWith("%"))))
      throw fault(`In \`${text}\`, write the share of games in percent, as in \`${subject} = 50%\`.`);
    const value = share ? share.rate * 100 : (mean?.mean ?? 0);
    const [low, high] = share ? [share.low * 100, share.high * 100] : [mean?.low ?? value, mean?.high ?? value];
    const off = { "=": Math.abs(value - target), "<": Math.max(0, value - target), ">": Math.max(0, target - value) }[
      relation
    ];
    const miss = share || mean ? off / (share ? 5 : Math.abs(target) / 10 || 0.1) : 100;
    const met =
      miss === 0 || (relation === "=" && (miss <= NEAR_ENOUGH || (miss < 100 && low <= target && target <= high)));
    return { goal: text, subject, value, low, high, isShare: share !== undefined, miss, met };
  });
}

/** The miss is 0 where all goals are met exactly. Games that fail or never end count against it. */
export function missOf(goals: readonly Goal[], totals: Totals): number {
  const spoilt = (20 * (totals.errors + totals.unfinished)) / totals.games;
  return attainmentsOf(goals, totals).reduce((sum, { miss }) => sum + miss * miss, spoilt * spoilt);
}

export function attainmentInWords({ goal, subject, value, low, high, isShare, met }: Attainment): string {
  const write = (number: number): string => (isShare ? `${number.toFixed(1)}%` : number.toFixed(2));
  const found = `${isShare ? `${subject} has` : `${subject} comes to`} ${write(value)} (between ${write(low)} and ${write(high)})`;
  return `\`${goal}\` is ${met ? "met" : "missed"}: ${found}.`;
}
