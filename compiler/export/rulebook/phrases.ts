/** How each operation is said. `$1` is its first operand. A truth has a second phrase, for when it is denied. */
import type { Operation } from "../../../runtime/bundle/code";

/** How tightly a phrase holds together. One that is looser than its place allows goes in brackets. */
export const HOLD = { clause: 0, or: 1, and: 2, truth: 3, sum: 4, product: 5, noun: 6, word: 7 } as const;

export interface Phrasing {
  readonly says: string;
  readonly denies?: string;
  readonly hold: number;
  /** What each operand needs. The last stands for the rest. */
  readonly needs: readonly number[];
}

const truth = (says: string, denies: string, needs: number = HOLD.sum): Phrasing => ({
  says,
  denies,
  hold: HOLD.truth,
  needs: [needs],
});
const noun = (says: string): Phrasing => ({ says, hold: HOLD.noun, needs: [HOLD.noun] });
const deed = (says: string): Phrasing => ({ says, hold: HOLD.noun, needs: [HOLD.clause] });
const infix = (sign: string, hold: number): Phrasing => ({ says: `$1 ${sign} $2`, hold, needs: [hold, hold + 1] });

/** These operations are said by what they stand on, or not at all. */
export type Silent = "not" | "unwrap" | "pile" | "pileItems" | "pileContents";

