/** What a ruleset declares. An `index` is the symbol's place in its list in the bundle. */
import type * as Syntax from "../../../language/index";
import type { Declared, Field, Group, Named, Seats } from "../../../runtime/bundle/bundle";
import type { Expression, Local, Selector, Span, Statement, Type } from "../../../runtime/bundle/code";
import type { Context } from "./context";
import type { Namespace } from "./namespace";

export type SyntaxOf<Kind extends Syntax.Declaration["kind"]> = Syntax.Declaration & { readonly kind: Kind };

/** A file with a `game` line that the opened file uses, with all that it uses itself. */
export interface UsedGame {
  readonly home: number;
  readonly files: ReadonlySet<number>;
  readonly isShipped: boolean;
}

export interface Visibility {
  /** The groups whose names can be seen. The base game's always can. */
  readonly groups: ReadonlySet<GroupSymbol>;
  readonly game?: UsedGame | undefined;
}

export interface Home {
  readonly group: GroupSymbol | null;
  readonly section: string | null;
  /** The used game that it is part of. The designer's own files have none. */
  readonly game?: UsedGame | undefined;
}

export interface Placed<Node = Syntax.Declaration> extends Home {
  readonly syntax: Node;
  /** The declaration follows `replace` or `insert`, and so stands in another's place. */
  readonly revises?: boolean;
}

export interface Revising extends Placed<SyntaxOf<"revision">> {
  /** What the `inside` blocks around it name. */
  readonly inSection: string | null;
  readonly inAction: Syntax.Name | null;
}

export interface NamedSymbol extends Home {
  readonly name: string;
  readonly at: Span;
  readonly doc: string | null;
  readonly index: number;
  /** A user of its game has taken its name. This one tells the two apart in the bundle, and reads the same on a screen. */
  alias?: string;
}

export interface GroupSymbol extends NamedSymbol {
  readonly kind: Group["kind"];
  readonly title: string;
  extends: GroupSymbol | null;
  needs: GroupSymbol[];
  with: GroupSymbol[];
  excludes: GroupSymbol[];
  overrides: GroupSymbol[];
  /** A group sees itself, and all that is on whenever it is. */
  readonly sees: Set<GroupSymbol>;
}

export interface PlayerSymbol extends NamedSymbol {
  readonly kind: "player";
}

export interface DieSymbol extends NamedSymbol {
  readonly kind: "die";
  readonly syntax: SyntaxOf<"die">;
  faces: readonly number[];
}

export interface BoardSymbol extends NamedSymbol {
  readonly kind: "board";
  readonly syntax: SyntaxOf<"board">;
  isPattern: boolean;
}

export interface TableSymbol extends NamedSymbol {
  readonly kind: "table";
  readonly rows: Namespace<RowSymbol>;
  readonly columns: Namespace<ColumnSymbol>;
}

export interface RowSymbol extends NamedSymbol {
  /** `insert` can change the index, until any code is translated. */
  index: number;
  readonly kind: "row";
  readonly table: TableSymbol;
}

export interface ColumnSymbol extends NamedSymbol {
  readonly kind: "column";
  readonly type: Type;
  readonly fallback: Syntax.Expression | null;
  readonly cells: Map<RowSymbol, Placed<Syntax.Expression>>;
  /** The `name` column that a sheet brings unasked. A row with no cell in it goes by its own name. */
  readonly isImplied?: boolean;
}

export interface KindSymbol extends NamedSymbol {
  readonly kind: "kind";
  /** The fields include those of the kind that it extends. */
  readonly fields: Namespace<FieldSymbol>;
  extends: KindSymbol | null;
}

/** The kinds that this one extends, nearest first. */
export function kindsAbove(kind: KindSymbol): KindSymbol[] {
  return kind.extends ? [kind.extends, ...kindsAbove(kind.extends)] : [];
}

export function pieceOf(kind: KindSymbol): Type {
  const above = kindsAbove(kind).map(({ index }) => index);
  return { kind: "piece", of: kind.index, ...(above.length > 0 && { above }) };
}

/** A setting, state or field. Its type and value are worked out when first asked for. */
interface Stored extends NamedSymbol {
  readonly syntax: Pick<Syntax.Variable, "type" | "value"> &
    Partial<Pick<Syntax.Variable, "bounds" | "upkeep" | "seenBy" | "pile">>;
  readonly secret: boolean;
  type?: Type;
  value?: Expression | null;
  checking?: boolean;
}

export interface GlobalSymbol extends Stored {
  readonly kind: "setting" | "state";
  readonly isArea?: boolean;
  readonly seats?: Seats;
}

export interface FieldSymbol extends Stored {
  readonly kind: "field";
  readonly of: KindSymbol;
  self?: NonNullable<Field["initial"]>["self"];
}

export type StoredSymbol = GlobalSymbol | FieldSymbol;

export interface RuleSymbol extends NamedSymbol {
  readonly kind: "rule" | "phase" | "turn";
  readonly syntax: SyntaxOf<"rule" | "phase" | "turn">;
  parameters?: readonly Local[];
  result?: Type;
  body?: readonly Statement[];
  checking?: boolean;
  /** The rule was called while its result was being worked out. */
  circular?: boolean;
}

export interface ActionHeading {
  readonly turns: readonly RuleSymbol[];
  readonly context: readonly Local[];
  readonly parameters: readonly Selector[];
  /** What the body sees. */
  readonly inside: Context;
}

export interface ActionSymbol extends NamedSymbol {
  readonly kind: "action";
  /** The action's declaration or, for a `pass`, the optional turn that offers it. */
  readonly source: SyntaxOf<"action"> | RuleSymbol;
  heading?: ActionHeading;
}

export type ValueSymbol = PlayerSymbol | DieSymbol | BoardSymbol | TableSymbol | KindSymbol | GlobalSymbol;
export type Changeable = RuleSymbol | ActionSymbol;

export function symbolFor(name: Syntax.Name, home: Home, doc: string | null, index: number): NamedSymbol {
  return { name: name.text, at: name.at, group: home.group, section: home.section, game: home.game, doc, index };
}

export function declared(home: Home, doc: string | null, at: Span): Declared {
  return { group: home.group?.index ?? null, section: home.section, doc, at };
}

export function named(symbol: Omit<NamedSymbol, "index">): Named {
  return { name: symbol.alias ?? symbol.name, ...declared(symbol, symbol.doc, symbol.at) };
}
