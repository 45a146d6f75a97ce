/** What a file says of itself, for those who need no more than that. It needs only that file's text. */
import { type Declaration, parse } from "../../language/index";
import { applyEdits } from "./analysis";

type Of<Kind> = Extract<Declaration, { kind: Kind }>;

export interface FileSummary {
  /** Its `game` line. A file of house rules has none. */
  readonly game: Of<"game"> | null;
  readonly uses: readonly Of<"use">[];
  readonly houses: readonly string[];
  readonly counts: Readonly<Record<"scenario" | "house" | "example", number>>;
}

function everyDeclaration(declarations: readonly Declaration[]): Declaration[] {
  return declarations.flatMap((each) => [each, ...("declarations" in each ? everyDeclaration(each.declarations) : [])]);
}

export function summaryOf(text: string): FileSummary {
  const all = everyDeclaration(parse(text, 0).tree.declarations);
  const count = (kind: Declaration["kind"]): number => all.filter((each) => each.kind === kind).length;
  return {
    game: all.find((each) => each.kind === "game") ?? null,
    uses: all.filter((each) => each.kind === "use"),
    houses: all.flatMap((each) => (each.kind === "house" ? each.name.text : [])),
    counts: { scenario: count("scenario"), house: count("house"), example: count("example") },
  };
}

/** The text, with each `use` naming the file that `to` gives for what it names now. */
export function withUsesMoved(text: string, to: (written: string) => string): string {
  const moved = summaryOf(text).uses.filter(({ path }) => to(path) !== path);
  return applyEdits(
    text,
    moved.map(({ path, pathAt }) => ({ at: pathAt, text: `"${to(path)}"` })),
  );
}
