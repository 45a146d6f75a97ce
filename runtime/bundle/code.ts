/**
 * The typed code in a bundle: plain JSON, with every name resolved to an index into the bundle's lists.
 *
 * A `T` is a `T?` as it stands, also inside lists, and `none` is `null`. Every other conversion is written out:
 * a roll used as a number is `total`, a lone value that fills a map is `map`, a narrowed name is `unwrap`.
 */

/** UTF-16 offsets into `Bundle.sources[file]`. */
export interface Span {
  readonly file: number;
  readonly start: number;
  readonly end: number;
}

export type Type =
  | { readonly kind: "int" | "bool" | "text" | "dice" | "roll" | "rolledDie" }
  /** `nothing`: a call with no result. `never`: `fail`, `win`, the items of `[]`, and what `none` is an optional of. */
  | { readonly kind: "nothing" | "never" }
  | { readonly kind: "row"; readonly table: number }
  /** `above` lists the kinds that this one extends, nearest first, where there are any. */
  | { readonly kind: "piece"; readonly of: number; readonly above?: readonly number[] }
  | { readonly kind: "optional"; readonly inner: Type }
  | { readonly kind: "list"; readonly item: Type }
  /** A pile itself, not its items. Only a parameter has this type, and the first operand of the operations on piles. */
  | { readonly kind: "pile"; readonly holds: Type }
  | { readonly kind: "map"; readonly table: number; readonly item: Type };

/** A parameter or variable. Its `id` is not negative, and is unique in the whole bundle. */
export interface Local {
  readonly id: number;
  readonly name: string;
  readonly type: Type;
}

export interface FaceTest {
  readonly sign: "=" | "<" | "<=" | ">" | ">=";
  readonly face: number;
}

/** A modifier of dice. An explosion with no test is on the highest face. */
export type DiceStep =
  | { readonly kind: "reroll"; readonly test: FaceTest; readonly once: boolean }
  | {
      readonly kind: "explode";
      readonly test: FaceTest | null;
      readonly compounds: boolean;
      readonly penetrates: boolean;
    }
  | { readonly kind: "keep"; readonly mode: "kh" | "kl" | "dh" | "dl"; readonly count: number }
  | { readonly kind: "min" | "max"; readonly face: number }
  | { readonly kind: "successes"; readonly test: FaceTest };

export interface DiceLiteral {
  readonly count: number;
  /** A number of sides, `dF`, or an index into `Bundle.dice`. */
  readonly sides: number | "fudge" | { readonly die: number };
  /** The steps stand in the order in which they were written. */
  readonly steps: readonly DiceStep[];
}

export interface Selector {
  readonly item: Local;
  readonly list: Expression;
  readonly where: Expression | null;
  /** An `Int`, `Bool`, `Text`, row or piece, or a list of those, compared item by item. */
  readonly sortedBy: Expression | null;
  readonly descending: boolean;
}

/** Questions about the shape of boards. Each is a method of `Geometry`, which says what it takes. */
export const MEASURINGS = [
  "boardCells",
  "boardWidth",
  "boardHeight",
  "boardAt",
  "boardCell",
  "block",
  "distance",
  "straightDistance",
  "neighbors",
  "around",
  "shifted",
  "turned",
  "ahead",
  "bearing",
  "angleOff",
  "arc",
  "line",
  "ray",
  "edgesCrossed",
  "edgeBetween",
  "edgesOf",
  "cellsBeside",
  "touching",
] as const;

export type Measuring = (typeof MEASURINGS)[number];

/** A state or a field that is a pile stands nowhere but in `pile(…)`. All but `show` take what that gives first. */
export const PILE_OPERATIONS = [
  "pile",
  // The size is public. `pileContents` gives the items in any order, and `pileTop` takes an Int.
  "pileSize",
  "pileItems",
  "pileContents",
  "pileTop",
  // `deal(from, to, Int)`; `putOn(to, item)`, which may take the pile that it comes from as well
  "shuffle",
  "deal",
  "putOn",
  "putUnder",
  // `=` and `+=` take a list, and `-=` an item; `draw` takes nothing more.
  "pileSet",
  "pileAdd",
  "pileTake",
  "pileDraw",
  // `showPile(pile, Int)` and `show(anything)` may take a Player as well. `arrange(pile, Int, Player, Text)`
  "showPile",
  "show",
  "arrange",
] as const;

