/** Operators, by precedence climbing, and the expressions that start with a keyword. */
import { type IOrAlt, type OrMethodOpts, tokenMatcher } from "chevrotain";
import { LARGEST_NUMBER } from "../lexer/dice";
import { spaced } from "../lexer/scan";
import * as t from "../lexer/tokens";
import type { Arm, BinaryOperator, Expression } from "../syntax";
import { quote } from "../wording";
import type { GrammarRule } from "./reader";
import { isBlank, Values } from "./values";

const { Keyword } = t;

/** The loosest level comes first. `not` stands between `and` and the comparisons, and unary `-` after `of`. */
const LEVELS: readonly (readonly BinaryOperator[])[] = [
  ["or"],
  ["and"],
  ["==", "!=", "<", "<=", ">", ">=", "has"],
  ["??"],
  [".."],
  ["+", "-"],
  ["*", "/", "%"],
  ["of"],
];
const COMPARING = 2;
const TIGHTEST = LEVELS.length;
const OPERATORS: ReadonlyMap<string | undefined, { operator: BinaryOperator; level: number }> = new Map(
  LEVELS.flatMap((operators, level) => operators.map((operator) => [operator, { operator, level }] as const)),
);
const WORD_OPERATORS = [Keyword.and, Keyword.or, Keyword.has, Keyword.of];
const SIGNS_IN_WORDS: ReadonlyMap<string, t.TokenType> = new Map([
  ["to", t.Range],
  ["x", t.Times],
  ["mod", t.Remainder],
]);
const IF_USAGE = "As a value, it is written `if test then a else b`.";

export abstract class Expressions extends Values {
  /** The `=` of the assignment at hand. Any other `=` after a value is a slip for `==`. */
  protected assignment: t.Token | null = null;
  /** In a table's row, `||` is an empty cell. */
  protected inRow = false;

  protected expression(): Expression {
    return this.SUBRULE(this.operation);
  }

  private tighter(level: number): Expression {
    return this.SUBRULE(this.operation, { ARGS: [level] });
  }

  private readonly operation: GrammarRule<Expression, [loosest?: number]> = this.RULE(
    "operation",
    (loosest = 0): Expression => {
      const outer = this.height;
      this.descend();
      this.height = this.depth;
      if (this.sees(t.Name) && this.sees(t.Name, 2) && /^(?:N[oO][tT]|I[fF]|Spawn)$/.test(this.LA(1).image)) {
        this.promote(Keyword.not, Keyword.if, Keyword.spawn);
      }
      let left = this.OR(this.operands);
      this.MANY(() => {
        left = this.SUBRULE(this.suffix, { ARGS: [left] });
      });
      this.MANY1({
        GATE: () => this.nextLevel(loosest) >= loosest,
        DEF: () => {
          left = this.SUBRULE(this.infix, { ARGS: [left] });
        },
      });
      this.depth--;
      this.height = Math.max(outer, this.height);
      return left;
    },
  );

  private readonly operands: OrMethodOpts<Expression> = {
    ERR_MSG: "a value",
    DEF: [
      ...this.values,
      { ALT: () => this.SUBRULE(this.negative) },
      { ALT: () => this.SUBRULE(this.negation) },
      { ALT: () => this.SUBRULE(this.ifValue) },
      { ALT: () => this.SUBRULE(this.matchValue) },
    ] satisfies IOrAlt<Expression>[],
  };

  private readonly suffix: GrammarRule<Expression, [of: Expression]> = this.RULE(
    "suffix",
    (of: Expression): Expression => {
      const start = this.ACTION(() => of.at.start);
      const member = (dot: t.TokenType): Expression => {
        this.CONSUME(dot);
        const name = this.name("a field's name");
        return { kind: "member", of, name, optional: dot === t.MaybeDot, at: this.since(start) };
      };
      const result = this.OR<Expression>([
        { ALT: () => member(t.Dot) },
        { ALT: () => member(t.MaybeDot) },
        { ALT: () => ({ kind: "call", callee: of, arguments: this.SUBRULE(this.arguments), at: this.since(start) }) },
        {
          ALT: () => {
            const open = this.CONSUME(t.OpenSquare);
            const index = this.expression();
            this.close(open);
            return { kind: "index", of, index, at: this.since(start) };
          },
        },
      ]);
      this.grow();
      return result;
    },
  );

