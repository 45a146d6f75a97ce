import { type IOrAlt, tokenMatcher } from "chevrotain";
import { surelyStartsDeclaration } from "../lexer/line-starts";
import * as t from "../lexer/tokens";
import type { Arm, Block, Body, Expression, Name, Statement } from "../syntax";
import { quote } from "../wording";
import type { GrammarRule } from "./reader";
import { StatementWords } from "./statement-words";

const { Keyword } = t;

const IF_USAGE =
  "To do something only sometimes, write `if test { … }`. `then` is for values: `if test then a else b`.";

export abstract class Statements extends StatementWords {
  protected readonly brokenStatement = (start: number, name: Name | null): Statement => ({
    kind: "broken",
    name,
    at: this.since(start),
  });

  protected readonly block: GrammarRule<Block> = this.RULE("block", (): Block => {
    const start = this.offset;
    const statements = this.braced(this.statement, { broken: this.brokenStatement });
    return { kind: "block", statements, at: this.since(start) };
  });

  /** `=> expression` or `{ block }` */
  protected body(): Body {
    if (!this.RECORDING_PHASE && !this.sees(t.OpenBrace)) this.bodyArrow();
    return this.sees(t.OpenBrace) ? this.SUBRULE(this.block) : this.expression();
  }

  private bodyArrow(): void {
    if (![t.Arrow, t.ThinArrow, t.Assign].some((sign) => this.sees(sign))) this.unexpected("`=>` or `{`");
    this.arrow();
    if (this.sees(t.OpenBrace)) {
      this.slip(this.spanOf(this.LA(0)), "A block needs no `=>`.", {
        hint: "Write either `=> value` or `{ … }`.",
        fix: { at: this.source.report.span(this.LA(0).startOffset, this.offset), text: "" },
      });
    } else if (this.sees(Keyword.return)) {
      this.slip(this.spanOf(this.LA(1)), "`=>` gives the value by itself, with no `return`.", {
        hint: "Write either `=> value` or `{ return value }`.",
      });
      this.SKIP_TOKEN();
    }
  }

  protected readonly statement: GrammarRule<Statement> = this.RULE("statement", (): Statement => {
    this.ACTION(() => {
      this.opening = this.LA(1);
      this.classifyStatement();
      if (this.sees(t.Name) && surelyStartsDeclaration(this.LA(1), this.LA(2))) this.misplacedDeclaration();
    });
    return this.OR({ ERR_MSG: "a statement", DEF: this.statementKinds });
  });

  private misplacedDeclaration(): never {
    const { image } = this.LA(1);
    const hint =
      image === "set"
        ? "To change a variable, write `name = value`. `set` stands outside rules, and changes a setting."
        : image === "state"
          ? "For a variable of this rule alone, write `var`. A `state` stands outside rules."
          : "Move it out, or add the `}` that is missing above it.";
    return this.giveUp(this.spanOf(this.LA(1)), `${quote(image)} can't stand inside a block of statements.`, { hint });
  }

  /** A statement that starts with this keyword. */
  protected statementAfter(keyword: t.TokenType, rest: (start: number) => Statement): IOrAlt<Statement> {
    const rule = this.RULE(`${keyword.LABEL}Statement`, () => rest(this.CONSUME(keyword).startOffset));
    return { ALT: () => this.SUBRULE(rule) };
  }

