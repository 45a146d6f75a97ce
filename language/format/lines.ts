/** Cuts a text without syntax errors into lines of lexemes, and works out how far each is indented. */
import { type Lexeme, lexemesOf } from "../lexemes";
import { joinLines } from "../lexer/lines";
import { scan } from "../lexer/scan";
import { LineEnd, type Token } from "../lexer/tokens";
import { CLAUSE_WORDS } from "../lexer/words";
import { Report } from "../report";
import { widthOf } from "../width";

const STEP = 2;

export interface Word extends Lexeme {
  /** How many spaces were written before it, and at which column it stood. */
  readonly gap: number;
  readonly column: number;
}

export interface Line {
  readonly words: Word[];
  readonly afterBlank: boolean;
  indent: number;
}

export function indentedLines(text: string): Line[] {
  const lines: Line[] = [];
  let reached = 0;
  let column = 0;
  for (const lexeme of lexemesOf(text)) {
    const between = text.slice(reached, lexeme.start).split(/\r\n?|\n/);
    const gap = between.at(-1)?.replaceAll("\t", " ".repeat(STEP)).length ?? 0;
    if (between.length > 1 || lines.length === 0) {
      lines.push({ words: [], afterBlank: between.length > 2 && lines.length > 0, indent: 0 });
      column = 0;
    }
    lines.at(-1)?.words.push({ ...lexeme, gap, column: column + gap });
    column += gap + widthOf(lexeme.text);
    reached = lexeme.end;
  }
  indent(lines, statementStarts(text));
  return lines;
}

function statementStarts(text: string): Set<number> {
  const report = new Report(text, 0);
  const { tokens } = joinLines(scan(report, 0, text.length).tokens, report);
  const starts = tokens.filter(
    (token, index) => index === 0 || (tokens[index - 1]?.tokenType === LineEnd && !isClause(token, tokens[index + 1])),
  );
  return new Set(starts.map(({ startOffset }) => startOffset));
}

/** A heading may go on with a line such as `during battle {`. */
function isClause(first: Token, second: Token | undefined): boolean {
  return CLAUSE_WORDS.some((word) => word === first.image) && /^[\p{L}\p{N}_{]/u.test(second?.image ?? "");
}

interface Level {
  readonly opener: string;
  /** The indent of the closing bracket. */
  readonly indent: number;
  /** The line that began the statement at hand. */
  statement: Line;
  /** The lines whose `match` still waits for its `{`. */
  readonly matches: Line[];
}

/** A block is one step in. A line that carries a statement on keeps its author's distance from that statement's start. */
function indent(lines: readonly Line[], starts: ReadonlySet<number>): void {
  const columnOf = (line: Line): number => line.words[0]?.column ?? 0;
  const open: Level[] = [];
  let top: Level | undefined;
  let comments: Line[] = [];
  let last = "";
  for (const line of lines) {
    const [first] = line.words;
    if (!first || first.kind === "comment") {
      comments.push(line);
      continue;
    }
    top ??= { opener: "", indent: -STEP, statement: line, matches: [] };
    const closes = "}])".includes(first.text);
    if (closes) line.indent = top.indent;
    else if (starts.has(first.start)) {
      line.indent = top.indent + STEP;
      top.statement = line;
    } else {
      const isItem = last === "," && top.opener === "{";
      const least = isItem || first.text === "{" || first.text === "else" ? 0 : STEP;
      line.indent = top.statement.indent + Math.max(least, columnOf(line) - columnOf(top.statement));
    }
    for (const comment of comments) comment.indent = line.indent + (closes ? STEP : 0);
    comments = [];

    for (const { kind, text } of line.words) {
      if (kind !== "comment") last = text;
      if (text === "match") top.matches.push(line);
      else if ("}])".includes(text)) top = open.pop() ?? top;
      else if ("{[(".includes(text)) {
        const owner: Line = text === "{" ? (top.matches.pop() ?? top.statement) : line;
        open.push(top);
        top = { opener: text, indent: owner.indent, statement: text === "{" ? line : top.statement, matches: [] };
      }
    }
  }
}
