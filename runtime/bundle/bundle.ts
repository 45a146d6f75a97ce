/**
 * A bundle: a whole ruleset, with every scenario and house rule, as plain JSON.
 *
 * Invariant: every list is in source order, with a used file counted at its `use`. Linking sorts by layer.
 */
import type { Expression, Local, Selector, Span, Statement, Type } from "./code";

export const BUNDLE_VERSION = 2;

/** The built-in kinds stand first in `Bundle.kinds`. */
export const PLAYER_KIND = 0;
export const CELL_KIND = 1;
export const EDGE_KIND = 2;
export const BOARD_KIND = 3;
export const LINK_KIND = 4;

/** The two ends of a `Link` stand first in `Bundle.fields`. */
export const LINK_ENDS = [0, 1] as const;

/** Players, and boards with their cells and edges, are never spawned or removed. */
export function isFixture(kind: number): boolean {
  return kind <= BOARD_KIND;
}

export interface Bundle {
  readonly format: "rulewright-bundle";
  readonly version: typeof BUNDLE_VERSION;
  readonly title: string;
  readonly doc: string | null;
  /** The opened file is the first. */
  readonly sources: readonly Source[];
  readonly groups: readonly Group[];
  readonly defaultScenario: number | null;
  readonly players: readonly Named[];
  readonly dice: readonly Die[];
  /** An enum is a table with no columns. */
  readonly tables: readonly Table[];
  readonly kinds: readonly Kind[];
  readonly fields: readonly Field[];
  readonly boards: readonly Board[];
  readonly maps: readonly BoardMap[];
  readonly legends: readonly LegendEntry[];
  readonly looks: readonly Look[];
  readonly settings: readonly Setting[];
  readonly states: readonly State[];
  readonly rules: readonly Rule[];
  /** The rules that bots call, each with a player. Advice gives an `Int`. */
  readonly advice: readonly number[];
  readonly guesses: readonly number[];
  /** The rules that add up to a player's score. */
  readonly scores: readonly number[];
  /** Where one of these is in play, bots want the most points rather than the most wins. */
  readonly playForScore: readonly Declared[];
  readonly actions: readonly Action[];
  readonly changes: readonly Change[];
  readonly revisions: readonly Revision[];
  readonly upkeeps: readonly Upkeep[];
  readonly flows: readonly Procedure[];
  readonly setups: readonly Procedure[];
  readonly endings: readonly Ending[];
  readonly measures: readonly Measure[];
  readonly examples: readonly Example[];
  readonly questions: readonly OddsQuestion[];
}

export interface Source {
  readonly path: string;
  readonly text: string;
}

/** The path of a source that holds one changed setting, as `name=value`. */
export const SETTING_PATH = "--set";

/**
 * An `example` group holds one example's own declarations. The `override` group holds the caller's settings. A `part`
 * is a house rule's `inside`: it is on just when all that it `needs` is, and the first of those is its house rule.
 */
export interface Group {
  readonly kind: "scenario" | "house" | "part" | "example" | "override";
  readonly name: string;
  readonly title: string;
  readonly doc: string | null;
  readonly at: Span;
  readonly extends: number | null;
  /** These lists are as the designer wrote them: linking follows `needs` and `extends` further. */
  readonly needs: readonly number[];
  readonly with: readonly number[];
  readonly excludes: readonly number[];
  readonly overrides: readonly number[];
}

export interface Declared {
  /** The group that declares it, or null in the base game. */
  readonly group: number | null;
  /** The title of the innermost `section` around it. */
  readonly section: string | null;
  readonly doc: string | null;
  /** Where the declaration's name stands, or its heading if it has no name. */
  readonly at: Span;
}

export interface Named extends Declared {
  readonly name: string;
}

export interface Die extends Named {
  readonly faces: readonly number[];
}

export interface Table extends Named {
  /** Rows stand in the order in which they compare: the base game's, then the scenarios', then the house rules'. */
  readonly rows: readonly Named[];
  readonly columns: readonly Column[];
}

export interface Column extends Named {
  readonly type: Type;
  /**
   * There is a cell for each row. It is null where the row and the column come from groups that don't know each other.
   */
  readonly cells: readonly (Expression | null)[];
}

export interface Kind extends Named {
  readonly extends: number | null;
}

/** The range that a number is kept in. A field's bounds read its piece as `self`. */
export interface Bounds {
  readonly self: Local | null;
  readonly low: Expression;
  readonly high: Expression;
}