  /** The level of the operator that comes next, or -1. */
  private nextLevel(loosest: number): number {
    const next = this.LA(1);
    if (!tokenMatcher(next, t.Operator)) {
      if (next.tokenType === t.Name) this.mendWord(next);
      else if (next.tokenType === t.Assign && next !== this.assignment && loosest <= COMPARING) this.mendEquals(next);
      else if (next.tokenType === t.Bar && !this.inRow) this.mendBars(next);
      else return -1;
    }
    return OPERATORS.get(this.LA(1).tokenType.LABEL)?.level ?? -1;
  }

  private mendWord(word: t.Token): void {
    if (!t.startsValue(this.LA(2))) return;
    const sign = SIGNS_IN_WORDS.get(word.image);
    if (sign) this.mend(sign);
    else if (word.image === "is" && !this.sees(Keyword.not, 2)) this.mendEquals(word);
    else if (/^(?:and|or|has|of|adn|nad)$/i.test(word.image)) this.promote(...WORD_OPERATORS);
  }

  private mendEquals(sign: t.Token): void {
    const message =
      sign.image === "=" ? "A single `=` sets a value; it doesn't compare." : "`is` is written `==` here.";
    this.slip(this.spanOf(sign), message, { hint: "To compare, write `==`.", fix: "==" });
    t.retag(sign, t.Equals);
  }

  private mendBars(first: t.Token): void {
    if (this.sees(t.Bar, 2) && this.touches(2)) this.SKIP_TOKEN();
    const at = this.source.report.span(first.startOffset, t.endOf(this.LA(1)));
    const { text } = this.source.report;
    this.slip(at, `${quote(text.slice(at.start, at.end))} is written \`or\` here.`, {
      hint: "Write `or`.",
      fix: spaced("or", at, text),
    });
    t.retag(this.LA(1), Keyword.or);
  }

  private readonly infix: GrammarRule<Expression, [left: Expression]> = this.RULE(
    "infix",
    (left: Expression): Expression => {
      const sign = this.CONSUME(t.Operator);
      const { operator, level } = OPERATORS.get(sign.tokenType.LABEL) ?? { operator: "+", level: 0 };
      if (sign.tokenType === Keyword.or) this.skips(t.LineEnd);
      const right = this.tighter(operator === "??" || operator === "of" ? level : level + 1);
      this.grow();
      return this.ACTION((): Expression => {
        const at = this.since(left.at.start);
        const chained =
          level === COMPARING && left.kind === "binary" && OPERATORS.get(left.operator)?.level === COMPARING;
        if (!chained) return { kind: "binary", operator, left, right, at };
        this.reportChain(sign, left.right, operator !== "has" && left.operator !== "has");
        return { kind: "missing", at };
      });
    },
  );

  private reportChain(sign: t.Token, middle: Expression, mendable: boolean): void {
    const written = this.source.report.text.slice(middle.at.start, middle.at.end);
    const after = this.source.report.span(middle.at.end, middle.at.end);
    this.slip(this.spanOf(sign), "Comparisons can't be chained.", {
      hint: "Compare one pair at a time, as in `1 < x and x < 6`.",
      // Repeating a call could roll its dice twice.
      ...(mendable && !written.includes("(") && { fix: { at: after, text: ` and ${written}` } }),
    });
  }

  private readonly negative: GrammarRule<Expression> = this.RULE("negative", (): Expression => {
    const start = this.CONSUME(t.Minus).startOffset;
    if (Number(this.LA(1).image) === LARGEST_NUMBER + 1 && this.skips(t.Digits)) {
      return { kind: "number", value: -LARGEST_NUMBER - 1, at: this.since(start) };
    }
    return { kind: "unary", operator: "-", operand: this.tighter(TIGHTEST), at: this.since(start) };
  });

  private readonly negation: GrammarRule<Expression> = this.RULE("negation", (): Expression => {
    const start = this.CONSUME(Keyword.not).startOffset;
    return { kind: "unary", operator: "not", operand: this.tighter(COMPARING), at: this.since(start) };
  });

  private readonly ifValue: GrammarRule<Expression> = this.RULE("ifValue", (): Expression => {
    const start = this.CONSUME(Keyword.if).startOffset;
    this.refuseFormulaIf();
    return this.SUBRULE(this.branches, { ARGS: [start, this.expression()] });
  });