/** Operators and the library. Arguments are evaluated left to right. */
export const OPERATIONS = [
  // (Int, Int), or one Int
  "add",
  "subtract",
  "multiply",
  "divide",
  "remainder",
  "divideUp",
  "negate",
  "abs",
  // `equal` and `unequal` take any two values of one type, optional or not; the others take what `sortedBy` takes.
  "equal",
  "unequal",
  "less",
  "atMost",
  "greater",
  "atLeast",
  "not",
  // (Text, Text)
  "joinText",
  // `range(Int, Int)`, `concat(list, list)`, `has(list, item)`, `startingWith(list, item)`, `without(list, item)`
  "range",
  "concat",
  "has",
  "startingWith",
  "without",
  // Each takes one list; `min(a, b)` is `min([a, b])`. `min` and `max` take items that `sortedBy` takes.
  "count",
  "exists",
  "any",
  "all",
  "sum",
  "first",
  "min",
  "max",
  // `largestSet(list)`, `longestRun([Int])`, `nthHighest([Int], Int)`, `pairsWon([Int], [Int])`
  "largestSet",
  "longestRun",
  "nthHighest",
  "pairsWon",
  // `times(Int, Dice)`, `pool(Dice, Dice)`, `modify(Dice, Int)`, `sides(Dice)`
  "times",
  "pool",
  "modify",
  "sides",
  // `roll(Dice)`, `reroll(Roll, [rolledDie])`, `random(list)`
  "roll",
  "reroll",
  "random",
  // These read a Roll. `countFaces(Roll, [Int])`, `only(Roll, Dice)`; the last four take an Int.
  "total",
  "highest",
  "lowest",
  "faces",
  "dice",
  "countFaces",
  "only",
  "keepHighest",
  "keepLowest",
  "dropHighest",
  "dropLowest",
  // These read a rolledDie, and give an Int and Dice.
  "dieValue",
  "dieOf",
  "cellX",
  "cellY",
  "boardOf",
  ...MEASURINGS,
  ...PILE_OPERATIONS,
  // Each takes a kind's `pieces` and then a cell; or a piece and then a kind's `pieces`.
  "pieceAt",
  "piecesAt",
  "isKind",
  "asKind",
  // `numbered(a kind's pieces, Int)`
  "numbered",
  // `covered(piece)`, `linkBetween(Cell, Cell)`
  "covered",
  "linkBetween",
  // These take a piece. `reveal` may take a Player as well.
  "removed",
  "revealed",
  "remove",
  "reveal",
  "hide",
  // `fail(Text)`, `flaw(anything, Text)`, `win([Player])`, `tie()`, `lose()`, `winByScore()`
  "fail",
  "flaw",
  "win",
  "tie",
  "lose",
  "winByScore",
  // No arguments.
  "winner",
  "onTurn",
  "over",
  // A `T?` that was narrowed to a `T`.
  "unwrap",
] as const;

export type Operation = (typeof OPERATIONS)[number];

export interface Arm<Body> {
  /** The arm `_` has null for its patterns. */
  readonly patterns: readonly Pattern[] | null;
  readonly body: Body;
}

export type Pattern =
  | { readonly kind: "value"; readonly value: Expression }
  | { readonly kind: "between"; readonly low: Expression; readonly high: Expression };

export interface Argument {
  /** Which parameter or field it is for. Arguments stand, and are evaluated, in written order. */
  readonly index: number;
  readonly value: Expression;
}

export type ChoiceForm = "choose" | "confirm" | "chooseOrNone" | "chooseSome" | "share" | "askText" | "arrange";

/** Code that a probe works out for each edge, cell or step that it meets, which it sees as `locals`. */
export interface ProbeTest {
  readonly locals: readonly Local[];
  readonly value: Expression;
}

