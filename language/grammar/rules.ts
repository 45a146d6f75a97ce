/** Rules, the order of play, and the changes to them. */
import type { IOrAlt } from "chevrotain";
import type { Span } from "../diagnostic";
import * as t from "../lexer/tokens";
import type { Condition, Declaration, Name, Parameter, Target, TypeSyntax } from "../syntax";
import { quote } from "../wording";
import { type Bare, Data } from "./data";
import type { GrammarRule } from "./reader";

const { Keyword } = t;

type Timing = Extract<Declaration, { kind: "change" }>["timing"];

export abstract class Rules extends Data {
  protected readonly ruleKinds: IOrAlt<Bare>[] = [
    this.declarationAfter(Keyword.rule, () => this.routine("rule")),
    this.declarationAfter(Keyword.phase, () => this.routine("phase")),
    this.declarationAfter(Keyword.advice, () => this.ruleForPlayer("advice")),
    this.declarationAfter(Keyword.guess, () => this.ruleForPlayer("guess")),
    this.declarationAfter(Keyword.score, () => this.ruleForPlayer("score")),
    this.declarationAfter(Keyword.play, () => {
      this.need(Keyword.for);
      this.need(Keyword.score, "Write `play for score`.");
      return { kind: "playForScore" };
    }),
    this.declarationAfter(Keyword.turn, () => {
      const name = this.declare();
      const parameters = this.bracketed(() => this.SUBRULE(this.parameter));
      this.need(Keyword.by, "Say whose turn it is: `turn move(player: Player) by player`.");
      this.skips(t.LineEnd);
      const by = this.expression();
      const onceFirst = this.flag(Keyword.once);
      const optional = this.flag(Keyword.optional);
      const once = this.flag(Keyword.once, !onceFirst) || onceFirst;
      const lets = this.sees(t.OpenBrace) ? this.SUBRULE(this.block).statements : [];
      return { kind: "turn", name, parameters, by, once, optional, lets };
    }),
    this.declarationAfter(Keyword.action, () => {
      const name = this.declare();
      const parameters = this.bracketed(() => this.SUBRULE(this.selector));
      this.need(Keyword.during, "Say in which turn it can be taken: `action fire during move { … }`.");
      this.skips(t.LineEnd);
      return { kind: "action", name, parameters, during: this.SUBRULE(this.names), body: this.SUBRULE(this.block) };
    }),
    this.declarationAfter(Keyword.flow, () => ({ kind: "flow", body: this.afterNoParameters(this.block) })),
    this.declarationAfter(Keyword.setup, () => ({ kind: "setup", body: this.afterNoParameters(this.block) })),
    this.declarationAfter(Keyword.ending, () => {
      const name = this.declare();
      this.skipNoParameters();
      this.mendWhen();
      this.need(Keyword.when);
      return { kind: "ending", name, when: this.expression(), body: this.SUBRULE(this.block) };
    }),
    this.declarationAfter(Keyword.measure, () => {
      const name = this.declare();
      this.skipNoParameters();
      this.arrow();
      return { kind: "measure", name, value: this.expression() };
    }),
  ];

  protected readonly changeKinds: IOrAlt<Bare>[] = [
    this.declarationAfter(Keyword.before, () => this.change("before")),
    this.declarationAfter(Keyword.after, () => this.change("after")),
    this.declarationAfter(Keyword.amend, () =>
      this.change(this.flag(Keyword.last, this.seesLast()) ? "amendLast" : "amend"),
    ),
    this.declarationAfter(Keyword.instead, () => {
      if (!this.flag(Keyword.of)) this.lacks("`of` is missing.", "Write `instead of`.", " of");
      return this.change("instead");
    }),
    this.declarationAfter(Keyword.forbid, () => {
      const heading = this.heading();
      return { kind: "forbid", ...heading, because: this.reason(Keyword.because, Keyword.else) };
    }),
    this.declarationAfter(Keyword.waive, () => {
      const requirement = this.name("a requirement's name");
      this.need(Keyword.in);
      return { kind: "waive", requirement, ...this.targets(), ...this.condition() };
    }),
    this.declarationAfter(Keyword.set, () => this.newValue(false)),
  ];

  protected newValue(replaces: boolean): Bare {
    const path = [this.name("a setting's name")];
    while (this.skips(t.Dot)) path.push(this.name());
    const spot = this.clause(t.OpenRound, () => this.items(this.LA(0), () => this.expression()));
    const value = this.initialValue();
    const bounds = this.clause(Keyword.within, () => this.expression());
    const upkeep = this.upkeep();
    if (this.sees(Keyword.when)) {
      this.giveUp(this.spanOf(this.LA(1)), "`set` takes no `when`.", {
        hint: "For a value that changes during play, make it a rule and `amend` that.",
      });
    }
    return { kind: "set", path, spot, value, bounds, upkeep, replaces };
  }