  /** Refuses a spreadsheet's `if(test, a, b)`. */
  protected refuseFormulaIf(): void {
    if (this.sees(t.OpenRound) && this.findAhead(({ tokenType }) => tokenType === t.Comma, 2) > 0)
      this.giveUp(this.spanOf(this.LA(0)), "`if` takes no list of values in brackets.", { hint: IF_USAGE });
  }

  /** `then a else b` */
  protected readonly branches: GrammarRule<Expression, [start: number, test: Expression]> = this.RULE(
    "branches",
    (start: number, test: Expression): Expression => {
      if (!this.flag(Keyword.then)) {
        if (!t.startsValue(this.LA(1))) this.unexpected("`then`", IF_USAGE);
        this.lacks("`then` is missing after the test.", IF_USAGE, " then");
      }
      const ifTrue = this.expression();
      const ifFalse = this.clause(Keyword.else, () => this.expression()) ?? this.withoutElse();
      return { kind: "if", test, ifTrue, ifFalse, at: this.since(start) };
    },
  );

  private withoutElse(): Expression {
    const follows = t.startsValue(this.LA(1));
    this.lacks("This `if` needs an `else`, for when its test fails.", IF_USAGE, follows ? " else" : undefined);
    return follows ? this.expression() : this.missing();
  }

  private readonly matchValue: GrammarRule<Expression> = this.RULE("matchValue", (): Expression => {
    const start = this.CONSUME(Keyword.match).startOffset;
    const subject = this.expression();
    const arms = this.arms<Expression>(this.valueArm, (from) => ({ kind: "missing", at: this.since(from) }));
    return { kind: "match", subject, arms, at: this.since(start) };
  });

  /** A broken arm has a missing pattern, so that the checker doesn't take its cases for uncovered. */
  protected arms<Body>(arm: GrammarRule<Arm<Body>>, brokenBody: (start: number) => Body): Arm<Body>[] {
    return this.braced(arm, {
      commas: true,
      broken: (start) => {
        const at = this.since(start);
        return { patterns: [{ kind: "missing", at }], body: brokenBody(start), at };
      },
    });
  }

  private readonly valueArm: GrammarRule<Arm<Expression>> = this.RULE("valueArm", () => {
    const start = this.offset;
    const patterns = this.SUBRULE(this.patterns);
    if (this.sees(t.OpenBrace)) {
      this.giveUp(this.spanOf(this.LA(1)), "This `match` gives a value, so its arms can't be blocks.", {
        hint: "Write `1 => value`, or let the `match` stand on its own line and `return` from its arms.",
      });
    }
    return { patterns, body: this.expression(), at: this.since(start) };
  });

  /** All of an arm up to its `=>`. */
  protected readonly patterns: GrammarRule<Expression[] | null> = this.RULE("patterns", () => {
    const first = this.LA(1);
    if (first.tokenType === Keyword.else && this.sees(t.Arrow, 2)) {
      this.slip(this.spanOf(first), "The arm for everything else is written `_`.", {
        hint: "Write `_ => …`.",
        fix: "_",
      });
      t.retag(first, t.Faulty);
    }
    const patterns = [this.tighter(COMPARING + 1)];
    this.MANY(() => {
      this.CONSUME(t.Comma);
      patterns.push(this.tighter(COMPARING + 1));
    });
    this.arrow("An arm is written `1 => …`, `4..6 => …`, `Near, Far => …` or `_ => …`.", t.Colon, Keyword.then);
    return this.ACTION(() => (first.image === "else" || patterns.some(isBlank) ? null : patterns));
  });

  /** `=>`, or one of the signs that people write for it. */
  protected arrow(hint?: string, ...slips: readonly t.TokenType[]): void {
    const sign = this.LA(1);
    if ([t.ThinArrow, t.Assign, ...slips].includes(sign.tokenType)) {
      this.slip(this.spanOf(sign), `${quote(sign.image)} should be \`=>\` here.`, {
        hint: "Write `=>`.",
        fix: this.touches(1) ? " =>" : "=>",
      });
      t.retag(sign, t.Arrow);
    }
    this.need(t.Arrow, hint);
  }
}
