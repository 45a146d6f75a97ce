/** The values that operators join: literals, names, lists, selectors and a call's arguments. */
import type { IOrAlt } from "chevrotain";
import { LARGEST_NUMBER, readDice } from "../lexer/dice";
import type { Hole } from "../lexer/text";
import * as t from "../lexer/tokens";
import type { Argument, Expression, Selector } from "../syntax";
import { quote } from "../wording";
import { Names } from "./names";
import type { GrammarRule } from "./reader";

const { Keyword } = t;

/** An `{expression}` in a text, which is read once the tokens around it are done with. */
export interface PendingHole extends Hole {
  readonly depth: number;
  readonly fill: (expression: Expression) => void;
}

type Entry = { readonly key: Expression | null; readonly value: Expression };

/** Each text inside a text is scanned once more, so it counts as several levels. */
const DEPTH_OF_TEXT = 10;

export abstract class Values extends Names {
  protected holes: PendingHole[] = [];

  protected abstract expression(): Expression;

  protected missing(): Expression {
    return { kind: "missing", at: this.gap };
  }

  protected readonly values: IOrAlt<Expression>[] = [
    {
      ALT: () => {
        const name = this.nameOf(this.CONSUME(t.Name));
        return { kind: "name", name, at: name.at };
      },
    },
    { ALT: () => this.number(this.CONSUME(t.Digits)) },
    { ALT: () => this.text(this.CONSUME(t.Text)) },
    { ALT: () => this.dice(this.CONSUME(t.Dice)) },
    { ALT: () => ({ kind: "bool", value: true, at: this.spanOf(this.CONSUME(Keyword.true)) }) },
    { ALT: () => ({ kind: "bool", value: false, at: this.spanOf(this.CONSUME(Keyword.false)) }) },
    { ALT: () => ({ kind: "none", at: this.spanOf(this.CONSUME(Keyword.none)) }) },
    { ALT: () => ({ kind: "missing", at: this.spanOf(this.CONSUME(t.Faulty)) }) },
    { ALT: () => this.SUBRULE(this.brackets) },
    { ALT: () => this.SUBRULE(this.list) },
    { ALT: () => this.SUBRULE(this.spawn) },
  ];

  private number(token: t.Token): Expression {
    const value = Number(token.image);
    const at = this.spanOf(token);
    if (value <= LARGEST_NUMBER) return { kind: "number", value, at };
    this.slip(at, `${quote(token.image)} is too large.`, { hint: "Numbers run from -2147483648 to 2147483647." });
    return { kind: "missing", at };
  }

  private dice(token: t.Token): Expression {
    const dice = readDice(token.image);
    const at = this.spanOf(token);
    if (!("message" in dice)) return { kind: "dice", dice, at };
    this.slip(at, dice.message, { hint: dice.hint });
    return { kind: "missing", at };
  }

  private text(token: t.Token): Expression {
    const parts = (this.source.texts.get(token) ?? []).map((part, index): string | Expression => {
      if (typeof part === "string") return part;
      const fill = (expression: Expression): void => {
        parts[index] = expression;
      };
      this.holes.push({ ...part, depth: this.depth + DEPTH_OF_TEXT, fill });
      return { kind: "missing", at: this.source.report.span(part.start, part.end) };
    });
    return { kind: "text", parts, at: this.spanOf(token) };
  }

  private readonly brackets: GrammarRule<Expression> = this.RULE("brackets", (): Expression => {
    const open = this.CONSUME(t.OpenRound);
    const inner = this.element();
    if (this.sees(t.Comma) && !this.source.unclosed.has(open)) {
      this.giveUp(this.spanOf(this.LA(1)), "Round brackets hold one value.", { hint: "A list is written `[1, 2]`." });
    }
    this.close(open);
    return { kind: "brackets", inner, at: this.since(open.startOffset) };
  });

  private readonly list: GrammarRule<Expression> = this.RULE("list", (): Expression => {
    const open = this.CONSUME(t.OpenSquare);
    const entries: Entry[] = [];
    const items = this.items(open, () => {
      const first = this.element();
      const value = this.clause(t.Colon, () => this.expression());
      if (value) entries.push({ key: isBlank(first) ? null : first, value });
      return first;
    });
    return this.ACTION(() => this.listOf(items, entries, open));
  });

  private listOf(items: Expression[], entries: Entry[], open: t.Token): Expression {
    const at = this.since(open.startOffset);
    const select = items.find((item) => item.kind === "select" && !this.isBracketed(item));
    if (select && items.length === 1 && entries.length === 0) return { ...select, at };
    if (select) {
      this.slip(select.at, "A selector needs its brackets to itself.", {
        hint: "Join lists with `+`: `[a] + [u in Unit]`.",
      });
    } else if (entries.length === 0) return { kind: "list", items, at };
    else if (entries.length === items.length) return { kind: "map", entries, at };
    else
      this.slip(at, "Only some of these values have a key.", { hint: "Give each a key: `[Near: 1, Far: 2, _: 0]`." });
    return { kind: "missing", at };
  }