export const PHRASES: Readonly<Record<Exclude<Operation, Silent>, Phrasing>> = {
  add: infix("+", HOLD.sum),
  subtract: infix("−", HOLD.sum),
  multiply: infix("×", HOLD.product),
  divide: { ...infix("÷", HOLD.product), says: "$1 ÷ $2 (rounded down)" },
  divideUp: { ...infix("÷", HOLD.product), says: "$1 ÷ $2 (rounded up)" },
  remainder: noun("the remainder of $1 ÷ $2"),
  negate: noun("−$1"),
  abs: noun("$1 without its sign"),
  equal: truth("$1 is $2", "$1 is not $2"),
  unequal: truth("$1 is not $2", "$1 is $2"),
  less: truth("$1 is less than $2", "$1 is at least $2"),
  atMost: truth("$1 is at most $2", "$1 is more than $2"),
  greater: truth("$1 is more than $2", "$1 is at most $2"),
  atLeast: truth("$1 is at least $2", "$1 is less than $2"),
  joinText: infix("followed by", HOLD.sum),
  range: { says: "$1 to $2", hold: HOLD.noun, needs: [HOLD.sum] },
  concat: infix("plus", HOLD.sum),
  has: truth("$2 is among $1", "$2 is not among $1"),
  startingWith: noun("$1, going round from $2"),
  without: infix("without", HOLD.sum),
  count: noun("the number of $1"),
  exists: truth("there is something in $1", "there is nothing in $1"),
  any: truth("any of $1 holds", "none of $1 holds"),
  all: truth("all of $1 hold", "not all of $1 hold"),
  sum: noun("the sum of $1"),
  first: noun("the first of $1"),
  min: noun("the least of $1"),
  max: noun("the greatest of $1"),
  largestSet: noun("the size of the largest matching set in $1"),
  longestRun: noun("the length of the longest run in $1"),
  nthHighest: noun("number $2 from the top of $1"),
  pairsWon: noun("the number of pairs, from the highest down, in which $1 beat $2"),
  times: noun("$1\u00a0$2"),
  pool: infix("+", HOLD.sum),
  modify: infix("+", HOLD.sum),
  sides: noun("the sides of $1"),
  roll: noun("a roll of $1"),
  reroll: noun("$1 with $2 rolled again"),
  random: noun("one at random from $1"),
  pileSize: noun("the size of $1"),
  pileTop: noun("the top $2 of $1"),
  shuffle: deed("shuffle $1"),
  deal: deed("deal $3 from $1 to $2"),
  putOn: deed("put $2 on $1"),
  putUnder: deed("put $2 under $1"),
  pileSet: deed("$1 becomes $2"),
  pileAdd: deed("add $2 to $1"),
  pileTake: deed("take $2 out of $1"),
  pileDraw: noun("one drawn from $1"),
  showPile: deed("show the top $2 of $1"),
  show: deed("show $1"),
  arrange: deed("$3 looks at the top $2 of $1, and puts them back in any order"),
  total: noun("the total of $1"),
  highest: noun("the highest die of $1"),
  lowest: noun("the lowest die of $1"),
  faces: noun("the faces of $1"),
  dice: noun("the dice of $1"),
  countFaces: noun("the number of dice that show $2 in $1"),
  only: noun("only the $2 dice of $1"),
  keepHighest: noun("the highest $2 of $1"),
  keepLowest: noun("the lowest $2 of $1"),
  dropHighest: noun("$1 without its highest $2"),
  dropLowest: noun("$1 without its lowest $2"),
  dieValue: noun("what $1 shows"),
  dieOf: noun("the sort of $1"),
  cellX: noun("$1’s column"),
  cellY: noun("$1’s row"),
  boardOf: noun("$1’s board"),
  boardCells: noun("the spaces of $1"),
  boardWidth: noun("the width of $1"),
  boardHeight: noun("the height of $1"),
  boardAt: noun("the space ($2, $3) of $1"),
  boardCell: noun("the space ($2, $3) of $1"),
  block: noun("the $4 by $5 spaces from ($2, $3) on $1"),
  distance: noun("the distance from $1 to $2"),
  straightDistance: noun("the straight distance from $1 to $2"),
  neighbors: noun("the spaces next to $1"),
  around: noun("the spaces within $2 of $1"),
  shifted: noun("the space $2 across and $3 down from $1"),
  turned: noun("$1 turned $2° to the right"),
  ahead: noun("the space $3 ahead of $1, facing $2"),
  bearing: noun("the direction from $1 to $2"),
  angleOff: noun("the angle to $3 from $1, facing $2"),
  arc: noun("the spaces within $4 of $1 and within $3° of $2"),
  line: noun("the line from $1 to $2"),
  ray: noun("the line from $1 through $2 and beyond"),
  edgesCrossed: noun("the edges between $1 and $2"),
  edgeBetween: noun("the edge between $1 and $2"),
  edgesOf: noun("the edges of $1"),
  cellsBeside: noun("the spaces beside $1"),
  touching: noun("the edges that touch $1"),
  pieceAt: noun("the $1 on $2"),
  piecesAt: noun("every $1 on $2"),
  isKind: truth("$1 is of the kind $2", "$1 is not of the kind $2"),
  asKind: noun("$1 as $2"),
  numbered: noun("$1 number $2"),
  covered: noun("the spaces under $1"),
  linkBetween: noun("the link between $1 and $2"),
  removed: truth("$1 is out of play", "$1 is in play"),
  revealed: truth("$1 is revealed", "$1 is hidden"),
  remove: deed("take $1 out of play"),
  reveal: deed("reveal $1"),
  hide: deed("hide $1"),
  fail: deed("this can’t happen ($1)"),
  flaw: deed("$1 is not allowed ($2)"),
  win: deed("the game is won by $1"),
  tie: deed("the game ends in a tie"),
  lose: deed("everyone loses the game"),
  winByScore: deed("the game is won by whoever has the highest score"),
  winner: noun("the winner"),
  onTurn: noun("the player on turn"),
  over: truth("the game is over", "the game is not over"),
};

/** The first or last operand of these operations is a kind, which is named and not listed. */
export const KIND_OPERANDS: Readonly<Partial<Record<Operation, number>>> = {
  numbered: 0,
  pieceAt: 0,
  piecesAt: 0,
  isKind: 1,
  asKind: 1,
};

/** A name that starts with one of these reads as a sentence about its first parameter: "unit can move". */
export const DENIED_VERBS: ReadonlyMap<string, string> = new Map([
  ["is", "is not"],
  ["has", "has not"],
  ["can", "can’t"],
  ["could", "could not"],
  ["may", "may not"],
  ["must", "need not"],
  ["needs", "doesn’t need"],
]);