export type Expression = { readonly type: Type; readonly at: Span } & (
  | { readonly kind: "constant"; readonly value: number | boolean | string | null }
  | { readonly kind: "dice"; readonly dice: DiceLiteral }
  | { readonly kind: "row"; readonly table: number; readonly row: number }
  | { readonly kind: "player"; readonly player: number }
  /** A scenario counts as on when the chosen one extends it. */
  | { readonly kind: "isOn"; readonly group: number }
  | { readonly kind: "local"; readonly id: number }
  | { readonly kind: "state"; readonly state: number }
  | { readonly kind: "setting"; readonly setting: number }
  | { readonly kind: "field"; readonly of: Expression; readonly field: number }
  | { readonly kind: "column"; readonly of: Expression; readonly table: number; readonly column: number }
  /** This looks into a list or a map. */
  | { readonly kind: "index"; readonly of: Expression; readonly index: Expression }
  /** Inside the value of an `assign`: what its place holds once the other operand is worked out. `x += 1` assigns `add(current, 1)`. */
  | { readonly kind: "current" }
  | { readonly kind: "pieces"; readonly of: number }
  | { readonly kind: "rows"; readonly table: number }
  /** A declared board, as its list of cells or as a `Board`. */
  | { readonly kind: "cells" | "board"; readonly board: number }
  | { readonly kind: "layOut"; readonly board: number; readonly plan: Expression; readonly withEdges: Expression }
  /**
   * `reach(start, points)`, `path(start, goal, points)` and `pathCost` have one test, the cost of a step.
   * `inSight(a, b, pastCorners)` has one for edges and one for cells.
   */
  | {
      readonly kind: "probe";
      readonly form: "reach" | "path" | "pathCost" | "inSight";
      readonly operands: readonly Expression[];
      readonly tests: readonly (ProbeTest | null)[];
    }
  | { readonly kind: "cellAt"; readonly board: number; readonly x: Expression; readonly y: Expression }
  | { readonly kind: "list"; readonly items: readonly Expression[] }
  /** `rest` is evaluated once, and fills every row without an entry. */
  | {
      readonly kind: "map";
      readonly table: number;
      readonly entries: readonly Argument[];
      readonly rest: Expression | null;
    }
  /** An expression among the parts may have any type. */
  | { readonly kind: "text"; readonly parts: readonly (string | Expression)[] }
  | { readonly kind: "select"; readonly selector: Selector; readonly value: Expression | null }
  | { readonly kind: "operate"; readonly operation: Operation; readonly operands: readonly Expression[] }
  /** `orElse` is `??`. */
  | { readonly kind: "and" | "or" | "orElse"; readonly left: Expression; readonly right: Expression }
  | { readonly kind: "if"; readonly test: Expression; readonly ifTrue: Expression; readonly ifFalse: Expression }
  /** `subject?.rest`: `none` if the subject is, and otherwise `rest`, which reads the subject as `local`. */
  | { readonly kind: "chain"; readonly subject: Expression; readonly local: Local; readonly rest: Expression }
  | { readonly kind: "match"; readonly subject: Expression; readonly arms: readonly Arm<Expression>[] }
  /** This calls a rule, phase or turn, with an argument for every parameter. */
  | { readonly kind: "call"; readonly rule: number; readonly arguments: readonly Argument[] }
  | { readonly kind: "usual" }
  /** `index` is into `Bundle.fields`. Fields that are left out take their `initial` value, in order, afterwards. */
  | { readonly kind: "spawn"; readonly of: number; readonly fields: readonly Argument[] }
  | { readonly kind: "draw"; readonly from: Place }
  | {
      readonly kind: "choice";
      readonly form: ChoiceForm;
      readonly player: Expression;
      readonly prompt: Expression;
      /** `confirm` and `askText` have no options. */
      readonly options: Expression | null;
      /** The sizes that `chooseSome` allows, as an `[Int]`, or the points that `share` hands out. */
      readonly amount: Expression | null;
      readonly usually: Expression | null;
    }
);

/** Somewhere to store a value. `type` is what it holds. */
export type Place = { readonly type: Type; readonly at: Span } & (
  | { readonly kind: "local"; readonly id: number }
  | { readonly kind: "state"; readonly state: number }
  | { readonly kind: "field"; readonly of: Expression; readonly field: number }
  | { readonly kind: "element"; readonly of: Place; readonly index: Expression }
);

/** An action as an example plays it. The arguments are in the order of its parameters, and each may be a `T?`. */
export interface Play {
  readonly action: number | "pass";
  readonly arguments: readonly Expression[];
}

export type Statement = { readonly at: Span } & (
  | { readonly kind: "let"; readonly local: Local; readonly value: Expression }
  | { readonly kind: "assign"; readonly place: Place; readonly value: Expression }
  | { readonly kind: "do"; readonly value: Expression }
  | {
      readonly kind: "if";
      readonly test: Expression;
      readonly ifTrue: readonly Statement[];
      readonly ifFalse: readonly Statement[];
    }
  /** While a loop that is `together` runs, nobody observes what happens in another's round. */
  | {
      readonly kind: "for";
      readonly selector: Selector;
      readonly body: readonly Statement[];
      readonly together?: true | undefined;
    }
  | { readonly kind: "while"; readonly test: Expression; readonly body: readonly Statement[] }
  | { readonly kind: "repeat"; readonly times: Expression | null; readonly body: readonly Statement[] }
  | { readonly kind: "match"; readonly subject: Expression; readonly arms: readonly Arm<readonly Statement[]>[] }
  | { readonly kind: "break" | "continue" | "endTurn" }
  /** In a change, `return` leaves that change alone. */
  | { readonly kind: "return" | "cancel"; readonly value: Expression | null }
  | { readonly kind: "log"; readonly text: Expression }
  | ExampleStatement
);

export type ExampleStatement =
  /** A row among the `picks` is matched by its name, so any table with that name will do. */
  | { readonly kind: "rolls" | "picks"; readonly values: readonly Expression[] }
  | { readonly kind: "play" | "expectRefused"; readonly play: Play }
  | { readonly kind: "expect"; readonly test: Expression }
  | { readonly kind: "expectLogged"; readonly text: Expression; readonly wanted: boolean }
  | {
      readonly kind: "expectChance";
      readonly test: Expression;
      readonly after: Play | null;
      readonly numerator: string;
      readonly denominator: string;
    };
