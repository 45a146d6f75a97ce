/** Where a piece of code stands. A context never changes: a `let` or a test gives a new one. */
import type { Name } from "../../../language/index";
import type { Expression, Local, Type } from "../../../runtime/bundle/code";
import type { Widen } from "../types/inference";
import { NOTHING } from "../types/types";
import type { Program } from "./program";
import type { Changeable, FieldSymbol, GlobalSymbol, GroupSymbol, Home, RuleSymbol, Visibility } from "./symbols";
import { viewFrom } from "./visibility";

export interface Variable {
  readonly local: Local;
  /** Only a `var` and a `changed` parameter, which is one in a `before`, can be assigned. */
  readonly role: "let" | "var" | "item" | "parameter" | "changed" | "given";
  readonly widen?: Widen;
  readonly outer: Variable | null;
  /** How many are in sight, with this one. */
  readonly count: number;
}

/** What an action, or a change to one, needs in order to read the `let` lines of its turns. */
export interface TurnLets {
  readonly turns: readonly RuleSymbol[];
  /** The turns' parameters, by name, as the code at hand has them. */
  readonly parameters: ReadonlyMap<string, Local>;
  /** Gives what stands for the name. Without it, the value is worked out wherever it is read. */
  readonly keep?: (context: Context, name: Name, value: Expression) => Expression;
}

export interface Site {
  readonly kind:
    | "value"
    | "rule"
    | "action"
    | "flow"
    | "setup"
    | "ending"
    | "example"
    | "question"
    | "before"
    | "instead"
    | "amend"
    | "after";
  /** The rule or action that this code is, or changes. */
  readonly owner?: Changeable;
  /** The result of the owner. */
  readonly result: Type;
  /** The state whose first value this is. */
  readonly state?: GlobalSymbol;
  /** The field whose default or bounds this is. Bounds can read the fields below it too. */
  readonly field?: { readonly symbol: FieldSymbol; readonly self: Local; readonly readsAll?: boolean };
  /** Names that a designer may expect here but that aren't in sight, each with what to do about it. */
  readonly withheld?: ReadonlyMap<string, string>;
  /** The rules whose parameter defaults are being filled in. */
  readonly defaultsOf?: readonly Changeable[];
  readonly turnLets?: TurnLets | undefined;
  /** Among `picks`, a row is only its name. */
  readonly anyRow?: boolean;
  /** Dice as players type them: each term is rolled by itself. */
  readonly rollsEachTerm?: boolean;
}

export interface Context {
  readonly program: Program;
  readonly group: GroupSymbol | null;
  readonly view: Visibility;
  readonly site: Site;
  readonly scope: Variable | null;
  /** The locals that are known not to be `none`. */
  readonly narrowed: ReadonlySet<number>;
  readonly loop: { hasBreak: boolean } | null;
}

const NONE_NARROWED: ReadonlySet<number> = new Set();

export function contextAt(program: Program, home: Pick<Home, "group" | "game">, site: Partial<Site> = {}): Context {
  return {
    program,
    group: home.group,
    view: viewFrom(home),
    site: { kind: "value", result: NOTHING, ...site },
    scope: null,
    narrowed: NONE_NARROWED,
    loop: null,
  };
}

export function withSite(context: Context, site: Partial<Site>): Context {
  return { ...context, site: { ...context.site, ...site } };
}

export function withVariable(context: Context, local: Local, role: Variable["role"], widen?: Widen): Context {
  const { scope: outer } = context;
  return { ...context, scope: { local, role, widen, outer, count: (outer?.count ?? 0) + 1 } };
}

export function withVariables(context: Context, locals: readonly Local[], role: Variable["role"]): Context {
  return locals.reduce((inner, local) => withVariable(inner, local, role), context);
}

export function findVariable(context: Context, name: string): Variable | null {
  let variable = context.scope;
  while (variable && variable.local.name !== name) variable = variable.outer;
  return variable;
}

/** The innermost variable comes first. */
export function variablesInSight({ scope }: Context): Variable[] {
  const variables: Variable[] = [];
  for (let variable = scope; variable; variable = variable.outer) variables.push(variable);
  return variables;
}
