/** What only the sources tell: the order of declarations across files, and the text above each `section`. */
import { type Declaration, parse, type Span } from "../../../language/index";
import type { Source } from "../../../runtime/bundle/bundle";
import { resolvePath } from "../../sources/paths";

export class Outline {
  readonly sectionDocs: Map<string, string> = new Map();
  /** Maps each file to where the `use` lines that lead to it stand, outermost first. */
  private readonly trails: Map<number, readonly number[]> = new Map();

  constructor(private readonly sources: readonly Source[]) {
    this.open(0, []);
  }

  /** Compares two places in reading order, with a used file counted at its `use`. */
  compare(a: Span, b: Span): number {
    const [one, other] = [this.placeOf(a), this.placeOf(b)];
    return one.map((offset, depth) => offset - (other[depth] ?? offset)).find((gap) => gap !== 0) ?? 0;
  }

  private placeOf({ file, start }: Span): number[] {
    return [...(this.trails.get(file) ?? [Number.MAX_SAFE_INTEGER, file]), start];
  }

  private open(file: number, trail: readonly number[]): void {
    const source = this.sources[file];
    if (!source || this.trails.has(file)) return;
    this.trails.set(file, trail);
    const follow = (declarations: readonly Declaration[]): void => {
      for (const each of declarations) {
        if (each.kind === "section" && each.doc && !this.sectionDocs.has(each.title))
          this.sectionDocs.set(each.title, each.doc);
        if ("declarations" in each) follow(each.declarations);
        if (each.kind !== "use") continue;
        const path = resolvePath(source.path, each.path);
        const used = this.sources.findIndex((other) => other.path === path);
        this.open(used, [...trail, each.pathAt.start]);
      }
    };
    follow(parse(source.text, file).tree.declarations);
  }
}
