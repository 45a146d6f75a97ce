import { linesOf } from "../../../language/index";
import type { Look, Source, State, Upkeep } from "../../../runtime/bundle/bundle";
import type { Local, Span, Type } from "../../../runtime/bundle/code";
import { LIMITS } from "../../../runtime/limits";
import { Report } from "../../messages/report";
import type { Files } from "../../sources/load";
import type { Sheet } from "../../sources/sheets/sheet";
import type { Inference } from "../types/inference";
import type { Context } from "./context";
import { nearest, usedGames } from "./games";
import { Namespace } from "./namespace";
import type { Notes } from "./notes";
import type { Cited } from "./revisions";
import type * as Symbols from "./symbols";
import { isVisible } from "./visibility";

/** A `match` with no arm for a row that it can't see. */
export interface Gap {
  readonly row: Symbols.RowSymbol;
  readonly at: Span;
  readonly owner: Symbols.Changeable | null;
}

/** All that one pass over a ruleset knows. */
export class Program {
  readonly report = new Report();
  /** Every declaration in source order, with files, sections and groups opened out. */
  readonly placed: Symbols.Placed[] = [];

  readonly revisions: Symbols.Revising[] = [];
  /** What each revision is about, where that was found. */
  readonly revised = new Map<Symbols.Revising, Cited>();
  /** Maps the place of each `require` to which of its action's checks it is, and to what it sees. */
  readonly requirements = new Map<Span, { readonly index: number; readonly context: Context }>();
  readonly upkeeps: Upkeep[] = [];
  /** What `once per` keeps track with. These follow the states and looks that are written. */
  readonly implied: { readonly states: State[]; readonly looks: Look[] } = { states: [], looks: [] };
  readonly groupSyntax = new Map<Symbols.GroupSymbol, Symbols.SyntaxOf<"scenario" | "house">>();

  readonly groups: Symbols.GroupSymbol[] = [];
  readonly players: Symbols.PlayerSymbol[] = [];
  readonly dice: Symbols.DieSymbol[] = [];
  readonly boards: Symbols.BoardSymbol[] = [];
  readonly tables: Symbols.TableSymbol[] = [];
  readonly kinds: Symbols.KindSymbol[] = [];
  readonly fields: Symbols.FieldSymbol[] = [];
  readonly settings: Symbols.GlobalSymbol[] = [];
  readonly states: Symbols.GlobalSymbol[] = [];
  readonly rules: Symbols.RuleSymbol[] = [];
  readonly actions: Symbols.ActionSymbol[] = [];

  readonly values = new Namespace<Symbols.ValueSymbol>();
  readonly rows = new Namespace<Symbols.RowSymbol>();
  readonly changeables = new Namespace<Symbols.Changeable>();
  readonly groupNames = new Namespace<Symbols.GroupSymbol>();
  defaultScenario: Symbols.GroupSymbol | null = null;
  /** Maps each file to the default scenario of the game that it is part of. */
  readonly defaultScenarios = new Map<number, Symbols.GroupSymbol | null>();
  /** The group of each example that has declarations of its own. */
  readonly exampleGroups = new Map<object, Symbols.GroupSymbol>();

  /** The names that changes start with, and all those that an `instead of` lists. */
  readonly changedNames = new Set<string>();
  readonly used = new Set<Symbols.NamedSymbol>();
  readonly gaps: Gap[] = [];
  private readonly doubtful = new Set<string>();
  private locals = 0;
  private inferring = 0;

  readonly sources: readonly Source[];
  /** Maps a file to the used game that it is part of. */
  readonly usedGames: ReadonlyMap<number, Symbols.UsedGame>;
  private readonly syntaxErrors: readonly Span[];