  /** The first that fits is taken, so the plain statement, which fits any value, stays last. */
  protected readonly statementKinds: IOrAlt<Statement>[] = [
    this.statementAfter(Keyword.let, (start) => this.variable(start, false)),
    this.statementAfter(Keyword.var, (start) => this.variable(start, true)),
    this.statementAfter(Keyword.if, (start) => this.conditional(start)),
    this.statementAfter(Keyword.for, (start) => this.forLoop(start)),
    this.statementAfter(Keyword.together, (start) => {
      this.need(Keyword.for);
      return { ...this.forLoop(start), together: true };
    }),
    this.statementAfter(Keyword.while, (start) => {
      const test = this.expression();
      return { kind: "while", test, body: this.SUBRULE(this.block), at: this.since(start) };
    }),
    this.statementAfter(Keyword.repeat, (start) => {
      this.refuseRepeatTest();
      const times = this.OPTION(() => this.expression()) ?? null;
      if (this.LA(1).image === "times") this.drop("`repeat` needs no `times`.", "Write `repeat 3 { … }`.");
      return { kind: "repeat", times, body: this.SUBRULE(this.block), at: this.since(start) };
    }),
    this.statementAfter(Keyword.match, (start) => {
      const subject = this.expression();
      return { kind: "match", subject, arms: this.statementArms(), at: this.since(start) };
    }),
    this.statementAfter(Keyword.break, (start) => ({ kind: "break", at: this.since(start) })),
    this.statementAfter(Keyword.continue, (start) => ({ kind: "continue", at: this.since(start) })),
    this.statementAfter(Keyword.return, (start) => {
      const value = this.OPTION(() => this.expression()) ?? null;
      return { kind: "return", value, at: this.since(start) };
    }),
    this.statementAfter(Keyword.cancel, (start) => {
      if (t.startsValue(this.LA(1)) && !this.promote(Keyword.with)) {
        this.lacks("`with` is missing before the value.", "Write `cancel with 0`.", " with");
        return { kind: "cancel", value: this.expression(), at: this.since(start) };
      }
      return { kind: "cancel", value: this.clause(Keyword.with, () => this.expression()), at: this.since(start) };
    }),
    this.statementAfter(Keyword.end, (start) => {
      this.need(Keyword.turn);
      return { kind: "endTurn", at: this.since(start) };
    }),
    this.statementAfter(Keyword.log, (start) => ({ kind: "log", text: this.expression(), at: this.since(start) })),
    this.statementAfter(Keyword.require, (start) => {
      const name = this.label();
      const test = this.expression();
      const mayHaveOwn = !this.RECORDING_PHASE && (test.kind === "call" || test.kind === "name");
      return { kind: "require", name, test, reason: this.refusal(mayHaveOwn), at: this.since(start) };
    }),
    this.statementAfter(Keyword.costs, (start) => {
      const name = this.label();
      const amount = this.expression();
      this.need(Keyword.from);
      return {
        kind: "costs",
        name,
        amount,
        from: this.expression(),
        reason: this.refusal(true),
        at: this.since(start),
      };
    }),
    this.statementAfter(Keyword.once, (start) => {
      this.need(Keyword.per);
      const per = this.name("the name of a phase, a turn or a rule");
      const subject = this.clause(Keyword.for, () => this.expression());
      return { kind: "once", per, subject, reason: this.refusal(true), at: this.since(start) };
    }),
    { ALT: () => this.SUBRULE(this.plainStatement) },
  ];

  private forLoop(start: number): Statement & { readonly kind: "for" } {
    const first = this.sees(t.Comma, 2) ? this.name() : null;
    if (first) this.skips(t.Comma);
    const selector = this.SUBRULE(this.selector);
    return { kind: "for", first, selector, body: this.SUBRULE(this.block), at: this.since(start) };
  }

  /** The name of a requirement, if it has one. */
  private label(): Name | null {
    const name = this.sees(t.Colon, 2) ? this.name() : null;
    if (name && this.skips(t.Colon)) this.skips(t.LineEnd);
    return name;
  }

  private refusal(isOptional: boolean): Expression | null {
    return isOptional && !this.RECORDING_PHASE && this.seesEnd() ? null : this.reason(Keyword.else, Keyword.because);
  }

  private refuseRepeatTest(): void {
    const { image } = this.LA(1);
    const isUntil =
      image === "until" &&
      t.startsValue(this.LA(2)) &&
      !this.sees(t.OpenRound, 2) &&
      !this.sees(t.OpenSquare, 2) &&
      !this.sees(t.Minus, 2);
    if (!isUntil && image !== "while") return;
    this.giveUp(this.spanOf(this.LA(1)), "`repeat` takes a number, not a test.", {
      hint: `Write \`while ${isUntil ? "not (test)" : "test"} { … }\`.`,
    });
  }

  private variable(start: number, mutable: boolean): Statement {
    const name = this.declare();
    const type = this.annotation();
    return { kind: "let", mutable, name, type, value: this.initialValue(), at: this.since(start) };
  }

  /** Reads `= value`. */
  protected initialValue(): Expression {
    const sign = this.LA(1);
    if (this.sees(t.Equals) || this.sees(t.Arrow)) this.mend(t.Assign, `${quote(sign.image)} should be \`=\` here.`);
    if (
      this.sees(t.Name, 0) &&
      this.sees(t.Name) &&
      this.sees(t.Assign, 2) &&
      this.declared?.at.start === this.LA(0).startOffset
    ) {
      const joined = `${this.declared.text}_${sign.image}`;
      const at = this.source.report.span(this.declared.at.start, t.endOf(sign));
      this.giveUp(at, "A name is one word.", { hint: `Write ${quote(joined)}.` });
    }
    this.need(t.Assign);
    return this.expression();
  }

  /** Why an action is refused: `else "…"` or `because "…"`. */
  protected reason(keyword: t.TokenType, mistaken: t.TokenType): Expression {
    const hint = `Write \`${keyword.LABEL} "the reason"\`: players see it when the action is refused.`;
    if (this.sees(mistaken) || (this.sees(t.Comma) && this.sees(t.Text, 2))) {
      const fix = `${this.touches(1) ? " " : ""}${keyword.LABEL}`;
      this.slip(this.spanOf(this.LA(1)), `The reason follows \`${keyword.LABEL}\` here.`, { hint, fix });
      t.retag(this.LA(1), keyword);
    }
    const reason = this.clause(keyword, () => this.expression());
    if (reason) return reason;
    if (this.sees(t.Text)) {
      this.lacks(`\`${keyword.LABEL}\` is missing before the reason.`, hint, ` ${keyword.LABEL}`);
      return this.expression();
    }
    if (this.seesEnd()) this.lacks(`\`${keyword.LABEL}\` and a reason are missing.`, hint);
    return this.missing();
  }

