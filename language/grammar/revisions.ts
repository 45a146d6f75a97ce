/** `replace`, `remove`, `insert` and `inside`: changes to declarations themselves. */
import { EOF, type IOrAlt } from "chevrotain";
import type { Span } from "../diagnostic";
import * as t from "../lexer/tokens";
import { DECLARATION_WORDS } from "../lexer/words";
import type { Declaration } from "../syntax";
import { Boards } from "./boards";
import type { Bare } from "./data";

const { Keyword } = t;

/** The number of an optional part, for Chevrotain. */
const NEW_VALUE = 9;
const STARTERS: ReadonlySet<string> = new Set([...DECLARATION_WORDS, "require"]);

export abstract class Revisions extends Boards {
  protected abstract members(): Declaration[];
  protected abstract innerDeclaration(): Declaration;

  protected readonly revisionKinds: IOrAlt<Bare>[] = [
    this.declarationAfter(Keyword.inside, () => {
      const start = this.offset;
      const isSection = this.sees(t.Text);
      const text = isSection
        ? this.title()
        : this.name("a scenario, a house rule, an action or a section's title").text;
      return { kind: "inside", place: { text, at: this.since(start) }, isSection, declarations: this.members() };
    }),
    this.declarationAfter(Keyword.remove, () => this.revision("remove", this.citation(), null)),
    this.declarationAfter(Keyword.replace, () => {
      if (this.RECORDING_PHASE) this.option(NEW_VALUE, () => this.newValue(true));
      else if (this.sees(t.Assign, 2) || this.sees(t.Dot, 2)) return this.newValue(true);
      const cited = this.citesFirst() ? this.citation() : null;
      if (cited) {
        this.skips(t.LineEnd);
        this.need(Keyword.with);
        this.skips(t.LineEnd);
      }
      return this.revision("replace", cited, this.successor());
    }),
    this.declarationAfter(Keyword.insert, () => {
      const declaration = this.innerDeclaration();
      const isAbove = this.flag(Keyword.above);
      if (!isAbove) this.need(Keyword.below, "Say where it goes: `above` or `below`, and how that declaration starts.");
      return this.revision(isAbove ? "above" : "below", this.citation(), declaration);
    }),
  ];

  private revision(
    verb: "replace" | "remove" | "above" | "below",
    cited: Span | null,
    declaration: Declaration | null,
  ): Bare {
    const value = verb === "replace" && !cited && declaration && asNewValue(declaration);
    return value || { kind: "revision", verb, cited, declarations: declaration ? [declaration] : [] };
  }

  private successor(): Declaration {
    if (this.RECORDING_PHASE || this.LA(1).image !== "require") return this.innerDeclaration();
    const statement = this.SUBRULE(this.statement);
    const { at } = statement;
    return statement.kind === "require"
      ? { kind: "require", statement, doc: null, at }
      : { kind: "broken", name: null, doc: null, at };
  }

  /** How many tokens there are up to the end of the line or a `with` that a declaration follows. Blocks count whole. */
  private citationLength(): number {
    let depth = 0;
    for (let ahead = 1; ; ahead++) {
      if (this.sees(EOF, ahead) || (depth === 0 && (this.seesEnd(ahead) || this.seesWith(ahead)))) return ahead - 1;
      if (this.sees(t.OpenBrace, ahead)) depth++;
      else if (this.sees(t.CloseBrace, ahead)) depth--;
    }
  }

  private seesWith(ahead: number): boolean {
    const next = this.sees(t.LineEnd, ahead + 1) ? ahead + 2 : ahead + 1;
    return this.LA(ahead).image === "with" && STARTERS.has(this.LA(next).image);
  }

  private citesFirst(): boolean {
    if (this.RECORDING_PHASE) return false;
    const after = this.citationLength() + 1;
    return this.seesWith(after) || (this.sees(t.LineEnd, after) && this.seesWith(after + 1));
  }

  /** The first words of another declaration, which are only compared with it. */
  private citation(): Span {
    const start = this.offset;
    if (this.RECORDING_PHASE) return this.gap;
    const length = this.citationLength();
    if (length === 0) this.unexpected("the start of a declaration, such as `action ram`,");
    for (let left = length; left > 0; left--) this.SKIP_TOKEN();
    return this.since(start);
  }
}

/** `replace setting goal = 5` is `replace goal = 5`. */
function asNewValue(declaration: Declaration): Bare | null {
  const { kind } = declaration;
  if (kind !== "setting" && kind !== "state" && kind !== "area" && kind !== "die") return null;
  const value = kind === "die" ? declaration.faces : declaration.value;
  const { bounds = null, upkeep = null } = kind === "state" ? declaration : {};
  return value && { kind: "set", path: [declaration.name], spot: null, value, bounds, upkeep, replaces: true };
}
