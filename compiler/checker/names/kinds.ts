/** The built-in kinds, kinds that extend others, and the fields of each. */
import type { Name, Span } from "../../../language/index";
import { LINK_KIND } from "../../../runtime/bundle/bundle";
import { CELL } from "../types/types";
import { contextAt } from "./context";
import { EVERY_GAME } from "./games";
import { Namespace } from "./namespace";
import type { Program } from "./program";
import { type FieldSymbol, type KindSymbol, kindsAbove, type Placed, type SyntaxOf, symbolFor } from "./symbols";
import { reportUnknown } from "./unknown";

/** These must stay in the order of `PLAYER_KIND` and its fellows. */
export const BUILT_IN_KINDS: readonly string[] = ["Player", "Cell", "Edge", "Board", "Link"];

const NOWHERE: Span = { file: 0, start: 0, end: 0 };

export function declareBuiltInKinds(program: Program): void {
  const symbol = (text: string, index: number): ReturnType<typeof symbolFor> =>
    symbolFor({ text, at: NOWHERE }, { group: null, section: null, game: EVERY_GAME }, null, index);
  for (const [index, text] of BUILT_IN_KINDS.entries()) {
    const kind: KindSymbol = { kind: "kind", fields: new Namespace(), extends: null, ...symbol(text, index) };
    program.kinds.push(kind);
    for (const end of index === LINK_KIND ? ["from", "to"] : []) {
      const syntax = {
        type: { kind: "named", name: { text: "Cell", at: NOWHERE }, at: NOWHERE },
        value: null,
      } as const;
      const field: FieldSymbol = {
        kind: "field",
        of: kind,
        syntax,
        type: CELL,
        secret: false,
        ...symbol(end, program.fields.length),
      };
      addField(program, field, []);
      program.used.add(field);
    }
  }
}

export function linkKind(program: Program, kind: KindSymbol, name: Name): void {
  const context = contextAt(program, kind);
  const parent = program.values.find(name.text, context.view);
  program.notes?.mention(name, parent);
  if (parent?.kind === "kind" && parent !== kind && !kindsAbove(parent).includes(kind)) {
    kind.extends = parent;
    return;
  }
  if (parent?.kind === "kind") {
    program.report.error(name.at, `\`${kind.name}\` would come to extend itself.`, "Take one `extends` away.");
  } else if (!parent && BUILT_IN_KINDS.includes(name.text)) {
    const hint = `Add fields to it with \`extend kind ${name.text}\`.`;
    program.report.error(name.at, `No other kind can be a \`${name.text}\`.`, hint);
  } else {
    reportUnknown(context, name, {
      elsewhere: parent ? [] : program.values.named(name.text),
      message: `There is no kind called \`${name.text}\`.`,
      candidates: program.kinds.slice(BUILT_IN_KINDS.length).map((other) => other.name),
    });
  }
}

/** A kind's fields are declared before those of the kinds that extend it. */
export function declareFields(program: Program, of: KindSymbol, placed: Placed<SyntaxOf<"kind">>): void {
  const heirs = program.kinds.filter((kind) => kindsAbove(kind).includes(of));
  for (const syntax of placed.syntax.fields) {
    const symbol = symbolFor(syntax.name, placed, syntax.doc, program.fields.length);
    addField(program, { kind: "field", of, syntax, secret: syntax.secret, ...symbol }, heirs);
  }
}

function addField(program: Program, field: FieldSymbol, heirs: readonly KindSymbol[]): void {
  program.fields.push(field);
  field.of.fields.declare(field, program.report);
  for (const kind of heirs) kind.fields.add(field);
}
