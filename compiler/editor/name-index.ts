/** Every written name, and which of them are one and the same. */
import type { Span } from "../../language/index";
import type { Local } from "../../runtime/bundle/code";
import type { Declared, Meaning, Mention, Notes } from "../checker/names/notes";
import type { Program } from "../checker/names/program";

export interface Occurrence extends Mention {
  readonly declares: boolean;
  /** All that would have to be renamed with it, in source order. */
  readonly fellows: readonly Occurrence[];
}

type Key = object | string;

const keyOfSpan = ({ file, start }: Span): string => `${file}:${start}`;

function declaredIn(program: Program): Declared[] {
  return [
    ...program.values.entries,
    ...program.changeables.entries,
    ...program.groupNames.entries,
    ...program.fields,
    ...program.tables.flatMap((table) => [...table.rows.entries, ...table.columns.entries]),
  ].filter(({ at }) => at.end > at.start);
}

export class NameIndex {
  /** The occurrences are in source order. */
  readonly occurrences: Occurrence[] = [];
  private readonly parents = new Map<Key, Key>();

  constructor(
    program: Program,
    private readonly notes: Notes,
  ) {
    const symbols = declaredIn(program);
    const requirements = program.actions.flatMap(({ source }) =>
      source.kind === "action"
        ? source.body.statements.flatMap((line) =>
            (line.kind === "require" || line.kind === "costs") && line.name ? [line.name.at] : [],
          )
        : [],
    );
    const declarations = new Set([...symbols.map(({ at }) => at), ...notes.origins.values(), ...requirements]);
    for (const [local, others] of notes.standsFor)
      for (const other of others) this.join(this.keyOfLocal(local), this.keyOfLocal(other));

    const mentions: Mention[] = [...symbols.map((meaning) => ({ at: meaning.at, meaning })), ...notes.mentions];
    mentions.sort(
      (a, b) => a.at.file - b.at.file || a.at.start - b.at.start || Number(!a.isShorthand) - Number(!b.isShorthand),
    );
    // A change with several targets is checked once for each, and one word in it then means several things.
    const distinct = mentions.filter(({ at, meaning, isShorthand }, index) => {
      const last = mentions[index - 1];
      const repeats = last?.at.start === at.start && last.at.file === at.file && !last.isShorthand === !isShorthand;
      if (repeats) this.join(this.keyOf(last.meaning), this.keyOf(meaning));
      return !repeats && at.end > 0;
    });

    const families = new Map<Key, Occurrence[]>();
    for (const { at, meaning, isShorthand } of distinct) {
      const root = this.rootOf(this.keyOf(meaning));
      const fellows = families.get(root) ?? [];
      families.set(root, fellows);
      const occurrence = { at, meaning, isShorthand, declares: declarations.has(at), fellows };
      fellows.push(occurrence);
      this.occurrences.push(occurrence);
    }
  }

  inFile(file: number): Occurrence[] {
    return this.occurrences.filter(({ at }) => at.file === file);
  }

  /** A cursor at either end of a name counts as on it. */
  at(file: number, offset: number): Occurrence | undefined {
    return this.occurrences.findLast(({ at }) => at.file === file && at.start <= offset && offset <= at.end);
  }

  private keyOfLocal(local: Local): Key {
    const origin = this.notes.origins.get(local);
    return origin ? keyOfSpan(origin) : local;
  }

  private keyOf(meaning: Meaning): Key {
    if (meaning.kind === "local") return this.keyOfLocal(meaning.local);
    if (meaning.kind === "requirement") return `requirement ${meaning.of.index} ${meaning.name}`;
    return meaning.kind === "library" ? `library ${meaning.isMember ? "." : ""}${meaning.name}` : meaning;
  }

  private rootOf(key: Key): Key {
    let root = key;
    for (let next = this.parents.get(root); next; next = this.parents.get(root)) root = next;
    return root;
  }

  private join(a: Key, b: Key): void {
    const [first, second] = [this.rootOf(a), this.rootOf(b)];
    if (first !== second) this.parents.set(first, second);
  }
}