  constructor(
    private readonly files: Files,
    readonly inference: Inference,
    /** Only an editor asks for notes. */
    public notes: Notes | null = null,
  ) {
    this.sources = files.sources;
    this.usedGames = usedGames(this, files);
    this.syntaxErrors = files.report.diagnostics.flatMap(({ severity, at }) =>
      severity === "error" && at ? [at] : [],
    );
    // Where the parser knows the fix, it has read the line as it was meant.
    let last: Span | undefined;
    for (const { severity, at, fix } of files.report.diagnostics) {
      if (severity !== "error" || !at || fix) continue;
      if (last?.file === at.file && last.start <= at.start && at.end < last.end) continue;
      last = this.linesOf(at);
      this.doubt(last);
    }
  }

  private linesOf({ file, start, end }: Span): Span {
    const text = this.sources[file]?.text ?? "";
    const lines = linesOf(text);
    return { file, start: lines.start(lines.lineOf(start)), end: lines.start(lines.lineOf(end) + 1) };
  }

  /** The scenario or house rule that a name means in that file. */
  groupNamed(name: string, game: Symbols.UsedGame | undefined): Symbols.GroupSymbol | undefined {
    const groups = this.groupNames.named(name).filter((group) => isVisible(group, { groups: new Set(), game }));
    return nearest(groups, { game })[0];
  }

  sheetOf(table: Symbols.SyntaxOf<"table">): Sheet | undefined {
    return this.files.sheets.get(table);
  }

  /** Where the parser gave up on something, what seems to be missing may be there. */
  hasSyntaxErrorIn({ file, start, end }: Span): boolean {
    return this.syntaxErrors.some((at) => at.file === file && start <= at.start && at.start <= end);
  }

  get hasErrors(): boolean {
    return this.syntaxErrors.length > 0 || this.report.hasErrors;
  }

  /** Notes text that could not be understood. Any word in it might have been a declaration. */
  doubt(at: Span): void {
    for (const word of wordsIn(this.text(at))) this.doubtful.add(word);
  }

  /** A doubtful name is never called unknown, so that one slip gives one error. */
  isDoubtful(name: string): boolean {
    return this.files.incomplete || this.report.isFull || this.doubtful.has(name);
  }

  /** A file, the one that used it, and so on up to the opened file. */
  usersOf(file: number): number[] {
    const user = this.files.users.get(file);
    return user === undefined ? [file] : [file, ...this.usersOf(user)];
  }

  /** A file, and all that it brings in. */
  filesUnder(file: number): ReadonlySet<number> {
    const found = new Set([file]);
    for (const each of found) for (const next of this.files.named.get(each) ?? []) found.add(next);
    return found;
  }

  /** Works out a value whose type isn't written. Null, after an error, where too many wait on one another. */
  infer<Value>({ name, at }: Symbols.NamedSymbol, work: () => Value): Value | null {
    if (this.inferring >= LIMITS.inferenceDepth) {
      const message = `The types of more than ${LIMITS.inferenceDepth} names wait on one another here.`;
      this.report.error(at, message, `Write the type of \`${name}\`, such as \`: Int\`.`);
      return null;
    }
    this.inferring++;
    const value = work();
    this.inferring--;
    return value;
  }

  newLocal(name: string, type: Type): Local {
    return { id: this.locals++, name, type };
  }

  /** The source text, to quote in a message; `otherwise` where it is too long for that. */
  quote(at: Span, otherwise = "…"): string {
    const text = this.text(at);
    return text.length > 48 || /[\r\n]/.test(text) ? otherwise : text;
  }

  text(at: Span): string {
    return this.sources[at.file]?.text.slice(at.start, at.end) ?? "";
  }

  placedOf<Kind extends Symbols.Placed["syntax"]["kind"]>(...kinds: Kind[]): Symbols.Placed<Symbols.SyntaxOf<Kind>>[] {
    return this.placed.filter((placed): placed is Symbols.Placed<Symbols.SyntaxOf<Kind>> =>
      kinds.some((kind) => kind === placed.syntax.kind),
    );
  }
}

/** A word after a dot is a use, never a declaration. */
function wordsIn(text: string): string[] {
  const words = text.normalize().match(/\.?[\p{L}\p{M}\p{N}_]+/gu) ?? [];
  return words.filter((word) => !word.startsWith("."));
}
