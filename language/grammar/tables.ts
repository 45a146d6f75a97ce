/** The `|` rows of a table, or the sheet that holds them. */
import * as t from "../lexer/tokens";
import type { Declaration, Expression, Name, Row } from "../syntax";
import { quote } from "../wording";
import { ExampleStatements } from "./example-statements";
import type { GrammarRule } from "./reader";

type TableSyntax = Extract<Declaration, { kind: "table" }>;
type Column = TableSyntax["columns"][number];

interface Table {
  /** The columns are null until the header is read. */
  columns: Column[] | null;
  /** A header that could not be read says nothing about how long the rows should be. */
  sound: boolean;
}

const HEADER_USAGE = "A table starts with a header, such as `| | range: Int | dice: Dice |`.";
const SHEET_USAGE = 'A table from a sheet is written like this: `table Gun(dice: Dice, range: Int) from "guns.csv"`.';
const CLAUSES_USAGE = 'It is written like this: `from "game.xlsx" tab "Guns" named by "Title"`.';

export abstract class Tables extends ExampleStatements {
  private table: Table = { columns: null, sound: true };

  protected docOf(token: t.Token): string | null {
    return this.source.docs.get(token) ?? null;
  }

  protected tableBody(): { columns: Column[]; rows: Row[]; sound: boolean } {
    const table: Table = { columns: null, sound: true };
    this.table = table;
    const lines = this.braced(this.tableLine, {
      broken: (start, name) => {
        const at = this.since(start);
        const cells = (table.columns ?? []).map((): Expression => ({ kind: "missing", at }));
        return name && [{ name, cells, doc: null, at }];
      },
    });
    this.inRow = false;
    return { columns: table.columns ?? [], rows: lines.flat(), sound: table.sound };
  }

  protected sheetHeading(): Pick<TableSyntax, "columns" | "sheet"> {
    const listed = this.RECORDING_PHASE || this.sees(t.OpenRound);
    const columns = listed ? this.items(this.CONSUME(t.OpenRound), () => this.SUBRULE(this.column)) : [];
    this.need(t.Keyword.from, SHEET_USAGE);
    const start = this.offset;
    const path = this.title("a file's name in quotes");
    const pathAt = this.since(start);
    const tab = this.clause(t.Keyword.tab, () => this.SUBRULE(this.labelInSheet));
    const namedBy = this.clause(t.Keyword.named, () => {
      this.need(t.Keyword.by, CLAUSES_USAGE);
      return this.SUBRULE1(this.labelInSheet);
    });
    return { columns, sheet: { path, pathAt, tab, namedBy } };
  }

  private readonly labelInSheet: GrammarRule<Name> = this.RULE("labelInSheet", (): Name => {
    const start = this.offset;
    if (!this.RECORDING_PHASE && !this.sees(t.Text)) this.unexpected("a name in quotes", CLAUSES_USAGE);
    return { text: this.title(), at: this.since(start) };
  });

  /** A header, or a line of dashes under it, gives no row. */
  private readonly tableLine: GrammarRule<Row[]> = this.RULE("tableLine", () => {
    const bar = this.need(t.Bar, "Each line of a table starts with `|`.");
    this.inRow = true;
    if (this.skipsRuler()) return [];
    if (this.table.columns) return [this.row(bar, this.table.columns)];
    this.header();
    return [];
  });

  private readonly column: GrammarRule<Column> = this.RULE("column", (): Column => {
    const name = this.name();
    return { name, type: this.annotation(), fallback: this.clause(t.Assign, () => this.expression()) };
  });

  private skipsRuler(): boolean {
    const isDash = ({ tokenType }: t.Token): boolean => [t.Minus, t.Colon, t.Bar].includes(tokenType);
    if (this.findAhead((token) => !isDash(token)) > 0 || !this.findAhead(({ image }) => image === "-")) return false;
    while (isDash(this.LA(1))) this.SKIP_TOKEN();
    return true;
  }

  private header(): void {
    const columns: Column[] = [];
    this.table.columns = columns;
    this.table.sound = false;
    if (this.sees(t.Colon, 2)) {
      this.giveUp(this.spanOf(this.LA(1)), "The first column holds the rows' names, so its heading stays empty.", {
        hint: HEADER_USAGE,
      });
    }
    this.skips(t.Name);
    while (this.nextCell()) {
      if (!this.seesWord()) this.unexpected("a column's name", HEADER_USAGE);
      columns.push(this.SUBRULE(this.column));
    }
    this.table.sound = this.seesEnd();
  }

  /** Passes a `|`, and says whether a cell follows it. */
  private nextCell(): boolean {
    return this.skips(t.Bar) && !this.seesEnd();
  }

  private row(bar: t.Token, columns: readonly Column[]): Row {
    const name = this.declare("the row's name");
    const cells: (Expression | null)[] = [];
    while (this.nextCell()) cells.push(this.sees(t.Bar) ? null : this.cell());
    const at = this.since(bar.startOffset);
    if (cells.length !== columns.length && this.table.sound && this.seesEnd()) {
      const count = (n: number, noun: string): string => `${n} ${noun}${n === 1 ? "" : "s"}`;
      const lacking = columns.slice(cells.length).map((column) => quote(column.name.text));
      const message = `${quote(name.text)} has ${count(cells.length, "cell")}, but the table has ${count(columns.length, "column")}.`;
      const hint =
        lacking.length > 0
          ? `Add a cell for ${lacking.join(", ")}.`
          : "Take a cell out, or add a column to the header.";
      this.slip(at, message, { hint });
    }
    // Which cell is the odd one out can't be known, so none of them is checked against its column.
    const fitted = cells.length === columns.length ? cells : columns.map((): Expression => ({ kind: "missing", at }));
    return { name, cells: fitted, doc: this.docOf(bar), at };
  }

  private cell(): Expression {
    const start = this.offset;
    const value = this.attempt(() => this.expression());
    if (value && (this.sees(t.Bar) || this.seesEnd())) return value;
    if (value) this.reportLeftOver();
    while (!this.sees(t.Bar) && !this.seesEnd()) {
      if (this.sees(t.OpenBrace)) this.skipBlock();
      else this.SKIP_TOKEN();
    }
    return { kind: "missing", at: this.since(start) };
  }
}
