/** Files, groups and examples: the top of the grammar. */
import { EOF, type IOrAlt, tokenMatcher } from "chevrotain";
import { surelyStartsStatement } from "../lexer/line-starts";
import * as t from "../lexer/tokens";
import { DECLARATION_WORDS } from "../lexer/words";
import type { Declaration, Expression, Name, Setting, Statement } from "../syntax";
import { quote } from "../wording";
import type { Bare } from "./data";
import type { GrammarRule, Input } from "./reader";
import type { LineOptions } from "./recovery";
import { Revisions } from "./revisions";
import type { PendingHole } from "./values";

const { Keyword } = t;

const STARTERS = DECLARATION_WORDS.map((word) => Keyword[word]);
const STARTER_WORDS: ReadonlySet<string> = new Set(DECLARATION_WORDS);
const GROUPS = [Keyword.section, Keyword.scenario, Keyword.house, Keyword.inside];
/** After an unknown word, or where no block belongs, there is no telling what the braces hold. */
const HOLD_STATEMENTS: ReadonlySet<t.TokenType> = new Set(
  t
    .keywords("rule", "phase", "action", "turn", "flow", "setup", "ending")
    .concat(t.keywords("before", "instead", "amend", "after", "if", "for", "while", "repeat")),
);
const RELATIONS = { scenario: ["extends", "needs", "with"], house: ["needs", "excludes", "overrides"] } as const;
const ALL_RELATIONS = ["extends", "needs", "with", "excludes", "overrides"] as const;

type Relations = Record<(typeof ALL_RELATIONS)[number], Name[]>;
type ExampleLine = { readonly statement: Statement } | { readonly declaration: Declaration };

export class Grammar extends Revisions {
  private readonly groupKinds: IOrAlt<Bare>[] = [
    this.declarationAfter(Keyword.section, () => {
      const title = this.upToBlock(() => this.title()) ?? "";
      return { kind: "section", title, declarations: this.members() };
    }),
    this.declarationAfter(Keyword.scenario, () => this.group("scenario")),
    this.declarationAfter(Keyword.house, () => this.group("house")),
    this.declarationAfter(Keyword.example, () => this.example()),
    this.declarationAfter(Keyword.odds, () => {
      const heading = { title: this.title(), ...this.setting() };
      this.arrow();
      return { kind: "odds", ...heading, value: this.expression() };
    }),
  ];

  private readonly declarationKinds = [
    ...this.dataKinds,
    ...this.boardKinds,
    ...this.ruleKinds,
    ...this.changeKinds,
    ...this.revisionKinds,
    ...this.groupKinds,
  ];

  private readonly declaration: GrammarRule<Declaration> = this.RULE("declaration", (): Declaration => {
    const first = this.LA(1);
    this.ACTION(() => this.classifyDeclaration(first));
    const bare = this.OR(this.declarationKinds);
    return { ...bare, doc: this.docOf(first), at: this.since(first.startOffset) };
  });

  private readonly declarationLines: LineOptions<Declaration> = {
    broken: (start, name) => ({ kind: "broken", name, doc: null, at: this.since(start) }),
  };

  private readonly file: GrammarRule<Declaration[]> = this.RULE("file", () =>
    this.lines(this.declaration, this.declarationLines),
  );

  private readonly lone: GrammarRule<Expression> = this.RULE("lone", (): Expression => {
    const value = this.attempt(() => this.expression());
    if (value && this.sees(EOF)) return value;
    if (value) this.reportLeftOver();
    return this.missing();
  });

  private readonly exampleLine: GrammarRule<ExampleLine> = this.RULE(
    "exampleLine",
    (): ExampleLine =>
      this.seesDeclaration()
        ? { declaration: this.SUBRULE(this.declaration) }
        : { statement: this.SUBRULE(this.statement) },
  );

  constructor() {
    super();
    this.performSelfAnalysis();
  }

  readFile(source: Input): { declarations: Declaration[]; holes: PendingHole[] } {
    const { result, holes } = this.run(source, 0, this.file);
    const orphans = this.orphans.map((name): Declaration => ({ kind: "broken", name, doc: null, at: name.at }));
    return { declarations: [...result, ...orphans], holes };
  }

  readExpression(source: Input, depth: number): { result: Expression; holes: PendingHole[] } {
    return this.run(source, depth, this.lone);
  }

  private run<Result>(
    source: Input,
    depth: number,
    rule: GrammarRule<Result>,
  ): { result: Result; holes: PendingHole[] } {
    const holes: PendingHole[] = [];
    this.load(source, depth);
    this.holes = holes;
    this.orphans = [];
    this.inRow = false;
    this.inExample = false;
    const result = rule.call(this);
    this.load();
    return { result, holes };
  }

