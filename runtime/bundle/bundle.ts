/**
 * A bundle: a whole ruleset, with every scenario and house rule, as plain JSON.
 *
 * Invariant: every list is in source order, with a used file counted at its `use`. Linking sorts by layer.
 */
import type { Expression, Local, Selector, Span, Statement, Type } from "./code";

export const BUNDLE_VERSION = 1;

/** The built-in kinds stand first in `Bundle.kinds`. */
export const PLAYER_KIND = 0;
export const CELL_KIND = 1;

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
  /** Enums too: tables with no columns. */
  readonly tables: readonly Table[];
  readonly kinds: readonly Named[];
  readonly fields: readonly Field[];
  readonly boards: readonly Board[];
  readonly settings: readonly Setting[];
  readonly states: readonly State[];
  readonly rules: readonly Rule[];
  readonly actions: readonly Action[];
  readonly changes: readonly Change[];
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

/** An `example` group holds one example's own declarations. The `override` group holds the caller's settings. */
export interface Group {
  readonly kind: "scenario" | "house" | "example" | "override";
  readonly name: string;
  readonly title: string;
  readonly doc: string | null;
  readonly at: Span;
  readonly extends: number | null;
  /** As written: linking follows `needs` and `extends` further. */
  readonly needs: readonly number[];
  readonly with: readonly number[];
  readonly excludes: readonly number[];
  readonly overrides: readonly number[];
}

export interface Declared {
  /** Null in the base game. */
  readonly group: number | null;
  /** The title of the innermost `section` around it. */
  readonly section: string | null;
  readonly doc: string | null;
  /** Its name, or its heading where it has no name. */
  readonly at: Span;
}

export interface Named extends Declared {
  readonly name: string;
}

export interface Die extends Named {
  readonly faces: readonly number[];
}

export interface Table extends Named {
  /** In the order in which they compare: the base game's, then the scenarios', then the house rules'. */
  readonly rows: readonly Named[];
  readonly columns: readonly Column[];
}

export interface Column extends Named {
  readonly type: Type;
  /** One for each row. Null where the row and the column come from groups that don't know each other. */
  readonly cells: readonly (Expression | null)[];
}

export interface Field extends Named {
  readonly of: number;
  readonly type: Type;
  readonly secret: boolean;
  /** Null if every `spawn` gives it. `value` may read earlier fields of the new piece, which is `self`. */
  readonly initial: { readonly self: Local; readonly value: Expression } | null;
}

export interface Board extends Named {
  readonly shape: { readonly kind: "square"; readonly width: Expression; readonly height: Expression };
}

export interface Setting extends Named {
  readonly type: Type;
  readonly value: Expression;
}

export interface State extends Setting {
  readonly secret: boolean;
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
  /** `me`, then the parameters that all of its turns have, under the same names. */
  readonly context: readonly Local[];
  readonly parameters: readonly Selector[];
  /** Everything down to the last `require`. The body sees these `let` names too. */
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
      /** For `amend` and `after`, where the rule has a result. */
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

export interface Procedure extends Declared {
  readonly body: readonly Statement[];
}

export interface Ending extends Named, Procedure {
  readonly when: Expression;
}

export interface Measure extends Named {
  /** An `Int`. */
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
  /** Never `Dice` or a `Roll`: those are rolled and totalled. */
  readonly value: Expression;
}