/** Who sees a field or a state, and whether it is a pile. */
export interface Secrecy {
  /** Not everyone sees a secret value. Without `seenBy`, a field's owner sees it, and nobody sees a state. */
  readonly secret: boolean;
  readonly seenBy?: "others" | "nobody" | undefined;
  /** A pile's type is a list. It `refills` from a state, or from a field of the same piece. */
  readonly pile?: { readonly refills: { readonly of: "state" | "field"; readonly index: number } | null } | undefined;
}

export interface Field extends Named, Secrecy {
  readonly of: number;
  readonly type: Type;
  /**
   * The field's default, or null if every `spawn` gives it. `value` may read earlier fields of the new piece, which is
   * `self`.
   */
  readonly initial: { readonly self: Local; readonly value: Expression } | null;
  readonly bounds: Bounds | null;
}

export interface Board extends Named {
  /** `tiles` are squares whose number comes from a map. */
  readonly shape: "square" | "hex" | "track" | "tiles";
  /**
   * The sizes depend on the shape: width and height; the radius; the first and last number; or the squares along one
   * symbol of the map.
   */
  readonly sizes: readonly Expression[];
  /** Rules lay out more boards like it, so it needs no map of its own. */
  readonly isPattern: boolean;
}

export interface BoardMap extends Declared {
  readonly board: number;
  readonly withEdges: boolean;
  readonly text: string;
  readonly textAt: Span;
}

export interface LegendEntry extends Declared {
  readonly board: number;
  readonly of: "cell" | "edge";
  readonly symbols: readonly string[];
  readonly subject: Local;
  readonly body: readonly Statement[];
}

export const LOOK_PROPERTIES = [
  "icon",
  "colour",
  "symbol",
  "badge",
  "sees",
  "shown",
  "facing",
  "flat",
  "style",
  "most",
  "boxes",
  "cards",
  "on_token",
  "path",
  "area",
  "log",
  "title",
  "subtitle",
  "text",
  "cost",
  "corner",
  "bottom_left",
  "bottom_right",
  "art",
  "back",
  "sides",
  "roads",
  "stock",
  "workers",
  "layout",
] as const;

export type LookProperty = (typeof LOOK_PROPERTIES)[number];

export interface Look extends Declared {
  readonly subject: "kind" | "player" | "die" | "table" | "field" | "state" | "action";
  readonly index: number;
  /** An action's are counted as in `Target`. Any other subject has one parameter: the piece or row. */
  readonly bindings: Target["bindings"];
  readonly when: Expression | null;
  /** A value of `none` says nothing. */
  readonly properties: readonly { readonly name: LookProperty; readonly value: Expression }[];
}

export interface Stored extends Named {
  readonly type: Type;
  readonly value: Expression;
}

export interface Setting extends Stored {
  /** A named list of cells, which the table outlines and doesn't offer to change. */
  readonly isArea: boolean;
  /** The range of players whose `player_count` this setting is. */
  readonly seats?: Seats | undefined;
}

/** Of the `most` players from `first` on in `Bundle.players`, at least `least` take part. */
export interface Seats {
  readonly first: number;
  readonly least: number;
  readonly most: number;
}

export interface State extends Stored, Secrecy {
  /** It remembers picks for a `once per`. Nobody is shown it, since each pick is open or closed by itself. */
  readonly isMemory?: true;
  readonly bounds: Bounds | null;
}

/** A field or state that a rule puts back to its first value, or adds 1 to, as its first or its last step. */
export interface Upkeep extends Declared {
  readonly of: "field" | "state";
  readonly index: number;
  readonly rule: number;
  readonly step: "resetBefore" | "resetAfter" | "count";
}

export type Rule = Named & { readonly parameters: readonly Local[] } & (
    | {
        readonly kind: "rule" | "phase";
        readonly result: Type;
        /** `=> x` is `return x`, or `do x` where there is no result. */
        readonly body: readonly Statement[];
      }
    | { readonly kind: "turn"; readonly by: Expression; readonly once: boolean; readonly optional: boolean }
  );

export interface Requirement {
  readonly kind: "require";
  readonly at: Span;
  readonly name: string | null;
  readonly test: Expression;
  readonly reason: Expression;
}

