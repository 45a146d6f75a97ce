/**
 * The syntax tree.
 *
 * Invariant: any text gives a tree. Where the parser reported an error, an expression or a type is `missing`, or the
 * declaration is `broken`; no name is ever invented. The checker says nothing more about those.
 */
import type { Span } from "./diagnostic";

interface Node {
  readonly at: Span;
}

export interface Name extends Node {
  /** The text is in Unicode normal form C. */
  readonly text: string;
}

export interface SourceTree {
  readonly declarations: readonly Declaration[];
}

export type TypeSyntax = Node &
  (
    | { readonly kind: "named"; readonly name: Name }
    | { readonly kind: "optional"; readonly inner: TypeSyntax }
    /** `[Card]`, or `pile of Card`. */
    | { readonly kind: "list" | "pile"; readonly item: TypeSyntax }
    | { readonly kind: "map"; readonly key: Name; readonly item: TypeSyntax }
    | { readonly kind: "missing" }
  );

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

/** `4d6r1kh3`, `d%`, `4dF`, `d6!`. */
export interface DiceLiteral {
  readonly count: number;
  /** `d%` has 100 sides. */
  readonly sides: number | "fudge";
  /** The steps stand in the order in which they were written. */
  readonly steps: readonly DiceStep[];
}

type Comparison = "==" | "!=" | "<" | "<=" | ">" | ">=" | "has";
export type BinaryOperator = Comparison | "or" | "and" | "??" | ".." | "+" | "-" | "*" | "/" | "%" | "of";

/** `NAME in LIST [where TEST] [sorted by KEY [descending]]` */
export interface Selector extends Node {
  readonly name: Name;
  readonly list: Expression;
  readonly where: Expression | null;
  readonly sortedBy: Expression | null;
  readonly descending: boolean;
}

export interface Argument {
  /** `usually: x`, `owner: me`. */
  readonly label: Name | null;
  readonly value: Expression;
}

export interface Arm<Body> extends Node {
  /** The arm `_` has null for its patterns. A range is a `..` expression. */
  readonly patterns: readonly Expression[] | null;
  readonly body: Body;
}

export type Expression = Node &
  (
    | { readonly kind: "number"; readonly value: number }
    | { readonly kind: "bool"; readonly value: boolean }
    | { readonly kind: "none" }
    | { readonly kind: "text"; readonly parts: readonly (string | Expression)[] }
    | { readonly kind: "dice"; readonly dice: DiceLiteral }
    | { readonly kind: "name"; readonly name: Name }
    | { readonly kind: "brackets"; readonly inner: Expression }
    | { readonly kind: "list"; readonly items: readonly Expression[] }
    /** A null key is `_`. */
    | {
        readonly kind: "map";
        readonly entries: readonly { readonly key: Expression | null; readonly value: Expression }[];
      }
    /** `[VALUE for SELECTOR]`, `[SELECTOR]`, or either as a call's last argument. */
    | { readonly kind: "select"; readonly value: Expression | null; readonly selector: Selector }
    | { readonly kind: "unary"; readonly operator: "-" | "not"; readonly operand: Expression }
    | {
        readonly kind: "binary";
        readonly operator: BinaryOperator;
        readonly left: Expression;
        readonly right: Expression;
      }
    | { readonly kind: "if"; readonly test: Expression; readonly ifTrue: Expression; readonly ifFalse: Expression }
    | { readonly kind: "match"; readonly subject: Expression; readonly arms: readonly Arm<Expression>[] }
    /** `a.b`, or `a?.b` when `optional`. */
    | { readonly kind: "member"; readonly of: Expression; readonly name: Name; readonly optional: boolean }
    | { readonly kind: "index"; readonly of: Expression; readonly index: Expression }
    | { readonly kind: "call"; readonly callee: Expression; readonly arguments: readonly Argument[] }
    | { readonly kind: "spawn"; readonly name: Name; readonly arguments: readonly Argument[] }
    | { readonly kind: "missing" }
  );

export interface Block extends Node {
  readonly kind: "block";
  readonly statements: readonly Statement[];
}

/** `fire(a, b)`, `throw` or `pass`, in an example. */
export interface ActionCall extends Node {
  readonly name: Name;
  readonly arguments: readonly Argument[];
}

