/** The statements of an example. They are read anywhere, so that the checker can say where they belong. */
import type { IOrAlt } from "chevrotain";
import * as t from "../lexer/tokens";
import type { ActionCall, Expression, Statement } from "../syntax";
import type { GrammarRule } from "./reader";
import { Statements } from "./statements";

const { Keyword } = t;

const CHANCE_USAGE = "A chance is a fraction of whole numbers, as in `with chance 5/9`.";

export abstract class ExampleStatements extends Statements {
  constructor() {
    super();
    const kinds: IOrAlt<Statement>[] = [
      this.statementAfter(Keyword.rolls, (start) => ({ kind: "rolls", values: this.answers(), at: this.since(start) })),
      this.statementAfter(Keyword.picks, (start) => ({ kind: "picks", values: this.answers(), at: this.since(start) })),
      this.statementAfter(Keyword.play, (start) => {
        const action = this.SUBRULE(this.actionCall);
        return { kind: "play", action, at: this.since(start) };
      }),
      this.statementAfter(Keyword.expect, (start) => this.expectation(start)),
    ];
    this.statementKinds.unshift(...kinds);
  }

  private answers(): Expression[] {
    const values = [this.expression()];
    this.MANY({
      GATE: () => (!this.sees(t.Arrow, 3) && this.skips(t.Comma)) || this.lacksComma(),
      DEF: () => values.push(this.expression()),
    });
    return values;
  }

  private lacksComma(): boolean {
    if (!this.sees(t.Digits) || !this.sees(t.Digits, 0)) return false;
    this.lacks("A comma is missing between these numbers.", "Write `rolls 4, 1`.", ",");
    return true;
  }

  private readonly actionCall: GrammarRule<ActionCall> = this.RULE("actionCall", (): ActionCall => {
    const name = this.name("an action's name");
    const given = this.OPTION(() => this.SUBRULE(this.arguments)) ?? [];
    return { name, arguments: given, at: this.since(name.at.start) };
  });

  private expectation(start: number): Statement {
    if (!this.RECORDING_PHASE && this.seesLogged()) return this.logged(start);
    const refused = this.OPTION({
      GATE: () => this.sees(t.Name, 2) && !this.seesChance(2) && !this.seesAfter(2) && this.promote(Keyword.refused),
      DEF: () => {
        this.CONSUME(Keyword.refused);
        return this.SUBRULE(this.actionCall);
      },
    });
    if (refused && !this.RECORDING_PHASE) return { kind: "expectRefused", action: refused, at: this.since(start) };
    const test = this.expression();
    const asksAfter = !this.sees(t.LineEnd) || this.seesAfter(2);
    const after = asksAfter ? this.clause(Keyword.after, () => this.SUBRULE(this.actionCall)) : null;
    const chance = this.clause(Keyword.with, () => this.chance());
    if (chance) return { kind: "expectChance", test, after, ...chance, at: this.since(start) };
    if (after) this.unexpected("`with chance`", "To test what an action does, `play` it and then `expect` the result.");
    return { kind: "expect", test, at: this.since(start) };
  }

  /** With anything but a text after it, `logged` is a name. */
  private seesLogged(): boolean {
    const ahead = this.LA(1).image === "not" ? 2 : 1;
    return this.LA(ahead).image === "logged" && this.sees(t.Text, ahead + 1);
  }

  private logged(start: number): Statement {
    const wanted = !this.skips(Keyword.not);
    this.promote(Keyword.logged);
    this.skips(Keyword.logged);
    return { kind: "expectLogged", text: this.expression(), wanted, at: this.since(start) };
  }

  private seesChance(ahead: number): boolean {
    return this.LA(ahead).image === "with" && this.LA(ahead + 1).image === "chance";
  }

  /** `after fire(a) with chance …`, and not the change `after fire(a) { … }`. */
  private seesAfter(ahead: number): boolean {
    if (this.LA(ahead).image !== "after" || !this.sees(t.Name, ahead + 1)) return false;
    let end = ahead;
    while (!this.seesEnd(end) && !this.sees(t.OpenBrace, end) && !this.seesChance(end)) end++;
    return this.seesChance(end) || (this.sees(t.LineEnd, end) && this.seesChance(end + 1));
  }

  private chance(): { numerator: string; denominator: string } {
    this.need(Keyword.chance, CHANCE_USAGE);
    const numerator = this.digits();
    if (this.LA(1).image === "%") {
      this.giveUp(this.spanOf(this.LA(1)), "A chance is not written as a percentage.", {
        hint: `Write \`${numerator}/100\` if it is exactly that. Otherwise the example will fail, and tell the exact fraction.`,
        fix: "/100",
      });
    }
    return { numerator, denominator: this.clause(t.Slash, () => this.digits()) ?? "1" };
  }

  private digits(): string {
    if (!this.RECORDING_PHASE && !this.sees(t.Digits)) this.unexpected("a whole number", CHANCE_USAGE);
    return this.CONSUME(t.Digits).image;
  }
}
