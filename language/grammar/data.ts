/** The declarations that say what a game is made of. */
import type { IOrAlt } from "chevrotain";
import * as t from "../lexer/tokens";
import type { Declaration, Documented, Expression, Name, PlayerRange, Row, SeenBy, Upkeep, Variable } from "../syntax";
import { quote } from "../wording";
import type { GrammarRule } from "./reader";
import { Tables } from "./tables";

const { Keyword } = t;

/** The number of an optional part, for Chevrotain. */
const SHEET = 9;

const VIEWERS: readonly SeenBy["who"][] = ["all", "owner", "others", "nobody"];

/** A declaration without its place and its rule text. */
export type Bare<Node = Declaration> = Node extends unknown ? Omit<Node, keyof Documented> : never;

export abstract class Data extends Tables {
  /** A declaration that starts with this keyword. */
  protected declarationAfter(keyword: t.TokenType, rest: () => Bare): IOrAlt<Bare> {
    const rule = this.RULE(`${keyword.LABEL}Declaration`, () => {
      this.CONSUME(keyword);
      return rest();
    });
    return { ALT: () => this.SUBRULE(rule) };
  }

  protected readonly dataKinds: IOrAlt<Bare>[] = [
    this.declarationAfter(Keyword.game, () => ({ kind: "game", title: this.title() })),
    this.declarationAfter(Keyword.players, () => ({
      kind: "players",
      range: this.playerRange(),
      names: this.players(),
    })),
    this.declarationAfter(Keyword.use, () => {
      const start = this.offset;
      const path = this.sees(t.Name) ? this.gameName() : this.title("a file's name in quotes");
      return { kind: "use", path, pathAt: this.since(start) };
    }),
    this.declarationAfter(Keyword.setting, () => {
      const name = this.declare();
      return { kind: "setting", name, type: this.annotation(), value: this.initialValue() };
    }),
    this.declarationAfter(Keyword.state, () => ({ kind: "state", ...this.typedVariable(false) })),
    this.declarationAfter(Keyword.secret, () => {
      if (this.seesPile()) this.refuseSecretPile();
      this.need(Keyword.state);
      return { kind: "state", ...this.typedVariable(true) };
    }),
    this.declarationAfter(Keyword.pile, () => ({ kind: "state", ...this.pile() })),
    this.declarationAfter(Keyword.die, () => ({ kind: "die", name: this.declare(), faces: this.initialValue() })),
    this.declarationAfter(Keyword.enum, () => this.enumeration(false)),
    this.declarationAfter(Keyword.table, () => this.tableDeclarationOf(false)),
    this.declarationAfter(Keyword.kind, () => this.kindOf(false)),
    this.declarationAfter(Keyword.extend, () => {
      this.ACTION(() => this.promote(Keyword.kind, Keyword.enum, Keyword.table));
      const extending = (keyword: t.TokenType, rest: () => Bare): IOrAlt<Bare> => ({
        ALT: () => {
          this.opening = this.CONSUME(keyword);
          return rest();
        },
      });
      return this.OR({
        ERR_MSG: "`kind`, `enum` or `table`",
        DEF: [
          extending(Keyword.kind, () => this.kindOf(true)),
          extending(Keyword.enum, () => this.enumeration(true)),
          extending(Keyword.table, () => this.tableDeclarationOf(true)),
        ],
      });
    }),
  ];

  private playerRange(): PlayerRange | null {
    if (this.RECORDING_PHASE || !this.sees(t.Digits)) return null;
    const start = this.offset;
    const [least, most] = [Number(this.LA(1).image), Number(this.LA(3).image)];
    const hint = "Write `players Ann, Bob`, or `players 2..4 of Ann, Bob, Cy, Dee`.";
    for (const [type, wanted] of [
      [t.Digits, "a number"],
      [t.Range, "`..`"],
      [t.Digits, "the most players"],
      [Keyword.of, "`of`"],
    ] as const)
      if (!this.skips(type)) this.unexpected(wanted, hint);
    return { least, most, at: this.since(start) };
  }

  private players(): Name[] {
    const names = this.SUBRULE(this.names);
    while (this.sees(t.Name)) {
      this.lacks("A comma is missing between these players.", "Write `players Ann, Bob`. A name is one word.", ",");
      names.push(...this.SUBRULE(this.names));
    }
    return names;
  }

