/** The shape of one file. It needs only that file's text. */
import { type Declaration, lexemesOf, locate, type Name, parse, type Span } from "../../language/index";

export interface OutlineItem {
  readonly kind: Declaration["kind"] | "field" | "row";
  readonly label: string;
  readonly at: Span;
  /** Where its name stands, or else where it starts. */
  readonly nameAt: Span;
  readonly children: readonly OutlineItem[];
}

export function outline(text: string): OutlineItem[] {
  const member =
    (kind: "field" | "row") =>
    ({ name, at }: { readonly name: Name; readonly at: Span }): OutlineItem => ({
      kind,
      label: name.text,
      at,
      nameAt: name.at,
      children: [],
    });
  const upTo = ({ start }: Span, last: Span | undefined): string =>
    text.slice(start, last?.end ?? start).replace(/\s+/g, " ");

  function labelOf(syntax: Declaration): string {
    if ("title" in syntax) return syntax.title || ("name" in syntax ? syntax.name.text : syntax.kind);
    if ("name" in syntax) return syntax.name?.text ?? "";
    if ("target" in syntax) return upTo(syntax.at, syntax.target.name.at);
    if ("board" in syntax) return upTo(syntax.at, syntax.board.at);
    return syntax.kind === "set" ? upTo(syntax.at, syntax.path.at(-1)?.at) : syntax.kind;
  }

  function childrenOf(syntax: Declaration): OutlineItem[] {
    if ("declarations" in syntax) return syntax.declarations.flatMap(itemsOf);
    if ("fields" in syntax) return syntax.fields.map(member("field"));
    return "rows" in syntax ? syntax.rows.map(member("row")) : [];
  }

  function itemsOf(syntax: Declaration): OutlineItem[] {
    const { kind, at } = syntax;
    const label = kind === "use" ? "" : labelOf(syntax);
    const nameAt = ("name" in syntax && syntax.name?.at) || { ...at, end: at.start };
    return label === "" ? [] : [{ kind, label, at, nameAt, children: childrenOf(syntax) }];
  }

  return parse(text, 0).tree.declarations.flatMap(itemsOf);
}

/** Lines count from 1. `first` stays in view, and so does a closing bracket's line. */
export interface Fold {
  readonly first: number;
  readonly last: number;
  readonly isComment: boolean;
}

export function folds(text: string): Fold[] {
  const found: Fold[] = [];
  const open: { readonly line: number; readonly closer: string }[] = [];
  let lastLine = 0;
  for (const { kind, text: written, start, end } of lexemesOf(text)) {
    const { line } = locate(text, start);
    if (kind === "comment" && line > lastLine) {
      const run = found.at(-1)?.isComment && found.at(-1)?.last === line - 1 ? found.pop() : undefined;
      found.push({ first: run?.first ?? line, last: line, isComment: true });
    } else if (kind === "text") found.push({ first: line, last: locate(text, end).line - 1, isComment: false });
    else if ("{[(".includes(written)) open.push({ line, closer: "}])".charAt("{[(".indexOf(written)) });
    else {
      const depth = open.findLastIndex(({ closer }) => closer === written);
      const [opener] = depth < 0 ? [] : open.splice(depth);
      if (opener) found.push({ first: opener.line, last: line > lastLine ? line - 1 : line, isComment: false });
    }
    lastLine = line;
  }
  return found.filter(({ first, last }) => last > first).sort((a, b) => a.first - b.first || b.last - a.last);
}