export type Statement = Node &
  (
    | {
        readonly kind: "let";
        readonly mutable: boolean;
        readonly name: Name;
        readonly type: TypeSyntax | null;
        readonly value: Expression;
      }
    | {
        readonly kind: "assign";
        readonly operator: "=" | "+=" | "-=";
        readonly target: Expression;
        readonly value: Expression;
      }
    /** `else if` is an `ifFalse` block that holds one `if`. */
    | { readonly kind: "if"; readonly test: Expression; readonly ifTrue: Block; readonly ifFalse: Block | null }
    /** In `for unit, points in …`, `first` is `unit`. */
    | {
        readonly kind: "for";
        readonly first: Name | null;
        readonly selector: Selector;
        readonly body: Block;
        readonly together?: true;
      }
    | { readonly kind: "while"; readonly test: Expression; readonly body: Block }
    | { readonly kind: "repeat"; readonly times: Expression | null; readonly body: Block }
    /** An arm without braces is a block of one statement. */
    | { readonly kind: "match"; readonly subject: Expression; readonly arms: readonly Arm<Block>[] }
    | { readonly kind: "break" | "continue" | "endTurn" }
    | { readonly kind: "return" | "cancel"; readonly value: Expression | null }
    | { readonly kind: "log"; readonly text: Expression }
    /** With no reason, it has that of the rule that it calls. */
    | {
        readonly kind: "require";
        readonly name: Name | null;
        readonly test: Expression;
        readonly reason: Expression | null;
      }
    /** `costs 1 from unit.ammo` */
    | {
        readonly kind: "costs";
        readonly name: Name | null;
        readonly amount: Expression;
        readonly from: Expression;
        readonly reason: Expression | null;
      }
    /** `once per round for unit` */
    | {
        readonly kind: "once";
        readonly per: Name;
        readonly subject: Expression | null;
        readonly reason: Expression | null;
      }
    | { readonly kind: "expression"; readonly value: Expression }
    | { readonly kind: "rolls" | "picks"; readonly values: readonly Expression[] }
    | { readonly kind: "play" | "expectRefused"; readonly action: ActionCall }
    | { readonly kind: "expect"; readonly test: Expression }
    | { readonly kind: "expectLogged"; readonly text: Expression; readonly wanted: boolean }
    | {
        readonly kind: "expectChance";
        readonly test: Expression;
        readonly after: ActionCall | null;
        /** Digits, of any length. A lone number has the denominator "1". */
        readonly numerator: string;
        readonly denominator: string;
      }
    /** A line that could not be read. `name` is the variable that it began to declare. */
    | { readonly kind: "broken"; readonly name: Name | null }
  );

/** `=> expression` or `{ block }`. */
export type Body = Expression | Block;

export interface Parameter {
  readonly name: Name;
  readonly type: TypeSyntax;
  /** `bonus: Int = 0` */
  readonly fallback: Expression | null;
}

export interface Documented extends Node {
  /** The `///` lines above it, without their marks, joined by newlines. */
  readonly doc: string | null;
}

/** A field of a kind, or a `state`. */
export interface Variable extends Documented {
  readonly name: Name;
  readonly secret: boolean;
  readonly type: TypeSyntax | null;
  readonly value: Expression | null;
  /** The range after `within`, as in `within 0..6`. */
  readonly bounds: Expression | null;
  readonly seenBy?: SeenBy;
  /** A pile's `type` is a list of the type that is written, and its `value` an empty list where none is. */
  readonly pile?: { readonly refills: Name | null };
  readonly upkeep: Upkeep | null;
}

/** `resets before round`, `resets after round` or `counts round`. */
export interface Upkeep extends Node {
  readonly step: "resetBefore" | "resetAfter" | "count";
  readonly rule: Name;
}

export interface SeenBy extends Node {
  readonly who: "all" | "owner" | "others" | "nobody";
}

/** `cell "%", "&" => …` */
export interface LegendEntry extends Documented {
  readonly of: Name;
  readonly symbols: readonly Name[];
  readonly body: Block;
}

export interface Row extends Documented {
  readonly name: Name;
  /** There is a cell for each column, as written, and null is an empty one. An enum's rows have none. */
  readonly cells: readonly (Expression | null)[];
}

/** The rule that a change names, with the parameters that it wants: `step(unit as mover)`. */
export interface Target extends Node {
  readonly name: Name;
  readonly parameters: readonly { readonly name: Name; readonly alias: Name | null }[];
}

export interface Condition {
  /** `forbid fire(unit), move(unit) …`: the targets after the first, which are changed alike. */
  readonly also: readonly Target[];
  readonly within: Target | null;
  readonly when: Expression | null;
}

/** `[in Scenario] [with A, B]` */
export interface Setting {
  readonly scenario: Name | null;
  readonly houses: readonly Name[];
}

/** The `2..4` of `players 2..4 of …`. */
export interface PlayerRange extends Node {
  readonly least: number;
  readonly most: number;
}