  /** `(a, b)`, which may be left out when it is empty. */
  private bracketed<Item>(item: () => Item): Item[] {
    return this.clause(t.OpenRound, () => this.items(this.LA(0), item)) ?? [];
  }

  private skipNoParameters(): void {
    if (this.sees(t.CloseRound, 2) && this.skips(t.OpenRound)) this.skips(t.CloseRound);
  }

  private afterNoParameters<Result>(rule: GrammarRule<Result>): Result {
    this.skipNoParameters();
    return this.SUBRULE(rule);
  }

  private routine(kind: "rule" | "phase"): Bare {
    const name = this.declare();
    const parameters = this.bracketed(() => this.SUBRULE(this.parameter));
    if (
      this.sees(t.ThinArrow) &&
      (this.findAhead(({ tokenType }) => tokenType === t.Arrow) || this.sees(t.OpenBrace, 3))
    ) {
      this.slip(this.spanOf(this.LA(1)), "The type of the result follows a `:`.", {
        hint: "Write `rule armor(unit: Unit): Int`.",
        fix: { at: this.source.report.span(this.gap.start, t.endOf(this.LA(1))), text: ":" },
      });
      t.retag(this.LA(1), t.Colon);
    }
    return {
      kind,
      name,
      parameters,
      result: this.annotation(),
      body: this.body(),
      reason: this.clause(Keyword.else, () => this.expression()),
    };
  }

  private ruleForPlayer(word: "advice" | "guess" | "score"): Bare {
    const name = this.declare();
    const named = (text: string, at: Span): TypeSyntax => ({
      kind: "named",
      name: { text, at: { ...at, start: at.end } },
      at,
    });
    const parameters = this.bracketed((): Parameter => {
      const side = this.name("a name for the player");
      return { name: side, type: this.annotation() ?? named("Player", side.at), fallback: null };
    });
    if (parameters.length !== 1)
      this.slip(name.at, `This takes one parameter: the ${word === "score" ? "" : "bot's "}player.`, {
        hint: this.usage(),
      });
    const result = this.annotation() ?? (word === "guess" ? null : named("Int", name.at));
    return { kind: "rule", word, name, parameters, result, body: this.body() };
  }

  private readonly parameter: GrammarRule<Parameter> = this.RULE("parameter", (): Parameter => {
    const name = this.name("a parameter's name");
    const type = this.annotation();
    if (!type) {
      const advice = { hint: `Write ${quote(`${name.text}: Int`)}, or whichever type it has.` };
      const message = `The parameter ${quote(name.text)} needs a type.`;
      if (this.sees(t.Name) || this.sees(Keyword.in)) this.giveUp(name.at, message, advice);
      this.slip(name.at, message, advice);
    }
    const fallback = this.clause(t.Assign, () => this.expression());
    return { name, type: type ?? { kind: "missing", at: name.at }, fallback };
  });

  /** In `amend last within shoot`, the rule itself is called `last`. */
  private seesLast(): boolean {
    const isClause = (ahead: number): boolean =>
      ["within", "during"].includes(this.LA(ahead).image) && this.sees(t.Name, ahead + 1);
    return this.sees(t.Name, 2) && (!isClause(2) || isClause(3));
  }

  private change(timing: Timing): Bare {
    return { kind: "change", timing, ...this.heading(), body: this.body() };
  }

  private heading(): { target: Target; during: Name | null } & Condition {
    return {
      ...this.targets(),
      during: this.clause(Keyword.during, () => this.name("a turn's name")),
      ...this.condition(),
    };
  }

  private targets(): { target: Target; also: Target[] } {
    const target = this.SUBRULE(this.target);
    const also: Target[] = [];
    while (this.skips(t.Comma)) also.push(this.SUBRULE(this.target));
    return { target, also };
  }

  private condition(): Omit<Condition, "also"> {
    const within = this.clause(Keyword.within, () => this.SUBRULE(this.target));
    this.mendWhen();
    const when = this.clause(Keyword.when, () => this.expression());
    if (when && !within && this.LA(1).image === "within") {
      this.giveUp(this.spanOf(this.LA(1)), "`within` stands before `when`.", {
        hint: "Write `amend armor within shoot(shooter) when … => …`.",
      });
    }
    return { within, when };
  }

  protected mendWhen(): void {
    if (this.sees(Keyword.if) || this.sees(Keyword.where)) this.mend(Keyword.when, "The test follows `when` here.");
  }

  protected readonly target: GrammarRule<Target> = this.RULE("target", (): Target => {
    const name = this.name("the name of a rule or an action");
    const parameters = this.bracketed(() => {
      const wanted = this.name("a parameter's name");
      const alias = this.clause(Keyword.as, () => this.name());
      const { start } = this.gap;
      if (this.annotation()) {
        this.slip(this.since(start), "A change lists parameters by name alone.", {
          hint: "Leave the type out.",
          fix: "",
        });
      }
      return { name: wanted, alias };
    });
    return { name, parameters, at: this.since(name.at.start) };
  });
}