  private conditional(start: number): Statement {
    this.refuseFormulaIf();
    const test = this.expression();
    if (this.sees(Keyword.then)) {
      if (!this.sees(t.OpenBrace, 2)) return this.conditionalValue(start, test);
      this.drop("A block needs no `then`.", IF_USAGE);
    }
    const ifTrue = this.SUBRULE(this.block);
    const next = this.LA(1);
    if (/^el(?:se?)?if$/.test(next.image)) {
      this.slip(this.spanOf(next), `${quote(next.image)} is written \`else if\` here.`, {
        hint: "Write `else if`.",
        fix: "else if",
      });
      t.retag(next, Keyword.if);
      return { kind: "if", test, ifTrue, ifFalse: this.SUBRULE(this.armBody), at: this.since(start) };
    }
    const ifFalse = this.clause(Keyword.else, () => this.SUBRULE(this.sees(Keyword.if) ? this.armBody : this.block));
    return { kind: "if", test, ifTrue, ifFalse, at: this.since(start) };
  }

  /** `if test then f() else g()` is a value that may be ignored; anything else after `then` needed braces. */
  private conditionalValue(start: number, test: Expression): Statement {
    const acts = this.findAhead((token) => tokenMatcher(token, t.Assignment)) > 0;
    const complete = this.findAhead(({ tokenType }) => tokenType === Keyword.else) > 0;
    if (acts || !complete || !t.startsValue(this.LA(2))) {
      this.giveUp(this.spanOf(this.LA(1)), "This `if` needs braces, not `then`.", { hint: IF_USAGE });
    }
    return { kind: "expression", value: this.SUBRULE(this.branches, { ARGS: [start, test] }), at: this.since(start) };
  }

  protected statementArms(): Arm<Block>[] {
    return this.arms(this.statementArm, (start) => {
      const broken = this.brokenStatement(start, null);
      return { kind: "block", statements: [broken], at: broken.at };
    });
  }

  private readonly statementArm: GrammarRule<Arm<Block>> = this.RULE("statementArm", () => {
    const start = this.offset;
    const patterns = this.SUBRULE(this.patterns);
    return { patterns, body: this.SUBRULE(this.armBody), at: this.since(start) };
  });

  /** A block, or one statement that stands for a block. */
  protected readonly armBody: GrammarRule<Block> = this.RULE("armBody", (): Block => {
    if (this.sees(t.OpenBrace)) return this.SUBRULE(this.block);
    this.descend();
    const statement = this.SUBRULE(this.statement);
    this.depth--;
    return { kind: "block", statements: [statement], at: statement.at };
  });

  private readonly plainStatement: GrammarRule<Statement> = this.RULE("plainStatement", (): Statement => {
    const start = this.offset;
    this.ACTION(() => this.findAssignment());
    const target = this.expression();
    const assigned = this.OPTION((): Statement => {
      const sign = this.CONSUME(t.Assignment).tokenType.LABEL;
      const operator = sign === "+=" || sign === "-=" ? sign : "=";
      return { kind: "assign", operator, target, value: this.expression(), at: this.since(start) };
    });
    return assigned ?? { kind: "expression", value: target, at: this.since(start) };
  });

  private findAssignment(): void {
    const ahead = this.findAhead((token, at) => tokenMatcher(token, t.Assignment) || this.seesStep(at));
    this.assignment = ahead > 0 ? this.LA(ahead) : null;
    if (ahead < 2) return;
    const steps = this.seesStep(ahead);
    const sign = this.LA(steps ? ahead : ahead - 1);
    if (!steps && !(tokenMatcher(sign, t.Operator) && this.touches(ahead))) return;
    const target = this.source.report.text.slice(this.offset, sign.startOffset).trim();
    const at = this.source.report.span(sign.startOffset, t.endOf(this.LA(steps ? ahead + 1 : ahead)));
    const ours = steps ? `${target} ${sign.image}= 1` : `${target} = ${target} ${sign.image} …`;
    this.giveUp(at, `There is no ${quote(this.source.report.text.slice(at.start, at.end))} in rules.`, {
      hint: `Write \`${ours}\`.`,
      ...(steps && { fix: ` ${sign.image}= 1` }),
    });
  }

  /** `++` or `--` at the end of a statement. */
  private seesStep(ahead: number): boolean {
    const { image } = this.LA(ahead);
    if ((image !== "+" && image !== "-") || this.LA(ahead + 1).image !== image) return false;
    return this.touches(ahead) && this.touches(ahead + 1) && (this.seesEnd(ahead + 2) || !this.touches(ahead + 2));
  }
}
