/** Boards, their maps and legends, and how things look on them. */
import type { IOrAlt } from "chevrotain";
import * as t from "../lexer/tokens";
import type { Expression, LegendEntry, Name } from "../syntax";
import type { Bare } from "./data";
import type { GrammarRule } from "./reader";
import { Rules } from "./rules";

const { Keyword } = t;

export abstract class Boards extends Rules {
  protected readonly boardKinds: IOrAlt<Bare>[] = [
    this.declarationAfter(Keyword.board, () => {
      const name = this.declare();
      return { kind: "board", name, shape: !this.RECORDING_PHASE && this.seesEnd() ? null : this.initialValue() };
    }),
    this.declarationAfter(Keyword.map, () => {
      const board = this.name("a board's name");
      const withEdges = this.clause(Keyword.with, () => this.oneOf(["edges"], "`edges`")) !== null;
      this.skips(t.LineEnd);
      const { text, at } = this.quoted('a drawing between `"""` and `"""`');
      return { kind: "map", board, withEdges, text, textAt: at };
    }),
    this.declarationAfter(Keyword.legend, () => {
      const board = this.name("a board's name");
      return { kind: "legend", board, entries: this.legendEntries() };
    }),
    this.declarationAfter(Keyword.area, () => ({ kind: "area", name: this.declare(), value: this.initialValue() })),
    this.declarationAfter(Keyword.look, () => {
      const owner = this.sees(t.Dot, 2) ? this.name() : null;
      if (owner) this.skips(t.Dot);
      const target = this.SUBRULE(this.target);
      this.mendWhen();
      const when = this.clause(Keyword.when, () => this.expression());
      return {
        kind: "look",
        owner,
        target,
        when,
        properties: this.braced(this.property, { commas: true, broken: () => null }),
      };
    }),
  ];

  private legendEntries(): LegendEntry[] {
    return this.braced(this.legendEntry, { broken: () => null });
  }

  private readonly legendEntry: GrammarRule<LegendEntry> = this.RULE("legendEntry", (): LegendEntry => {
    const first = this.LA(1);
    const of = this.oneOf(["cell", "edge"], "`cell` or `edge`");
    const symbols: Name[] = [];
    do symbols.push(this.quoted("a symbol in quotes"));
    while (this.skips(t.Comma));
    this.arrow();
    const body = this.SUBRULE(this.armBody);
    return { of, symbols, body, doc: this.docOf(first), at: this.since(first.startOffset) };
  });

  private readonly property: GrammarRule<{ name: Name; value: Expression }> = this.RULE("property", () => {
    const name = this.name("a property, such as `icon`,");
    this.need(t.Colon, 'A look is made of lines such as `icon: "broadsword"`.');
    return { name, value: this.expression() };
  });

  private oneOf(words: readonly string[], wanted: string): Name {
    if (!this.RECORDING_PHASE && !words.includes(this.LA(1).image)) this.unexpected(wanted);
    return this.name();
  }

  private quoted(wanted: string): Name {
    const start = this.offset;
    return { text: this.title(wanted).normalize("NFC"), at: this.since(start) };
  }
}