  /** A shipped game's name may go without quotes. */
  private gameName(): string {
    const start = this.offset;
    do this.SKIP_TOKEN();
    while (!this.seesEnd() && !this.sees(t.OpenBrace) && this.touches(1));
    const at = this.since(start);
    const path = this.source.report.text.slice(at.start, at.end);
    if (/[^\w-]/.test(path)) {
      this.slip(at, "A file's name stands in quotes.", { hint: `Write ${quote(`"${path}"`)}.`, fix: `"${path}"` });
    }
    return path;
  }

  private seesPile(): boolean {
    return !this.RECORDING_PHASE && this.LA(1).image === "pile" && this.seesWord(2) && this.LA(3).image !== "by";
  }

  private refuseSecretPile(): never {
    if (this.sees(t.Name, 2)) this.declared = this.nameOf(this.LA(2));
    return this.giveUp(this.spanOf(this.LA(0)), "A pile needs no `secret`.", {
      hint: "Say who sees it: `pile hand: Card seen by owner`, or `seen by nobody`.",
    });
  }

  private pile(): Bare<Variable> {
    const name = this.declare();
    const item = this.annotation();
    if (!item && !this.RECORDING_PHASE)
      this.giveUp(name.at, `${quote(name.text)} needs the type of its items.`, {
        hint: `Write ${quote(`pile ${name.text}: Card`)}.`,
      });
    const seenFirst = this.seenBy();
    const refills = this.clause(Keyword.refills, () => {
      this.need(Keyword.from);
      return this.name("a pile's name");
    });
    const seenBy = seenFirst ?? this.seenBy();
    const isEmpty = !this.RECORDING_PHASE && (this.seesEnd() || this.sees(t.Comma));
    return {
      name,
      secret: seenBy !== null && seenBy.who !== "all",
      type: item && { kind: "list", item, at: item.at },
      value: isEmpty ? { kind: "list", items: [], at: this.gap } : this.initialValue(),
      bounds: null,
      upkeep: null,
      ...(seenBy && { seenBy }),
      pile: { refills },
    };
  }

  private seenBy(): SeenBy | null {
    if (this.RECORDING_PHASE || !this.promote(Keyword.seen)) return null;
    const start = this.offset;
    const hint = "Write `seen by all`, `seen by owner`, `seen by others` or `seen by nobody`.";
    this.SKIP_TOKEN();
    if (!this.promote(Keyword.by)) this.unexpected("`by`", hint);
    this.SKIP_TOKEN();
    const who =
      VIEWERS.find((each) => each === this.LA(1).image) ??
      this.unexpected("`all`, `owner`, `others` or `nobody`", hint);
    this.SKIP_TOKEN();
    return { who, at: this.since(start) };
  }

  private typedVariable(isSecret: boolean): Bare<Variable> {
    const name = this.declare();
    const type = this.annotation();
    const seenBy = this.seenBy();
    if (seenBy && !isSecret)
      this.slip(seenBy.at, "Only a `secret` or a `pile` says who sees it.", { hint: "Put `secret` in front of it." });
    const seen = { secret: isSecret && seenBy?.who !== "all", ...(seenBy && { seenBy }) };
    const bounds = (): Expression | null => this.clause(Keyword.within, () => this.expression());
    if (
      !this.RECORDING_PHASE &&
      (this.seesEnd() || this.sees(t.Comma) || ["within", "resets", "counts"].includes(this.LA(1).image))
    ) {
      if (type) return { name, ...seen, type, value: null, bounds: bounds(), upkeep: this.upkeep() };
      this.giveUp(name.at, `${quote(name.text)} needs a type or a first value.`, {
        hint: `Write ${quote(`${name.text} = 0`)} or ${quote(`${name.text}: Int`)}.`,
      });
    }
    return { name, ...seen, type, value: this.initialValue(), bounds: bounds(), upkeep: this.upkeep() };
  }