export type Declaration = Documented &
  (
    | { readonly kind: "game"; readonly title: string }
    | { readonly kind: "players"; readonly names: readonly Name[]; readonly range: PlayerRange | null }
    | { readonly kind: "playForScore" }
    | { readonly kind: "use"; readonly path: string; readonly pathAt: Span }
    | { readonly kind: "setting"; readonly name: Name; readonly type: TypeSyntax | null; readonly value: Expression }
    | ({ readonly kind: "state" } & Variable)
    | { readonly kind: "die"; readonly name: Name; readonly faces: Expression }
    | { readonly kind: "enum"; readonly extend: boolean; readonly name: Name; readonly rows: readonly Row[] }
    | {
        readonly kind: "table";
        readonly extend: boolean;
        readonly name: Name;
        /** The header, less its first cell. `extend table` may name an existing column without its type. */
        readonly columns: readonly {
          readonly name: Name;
          readonly type: TypeSyntax | null;
          readonly fallback: Expression | null;
        }[];
        readonly rows: readonly Row[];
        /** `from "guns.csv"`, which stands in place of the rows. */
        readonly sheet?: {
          readonly path: string;
          readonly pathAt: Span;
          /** `tab "Guns"`, in a workbook. */
          readonly tab: Name | null;
          /** `named by "Title"`: the heading of the column with the rows' names. */
          readonly namedBy: Name | null;
        };
      }
    | {
        readonly kind: "kind";
        readonly extend: boolean;
        readonly name: Name;
        readonly extends: Name | null;
        readonly fields: readonly Variable[];
      }
    | { readonly kind: "board"; readonly name: Name; readonly shape: Expression | null }
    | {
        readonly kind: "map";
        readonly board: Name;
        readonly withEdges: boolean;
        readonly text: string;
        readonly textAt: Span;
      }
    | { readonly kind: "legend"; readonly board: Name; readonly entries: readonly LegendEntry[] }
    | { readonly kind: "area"; readonly name: Name; readonly value: Expression }
    /** In `look Unit.life(unit)`, the `owner` is `Unit`. */
    | {
        readonly kind: "look";
        readonly owner: Name | null;
        readonly target: Target;
        readonly when: Expression | null;
        readonly properties: readonly { readonly name: Name; readonly value: Expression }[];
      }
    | {
        readonly kind: "rule" | "phase";
        readonly name: Name;
        readonly parameters: readonly Parameter[];
        readonly result: TypeSyntax | null;
        readonly body: Body;
        /** What a `require` that calls this rule says. It is written after `else`. */
        readonly reason?: Expression | null;
        /** The word that stands in place of `rule`. Such a rule is called for each player. */
        readonly word?: "advice" | "guess" | "score";
      }
    | {
        readonly kind: "turn";
        readonly name: Name;
        readonly parameters: readonly Parameter[];
        readonly by: Expression;
        readonly once: boolean;
        readonly optional: boolean;
        readonly lets: readonly Statement[];
      }
    | {
        readonly kind: "action";
        readonly name: Name;
        readonly parameters: readonly Selector[];
        /** The names after `during`, as in `during battle, aftermath`. */
        readonly during: readonly Name[];
        readonly body: Block;
      }
    | { readonly kind: "flow" | "setup"; readonly body: Block }
    | { readonly kind: "ending"; readonly name: Name; readonly when: Expression; readonly body: Block }
    | { readonly kind: "measure"; readonly name: Name; readonly value: Expression }
    | ({
        readonly kind: "example";
        readonly title: string;
        /** The example's own rules and changes, wherever they stand among its statements. */
        readonly declarations: readonly Declaration[];
        readonly body: Block;
      } & Setting)
    | ({ readonly kind: "odds"; readonly title: string; readonly value: Expression } & Setting)
    | ({
        readonly kind: "change";
        readonly timing: "before" | "instead" | "amend" | "amendLast" | "after";
        readonly target: Target;
        /** `before pass during TURN` */
        readonly during: Name | null;
        readonly body: Body;
      } & Condition)
    | ({
        readonly kind: "forbid";
        readonly target: Target;
        readonly during: Name | null;
        readonly because: Expression;
      } & Condition)
    | ({ readonly kind: "waive"; readonly requirement: Name; readonly target: Target } & Condition)
    /** `set goal = 50`, or `set Rifle.dice = …`, where the path may start with the table's name. */
    | {
        readonly kind: "set";
        readonly path: readonly Name[];
        /** The numbers in `set Deck.cell(3, 2) = …`. */
        readonly spot: readonly Expression[] | null;
        readonly value: Expression;
        readonly bounds: Expression | null;
        readonly upkeep: Upkeep | null;
        /** The change is written `replace goal = 50`, and so loses to every `set`. */
        readonly replaces: boolean;
      }
    /** `inside Ambush { … }`, `inside fire { … }`, or `inside "Cover" { … }` for a section. */
    | {
        readonly kind: "inside";
        readonly place: Name;
        readonly isSection: boolean;
        readonly declarations: readonly Declaration[];
      }
    /** `replace [OLD with] NEW`, `remove OLD`, or `insert NEW above OLD`. */
    | {
        readonly kind: "revision";
        readonly verb: "replace" | "remove" | "above" | "below";
        /** The first words of the old declaration. */
        readonly cited: Span | null;
        /** The new one, if there is one. */
        readonly declarations: readonly Declaration[];
      }
    /** A `require` is a declaration only after `replace`. */
    | { readonly kind: "require"; readonly statement: Extract<Statement, { kind: "require" }> }
    | { readonly kind: "section"; readonly title: string; readonly declarations: readonly Declaration[] }
    | {
        readonly kind: "scenario" | "house";
        readonly name: Name;
        readonly title: string;
        readonly extends: Name | null;
        readonly needs: readonly Name[];
        readonly with: readonly Name[];
        readonly excludes: readonly Name[];
        readonly overrides: readonly Name[];
        readonly declarations: readonly Declaration[];
      }
    /** A declaration that could not be read. Its name, if it got so far, is not reported as unknown elsewhere. */
    | { readonly kind: "broken"; readonly name: Name | null }
  );