  private isBracketed(select: Expression): boolean {
    return select.kind === "select" && select.at.end > select.selector.at.end;
  }

  private readonly spawn: GrammarRule<Expression> = this.RULE("spawn", (): Expression => {
    const start = this.CONSUME(Keyword.spawn).startOffset;
    const name = this.name("the name of a kind");
    const given = this.OPTION(() => this.SUBRULE(this.arguments, { ARGS: [true] })) ?? [];
    return { kind: "spawn", name, arguments: given, at: this.since(start) };
  });

  /** A value, or a selector with or without `VALUE for`. */
  private element(): Expression {
    const start = this.offset;
    const selects = this.sees(Keyword.in, 2) && this.seesWord();
    const value = selects ? null : this.expression();
    const selector = selects
      ? this.SUBRULE(this.selector)
      : this.clause(Keyword.for, () => this.SUBRULE(this.selector));
    if (selector) return { kind: "select", value, selector, at: this.since(start) };
    return value ?? this.missing();
  }

  protected readonly selector: GrammarRule<Selector> = this.RULE("selector", (): Selector => {
    if (/^(?:each|every|all)$/.test(this.LA(1).image) && this.sees(t.Name, 2))
      this.drop(`A selector needs no ${quote(this.LA(1).image)}.`, "Write `for unit in Unit`.");
    const name = this.name();
    if (this.sees(t.Colon) || this.sees(Keyword.of)) {
      const at = this.spanOf(this.LA(1));
      this.slip(at, `${quote(name.text)} is picked from a list, with \`in\`.`, {
        hint: `Write ${quote(`${name.text} in Unit`)} or ${quote(`${name.text} in 1..6`)}.`,
        fix: this.touches(1) ? " in" : "in",
      });
      t.retag(this.LA(1), Keyword.in);
    }
    this.need(Keyword.in);
    const list = this.expression();
    if (this.sees(Keyword.if) || this.sees(Keyword.when))
      this.mend(Keyword.where, "A selector's test follows `where`.");
    const where = this.clause(Keyword.where, () => this.expression());
    if (/^(?:order(?:ed)?|sort)$/i.test(this.LA(1).image) && /^by$/i.test(this.LA(2).image)) this.mend(Keyword.sorted);
    const sortedBy = this.clause(Keyword.sorted, () => {
      this.need(Keyword.by, "It is written like this: `sorted by unit.life descending`.");
      this.skips(t.LineEnd);
      return this.expression();
    });
    if (sortedBy) this.mendDirection();
    const descending = this.flag(Keyword.descending, sortedBy !== null);
    if (this.sees(Keyword.for)) {
      this.giveUp(this.spanOf(this.LA(1)), "A selector goes through one list.", {
        hint: "For every pair, put one `for … { }` inside another, in a rule or a `setup`, and add to a list with `+=`.",
      });
    }
    return { name, list, where, sortedBy, descending, at: this.since(name.at.start) };
  });

  private mendDirection(): void {
    const { image } = this.LA(1);
    if (/^(?:desc|reversed?)$/i.test(image)) this.mend(Keyword.descending);
    else if (/^asc(?:ending)?$/i.test(image))
      this.drop("`sorted by` puts the lowest first by itself.", `Leave out ${quote(image)}.`);
  }

  protected readonly arguments: GrammarRule<Argument[], [fields?: boolean]> = this.RULE("arguments", (fields = false) =>
    this.items(this.CONSUME(t.OpenRound), () => {
      if (this.sees(t.Assign, 2) && this.sees(t.Name) && (fields || this.LA(1).image === "usually")) this.mendLabel();
      const labelled = this.sees(t.Colon, 2);
      const label = labelled ? this.name() : null;
      if (labelled) this.CONSUME(t.Colon);
      return { label, value: this.element() };
    }),
  );

  private mendLabel(): void {
    const label = this.LA(1);
    const sign = this.LA(2);
    this.slip(this.spanOf(sign), "A name and its value have a `:` between them here.", {
      hint: `Write ${quote(`${label.image}: …`)}.`,
      fix: { at: this.source.report.span(t.endOf(label), t.endOf(sign)), text: ":" },
    });
    t.retag(sign, t.Colon);
  }
}

export function isBlank(expression: Expression): boolean {
  return expression.kind === "name" && expression.name.text === "_";
}