  protected upkeep(): Upkeep | null {
    const { image } = this.LA(1);
    if (this.RECORDING_PHASE || (image !== "resets" && image !== "counts")) return null;
    const start = this.offset;
    this.SKIP_TOKEN();
    const timing = image === "resets" ? this.LA(1).image : null;
    if (timing !== null && timing !== "before" && timing !== "after")
      this.unexpected(
        "`before` or `after`",
        "Write `moved = false resets before round`, with the name of a phase, a turn or a rule.",
      );
    if (timing !== null) this.SKIP_TOKEN();
    const step = timing === null ? "count" : timing === "before" ? "resetBefore" : "resetAfter";
    return { step, rule: this.name("the name of a phase, a turn or a rule"), at: this.since(start) };
  }

  private typeName(extend: boolean): Name {
    return extend ? this.name() : this.declare();
  }

  private kindOf(extend: boolean): Bare {
    const name = this.typeName(extend);
    const parent = extend ? null : this.clause(Keyword.extends, () => this.name("a kind's name"));
    return { kind: "kind", extend, name, extends: parent, fields: this.fields() };
  }

  protected fields(): Variable[] {
    return this.braced(this.field, {
      commas: true,
      broken: (start, name) => {
        const at = this.since(start);
        const missing = { kind: "missing", at } as const;
        return (
          name && { name, secret: false, type: missing, value: missing, bounds: null, upkeep: null, doc: null, at }
        );
      },
    });
  }

  private readonly pileField: GrammarRule<Bare<Variable>> = this.RULE("pileField", () => {
    this.CONSUME(Keyword.pile);
    return this.pile();
  });

  private readonly field: GrammarRule<Variable> = this.RULE("field", (): Variable => {
    const first = this.LA(1);
    const secret = this.flag(Keyword.secret, this.seesWord(2));
    const isPile = this.seesPile();
    if (isPile && secret) this.refuseSecretPile();
    const pile = this.OPTION({
      GATE: () => isPile && this.promote(Keyword.pile),
      DEF: () => this.SUBRULE(this.pileField),
    });
    if (pile && !this.RECORDING_PHASE) return { ...pile, doc: this.docOf(first), at: this.since(first.startOffset) };
    if ((this.sees(Keyword.var) || this.sees(Keyword.let) || first.image === "state") && this.sees(t.Name, 2)) {
      this.drop(`A field needs no ${quote(this.LA(1).image)}.`, "Write only its name and its value: `life = 1`.");
    }
    return { ...this.typedVariable(secret), doc: this.docOf(first), at: this.since(first.startOffset) };
  });

  private enumeration(extend: boolean): Bare {
    return { kind: "enum", extend, name: this.typeName(extend), rows: this.enumRows() };
  }

  protected enumRows(): Row[] {
    return this.braced(this.enumRow, { commas: true, broken: () => null }).flat();
  }

  private readonly enumRow: GrammarRule<Row[]> = this.RULE("enumRow", () => {
    const rows: Row[] = [];
    do {
      if (rows.length > 0) this.lacks("A comma is missing between these rows.", "A row's name is one word.", ",");
      const doc = this.docOf(this.LA(1));
      const name = this.name("a row's name");
      rows.push({ name, cells: [], doc, at: name.at });
    } while (this.sees(t.Name));
    if (this.sees(t.Assign) || this.sees(t.Colon) || this.sees(t.OpenRound)) {
      this.slip(this.spanOf(this.LA(1)), "An enum's rows have no values.", {
        hint: "For rows with values, use a `table`.",
      });
      for (let rest = this.findAhead(({ tokenType }) => tokenType === t.Comma); rest > 1; rest--) this.SKIP_TOKEN();
    }
    return rows;
  });

  private tableDeclarationOf(extend: boolean): Bare {
    const name = this.typeName(extend);
    if (this.RECORDING_PHASE) this.option(SHEET, () => this.sheetHeading());
    else if (this.sees(t.OpenRound) || this.reaches(Keyword.from))
      return { kind: "table", extend, name, rows: [], ...this.sheetHeading() };
    const { columns, rows, sound } = this.tableBody();
    if (sound) return { kind: "table", extend, name, columns, rows };
    this.orphans.push(...rows.map((row) => row.name));
    return { kind: "broken", name: extend ? null : name };
  }

  /** Names that were declared inside a broken declaration. */
  protected orphans: Name[] = [];
}
