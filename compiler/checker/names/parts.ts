/** The parts of house rules: what holds only `inside` a scenario or another house rule. */
import type { Declaration, Name, Span } from "../../../language/index";
import type { Files } from "../../sources/load";
import { addGroup, findGroup } from "./groups";
import type { Program } from "./program";
import type { GroupSymbol } from "./symbols";

/** `inside` may name a scenario that is declared further down. */
export function groupNamesIn(files: Files): Set<string> {
  const declarations: Declaration[] = [files.declarations, ...files.used.values()].flat();
  for (const each of declarations) if (each.kind === "section") declarations.push(...each.declarations);
  return new Set(
    declarations.flatMap((each) => (each.kind === "scenario" || each.kind === "house" ? each.name.text : [])),
  );
}

export function refuseInAction(program: Program, at: Span, { text }: Name): void {
  const hint = `If \`${text}\` is meant to be a scenario or a house rule, check its spelling.`;
  program.report.error(at, "Inside an action, only `replace require …` and `remove require …` can stand.", hint);
  program.doubt(at);
}

export class Parts {
  private readonly parts: {
    readonly part: GroupSymbol;
    readonly around: GroupSymbol | null;
    readonly names: Name[];
  }[] = [];

  constructor(
    private readonly program: Program,
    private readonly groupNames: ReadonlySet<string>,
  ) {}

  /** Gives null if `name` is no scenario or house rule. */
  of(around: GroupSymbol | null, name: Name): GroupSymbol | null {
    if (!this.groupNames.has(name.text)) return null;
    if (around?.kind !== "house" && around?.kind !== "part") {
      const hint = `Put it in a \`house\`, or move what it holds into \`${name.text}\`.`;
      this.program.report.error(name.at, "Only a house rule can reach inside a scenario or another house rule.", hint);
    }
    const known = this.parts.find((each) => each.around === around && each.names[0]?.text === name.text);
    known?.names.push(name);
    if (known) return known.part;
    const heading = { name: around?.name ?? "", title: around?.title ?? "", doc: null, at: name.at };
    const part = addGroup(this.program, { kind: "part", ...heading });
    this.parts.push({ part, around, names: [name] });
    return part;
  }

  /** Call this once every scenario and house rule knows what it sees. */
  link(): void {
    for (const { part, around, names } of this.parts) {
      const [host] = names.map((name) => findGroup(this.program, name, null));
      const outer = around?.kind === "part" ? around.needs : around ? [around] : [];
      part.needs = host ? [...outer, host] : outer;
      part.overrides = around?.overrides ?? [];
      for (const needed of part.needs) for (const seen of needed.sees) part.sees.add(seen);
    }
    for (const { part } of this.parts)
      for (const { part: other } of this.parts)
        if (other.needs.every((needed) => part.sees.has(needed))) part.sees.add(other);
  }
}