/** Each optional turn has an action of its own that `passes`, is called `pass`, and whose body is `end turn`. */
export interface Action extends Named {
  readonly passes: boolean;
  /** Indexes into `Bundle.rules`. */
  readonly turns: readonly number[];
  /** The context is `me`, and then the parameters that all of the action's turns have, under the same names. */
  readonly context: readonly Local[];
  readonly parameters: readonly Selector[];
  /** The checks are everything down to the last `require`. The body sees these `let` names too. */
  readonly checks: readonly (Requirement | Extract<Statement, { kind: "let" }>)[];
  readonly body: readonly Statement[];
}

/** A rule or an action, with the locals under which a change sees its parameters. */
export interface Target {
  readonly kind: "rule" | "action";
  readonly index: number;
  /** `parameter` counts a rule's parameters, or an action's `context` and then its `parameters`. */
  readonly bindings: readonly { readonly parameter: number; readonly local: Local }[];
}

export interface Conditional extends Declared {
  readonly target: Target;
  readonly within: Target | null;
  readonly when: Expression | null;
}

export type Change =
  | (Conditional & {
      readonly kind: "before" | "instead" | "amend" | "amendLast" | "after";
      /** The variable by which `amend` and `after` read the rule's result, if it has one. */
      readonly result: Local | null;
      readonly body: readonly Statement[];
    })
  | (Conditional & { readonly kind: "forbid"; readonly reason: Expression })
  | (Conditional & { readonly kind: "waive"; readonly requirement: string })
  | (Declared & { readonly kind: "setSetting"; readonly setting: number; readonly value: Expression })
  | (Declared & {
      readonly kind: "setCell";
      readonly table: number;
      readonly row: number;
      readonly column: number;
      readonly value: Expression;
    });

/** The lists in which a declaration can be left out, or stand in another's place. */
export const LISTS = [
  "changes",
  "setups",
  "flows",
  "endings",
  "measures",
  "looks",
  "legends",
  "maps",
  "actions",
  "rules",
  "upkeeps",
] as const;

export type List = (typeof LISTS)[number];

/**
 * A change to a declaration itself. `index` is into `list`, or else into the bundle's list of that kind: the tables
 * for a row or a cell, the actions for a requirement, and the boards for a symbol. `subject` is what messages call it.
 */
export type Revision = Declared & { readonly subject: string; readonly index: number } & (
    | { readonly kind: "replace"; readonly list: List; readonly by: readonly number[] }
    | { readonly kind: "insert"; readonly list: List; readonly by: readonly number[]; readonly above: boolean }
    | { readonly kind: "rule"; readonly by: Rule }
    | { readonly kind: "action"; readonly by: Action }
    | { readonly kind: "requirement"; readonly check: number; readonly by: Requirement | null }
    | { readonly kind: "board"; readonly sizes: readonly Expression[] }
    /** The row is left out of its table's list. */
    | { readonly kind: "row"; readonly row: number }
    | { readonly kind: "cell"; readonly row: number; readonly column: number; readonly value: Expression }
    | { readonly kind: "setting"; readonly value: Expression }
    /** A revision that `isSet` beats every one that isn't. */
    | { readonly kind: "die"; readonly isSet: boolean; readonly faces: readonly number[] }
    | { readonly kind: "state"; readonly isSet: boolean; readonly value: Expression; readonly bounds: Bounds | null }
    | {
        readonly kind: "field";
        readonly isSet: boolean;
        readonly self: Local;
        readonly value: Expression;
        readonly bounds: Bounds | null;
      }
    /** The column and line count from 0, as in a map with edges. */
    | { readonly kind: "symbol"; readonly column: number; readonly line: number; readonly symbol: string }
  );

export interface Procedure extends Declared {
  readonly body: readonly Statement[];
}

export interface Ending extends Named, Procedure {
  readonly when: Expression;
}

export interface Measure extends Named {
  /** The value is always an `Int`. */
  readonly value: Expression;
}

/** The scenario and house rules that it names, or stands in. With no scenario, the default one applies. */
export interface Staged extends Declared {
  readonly title: string;
  readonly scenario: number | null;
  readonly houses: readonly number[];
}

export interface Example extends Staged {
  /** The group of its own declarations, if it has any. */
  readonly own: number | null;
  readonly body: readonly Statement[];
}

export interface OddsQuestion extends Staged {
  /** The value is never `Dice` or a `Roll`: those are rolled and totalled. */
  readonly value: Expression;
}