  private classifyDeclaration(first: t.Token): void {
    const second = this.LA(2);
    if (first.image === "play" && second.tokenType === Keyword.for) return t.retag(first, Keyword.play);
    const assigns = tokenMatcher(second, t.Assignment);
    const isUse = assigns || second.tokenType === t.OpenRound || second.tokenType === t.Dot;
    const isStatement = surelyStartsStatement(first, second);
    if ((STARTER_WORDS.has(first.image) || !(isUse || isStatement)) && this.promote(...STARTERS)) return;
    if (first.tokenType === t.Faulty || tokenMatcher(first, t.Operator)) this.expression();
    const at = this.spanOf(first);
    const named = assigns ? first : second;
    if (named.tokenType === t.Name) this.declared = this.nameOf(named);
    if (assigns || first.tokenType === Keyword.let || first.tokenType === Keyword.var) {
      this.giveUp(at, "Outside a rule, a value is declared with `state` or `setting`.", {
        hint: `Write ${quote(`state ${named.image} = …`)} if it changes during play, or else ${quote(`setting ${named.image} = …`)}.`,
      });
    }
    const acts = isUse || isStatement || t.RESERVED_TYPES.has(first.image);
    this.giveUp(at, `A declaration can't start with ${first.image === "" ? "a block" : quote(first.image)}.`, {
      hint: acts
        ? "Statements stand inside a `rule`, an `action`, the `setup`, the `flow` or an `example`."
        : "Start with a word such as `rule`, `action`, `state`, `kind` or `example`. A comment starts with `//`.",
    });
  }

  protected innerDeclaration(): Declaration {
    this.descend();
    const declaration = this.SUBRULE(this.declaration);
    this.depth--;
    return declaration;
  }

  protected members(): Declaration[] {
    return this.braced(this.declaration, this.declarationLines);
  }

  /** A heading that can't be read doesn't cost a group its contents. */
  private upToBlock<Result>(heading: () => Result): Result | null {
    if (this.RECORDING_PHASE) return heading();
    const result = this.attempt(() => {
      const read = heading();
      return this.sees(t.OpenBrace) ? read : this.unexpected("`{`");
    });
    while (!this.sees(t.OpenBrace) && !this.seesEnd()) this.SKIP_TOKEN();
    if (this.seesEnd()) this.abandonLine();
    return result;
  }

  private group(kind: "scenario" | "house"): Bare {
    const name = this.declare();
    const relations: Relations = { extends: [], needs: [], with: [], excludes: [], overrides: [] };
    const title = this.upToBlock(() => {
      const written = this.OPTION(() => this.title());
      this.ACTION(() => this.relations(kind, relations));
      return written;
    });
    const [parent = null, other] = relations.extends;
    if (other)
      this.slip(other.at, "A scenario extends only one other.", { hint: "Bring in house rules with `needs`." });
    return { kind, name, title: title ?? name.text, ...relations, extends: parent, declarations: this.members() };
  }

  private relations(kind: "scenario" | "house", relations: Relations): void {
    const allowed: readonly string[] = RELATIONS[kind];
    for (;;) {
      const word = ALL_RELATIONS.find((each) => this.reaches(Keyword[each]));
      if (!word) return;
      const at = this.spanOf(this.CONSUME(Keyword[word]));
      const names = this.SUBRULE(this.names);
      if (allowed.includes(word)) relations[word].push(...names);
      else {
        this.slip(at, `A ${kind === "house" ? "house rule" : kind} takes no \`${word}\`.`, {
          hint: `It can have ${allowed.map(quote).join(", ")}.`,
        });
      }
    }
  }

  private setting(): Setting {
    const scenario = (): Name | null => this.clause(Keyword.in, () => this.name("a scenario's name"));
    const first = scenario();
    const houses = this.clause(Keyword.with, () => this.SUBRULE(this.names)) ?? [];
    return { scenario: first ?? scenario(), houses };
  }

  private example(): Bare {
    const heading = { title: this.title(), ...this.setting() };
    const start = this.offset;
    const lines = this.exampleLines();
    const statements = lines.flatMap((line) => ("statement" in line ? [line.statement] : []));
    const declarations = lines.flatMap((line) => ("declaration" in line ? [line.declaration] : []));
    return { kind: "example", ...heading, declarations, body: { kind: "block", statements, at: this.since(start) } };
  }

  private exampleLines(): ExampleLine[] {
    const outer = this.inExample;
    this.inExample = true;
    try {
      return this.braced(this.exampleLine, {
        broken: (start, name, first) =>
          STARTERS.includes(first.tokenType)
            ? { declaration: { kind: "broken", name, doc: null, at: this.since(start) } }
            : { statement: this.brokenStatement(start, name) },
      });
    } finally {
      this.inExample = outer;
    }
  }

  /** Among statements, a declaration's keyword is a name unless what follows could not follow a name. */
  private seesDeclaration(): boolean {
    const first = this.LA(1);
    const follows =
      this.sees(t.Name, 2) ||
      this.sees(t.Text, 2) ||
      this.sees(t.OpenBrace, 2) ||
      (first.image === "instead" && this.sees(Keyword.of, 2));
    if (!follows || first.tokenType !== t.Name) return false;
    if (!STARTER_WORDS.has(first.image)) this.classifyStatement();
    return this.promote(...STARTERS);
  }

  protected salvage(opening: t.Token | null, afterMatch: boolean): void {
    const type = opening?.tokenType;
    if (afterMatch) this.statementArms();
    else if (type === Keyword.example) this.exampleLines();
    else if (type === Keyword.kind) this.fields();
    else if (type && GROUPS.includes(type)) this.adopt(this.members());
    else if (type === Keyword.table) this.orphans.push(...this.tableBody().rows.map((row) => row.name));
    else if (type === Keyword.enum) this.orphans.push(...this.enumRows().map((row) => row.name));
    else if (type === undefined || HOLD_STATEMENTS.has(type)) this.SUBRULE(this.block);
    else this.skipBlock();
  }

  private adopt(declarations: readonly Declaration[]): void {
    for (const each of declarations) if ("name" in each && each.name) this.orphans.push(each.name);
  }
}
