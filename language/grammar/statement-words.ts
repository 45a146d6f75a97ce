/** Tells whether the word that starts a statement is a keyword or a name. */
import { tokenMatcher } from "chevrotain";
import * as t from "../lexer/tokens";
import { quote } from "../wording";
import { Expressions } from "./expressions";

const { Keyword } = t;

const TAKE_VALUES: ReadonlyMap<string, t.TokenType> = new Map(
  (["log", "require", "rolls", "picks", "expect"] as const).map((word) => [word, Keyword[word]]),
);
const MISSPELLABLE = [
  ...t.keywords("let", "var", "if", "for", "while", "repeat", "return", "match", "log", "require"),
  ...t.keywords("expect", "rolls", "picks", "play", "end", "cancel", "spawn"),
];
const CALLABLE: ReadonlySet<string> = new Set(["rule", "phase", "turn"]);

export abstract class StatementWords extends Expressions {
  protected inExample = false;

  protected classifyStatement(): void {
    const first = this.LA(1);
    if (first.tokenType !== t.Name) {
      if (this.seesWord() && tokenMatcher(this.LA(2), t.Assignment)) this.reportReserved(first);
      return;
    }
    const keyword = this.keywordOf(first.image);
    if (keyword) t.retag(first, keyword);
    else if (this.cannotFollowName(this.LA(2))) this.promote(...MISSPELLABLE);
  }

  private reportReserved(word: t.Token): void {
    this.slip(this.spanOf(word), `${quote(word.image)} is a reserved word, so it can't be a name.`, {
      hint: `Pick another name, such as ${quote(`the_${word.image}`)}.`,
    });
    t.retag(word, t.Faulty);
  }

  private cannotFollowName(token: t.Token): boolean {
    const type = token.tokenType;
    if (type === t.OpenRound || type === t.OpenSquare || type === t.Minus) return false;
    return type === t.OpenBrace || t.startsValue(token);
  }

  private keywordOf(word: string): t.TokenType | undefined {
    if (word === "end") return this.LA(2).image === "turn" ? Keyword.end : undefined;
    if (word === "once") return this.LA(2).image === "per" ? Keyword.once : undefined;
    if (word === "costs") return this.seesCost() ? Keyword.costs : undefined;
    if (word === "together") return this.sees(Keyword.for, 2) ? Keyword.together : undefined;
    if (word === "cancel") return this.seesEnd(2) || this.sees(t.Comma, 2) ? Keyword.cancel : undefined;
    const keyword = TAKE_VALUES.get(word);
    if (!keyword || !t.startsValue(this.LA(2))) return undefined;
    if (!this.sees(t.OpenRound, 2) && !this.sees(t.OpenSquare, 2)) return keyword;
    return this.usesAsName(word) ? undefined : keyword;
  }

  private seesCost(): boolean {
    if (!t.startsValue(this.LA(2))) return false;
    return (
      this.cannotFollowName(this.LA(2)) || (!this.touches(2) && this.findAhead(({ image }) => image === "from", 3) > 0)
    );
  }

  /** `rolls[1] = 3` and `log(x)` use names, while `picks [a, b]` and `expect (a + b) == 3` start with keywords. */
  private usesAsName(word: string): boolean {
    const after = this.findAhead(
      ({ tokenType }, ahead) =>
        ![t.OpenRound, t.OpenSquare, t.Dot, t.MaybeDot].includes(tokenType) &&
        !this.sees(t.Dot, ahead - 1) &&
        !this.sees(t.MaybeDot, ahead - 1),
      2,
    );
    if (after > 0 && !this.sees(t.Comma, after)) return tokenMatcher(this.LA(after), t.Assignment);
    if (this.sees(t.OpenSquare, 2)) return false;
    if (this.declaresRule(word) || this.sees(t.CloseRound, 3)) return true;
    if (this.findAhead(({ tokenType }) => tokenType === t.Comma, 3) > 0) return true;
    if (!this.touches(2)) return false;
    return word === "log" ? !this.sees(t.Text, 3) : word === "require" || !this.inExample;
  }

  private readonly ruleNames = new WeakMap<t.Token[], ReadonlySet<string>>();

  private declaresRule(word: string): boolean {
    const { tokens } = this.source;
    const names =
      this.ruleNames.get(tokens) ??
      new Set(tokens.filter((_, index) => CALLABLE.has(tokens[index - 1]?.image ?? "")).map(({ image }) => image));
    this.ruleNames.set(tokens, names);
    return names.has(word);
  }
}
