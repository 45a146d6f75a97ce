/** Names, titles and types. */
import { EOF, tokenMatcher } from "chevrotain";
import { leadsOn } from "../lexer/line-starts";
import { isClosing, isOpening } from "../lexer/lines";
import * as t from "../lexer/tokens";
import type { Name, TypeSyntax } from "../syntax";
import { quote } from "../wording";
import type { GrammarRule } from "./reader";
import { Recovery } from "./recovery";

const COMPLETE = new Set(t.keywords("true", "false", "none", "break", "continue", "return"));

export abstract class Names extends Recovery {
  protected name(wanted = "a name"): Name {
    if (!this.RECORDING_PHASE && !this.sees(t.Name)) this.mendName(wanted);
    return this.nameOf(this.CONSUME(t.Name));
  }

  protected nameOf(token: t.Token): Name {
    const { image } = token;
    return { text: /^\w*$/.test(image) ? image : image.normalize("NFC"), at: this.spanOf(token) };
  }

  /** The name that the line at hand declares. It stays known if the rest of the line can't be read. */
  protected declare(wanted = "a name"): Name {
    this.declared = this.name(wanted);
    return this.declared;
  }

  protected seesWord(ahead = 1): boolean {
    const token = this.LA(ahead);
    return token.tokenType === t.Name || t.RESERVED_TYPES.has(token.image);
  }

  private mendName(wanted: string): void {
    const token = this.LA(1);
    const at = this.spanOf(token);
    if (token.tokenType === t.Dice && /^d\w+$/i.test(token.image)) {
      this.slip(at, `${quote(token.image)} is a die, so it can't be a name.`, {
        hint: `Pick another name, such as ${quote(`${token.image}_value`)}.`,
      });
    } else if (t.RESERVED_TYPES.has(token.image) && !this.leadsValue()) {
      this.slip(at, `${quote(token.image)} is a reserved word, so it can't be a name.`, {
        hint: `Pick another name, such as ${quote(`the_${token.image}`)}.`,
      });
      this.forgiveUses(token);
    } else this.unexpected(wanted);
    t.retag(token, t.Name);
  }

  /** In `ending when over { … }` the name is left out, and `when` is meant as itself. */
  private leadsValue(): boolean {
    const next = this.LA(2);
    return t.startsValue(next) && !isOpening(next.tokenType) && next.tokenType !== t.Text && next.tokenType !== t.Minus;
  }

  /** Later uses of a reserved word as a name are the same fault. */
  private forgiveUses({ tokenType }: t.Token): void {
    const opensValue = t.startsValue(this.LA(1));
    for (let ahead = 2; !this.sees(EOF, ahead); ahead++) {
      if (!this.sees(tokenType, ahead)) continue;
      const last = this.LA(ahead - 1);
      const next = this.LA(ahead + 1);
      const wantsValue = leadsOn(last) || isOpening(last.tokenType) || last.tokenType === t.Keyword.return;
      const endsValue =
        tokenMatcher(next, t.Assignment) ||
        next.tokenType === t.Dot ||
        next.tokenType === t.Colon ||
        (!COMPLETE.has(tokenType) &&
          (this.seesEnd(ahead + 1) || isClosing(next.tokenType) || (leadsOn(next) && !t.startsValue(next))));
      if (last.tokenType === t.Dot || endsValue || (wantsValue && !opensValue && !COMPLETE.has(tokenType))) {
        t.retag(this.LA(ahead), t.Name);
      }
    }
  }

  /** `A, B, C`, perhaps with a last comma. */
  protected readonly names: GrammarRule<Name[]> = this.RULE("names", () => {
    const names = [this.name()];
    this.MANY({
      GATE: () => this.sees(t.Comma) && (this.seesWord(2) || this.sees(t.Dice, 2)),
      DEF: () => {
        this.CONSUME(t.Comma);
        names.push(this.name());
      },
    });
    this.skips(t.Comma);
    return names;
  });

  /** Text that is never worked out, so that its braces are only braces. */
  protected title(wanted = "a title in quotes"): string {
    if (!this.RECORDING_PHASE && !this.sees(t.Text)) this.unexpected(wanted);
    const parts = this.source.texts.get(this.CONSUME(t.Text)) ?? [];
    const { text } = this.source.report;
    return parts.map((part) => (typeof part === "string" ? part : text.slice(part.start - 1, part.end + 1))).join("");
  }

  protected readonly type: GrammarRule<TypeSyntax> = this.RULE("type", (): TypeSyntax => {
    const start = this.offset;
    if (!this.RECORDING_PHASE && this.LA(1).image === "pile" && this.sees(t.Keyword.of, 2)) {
      this.SKIP_TOKEN();
      this.SKIP_TOKEN();
      const name = this.name("the type of its items");
      return { kind: "pile", item: { kind: "named", name, at: name.at }, at: this.since(start) };
    }
    const inner = this.OR<TypeSyntax>({
      ERR_MSG: "a type, such as `Int` or `[Unit]`,",
      DEF: [
        { ALT: () => ({ kind: "named", name: this.name(), at: this.since(start) }) },
        { ALT: () => this.SUBRULE(this.listType) },
      ],
    });
    if (this.LA(1).image === "??") {
      this.slip(this.spanOf(this.LA(1)), "One `?` is enough.", { hint: "Write `?`.", fix: "?" });
      t.retag(this.LA(1), t.Question);
    }
    return this.flag(t.Question) ? { kind: "optional", inner, at: this.since(start) } : inner;
  });

  private readonly listType: GrammarRule<TypeSyntax> = this.RULE("listType", (): TypeSyntax => {
    const open = this.CONSUME(t.OpenSquare);
    this.descend();
    const key = this.OPTION({
      GATE: () => this.sees(t.Colon, 2),
      DEF: () => {
        const name = this.name();
        this.CONSUME(t.Colon);
        return name;
      },
    });
    const item = this.SUBRULE(this.type);
    this.close(open);
    this.depth--;
    const at = this.since(open.startOffset);
    return key ? { kind: "map", key, item, at } : { kind: "list", item, at };
  });

  /** `: Type`, if it is there. */
  protected annotation(): TypeSyntax | null {
    return this.clause(t.Colon, () => this.SUBRULE(this.type));
  }
}
