import { FUNCTIONS } from "../checker/library/functions";
import type { Program } from "../checker/names/program";
import { typeName } from "../checker/types/describe";
import type { Analysis } from "./analysis";
import { cursorAt, type OpenCall } from "./cursor";
import { headingOf, parameterLabels } from "./describe";
import { libraryText } from "./library";

export interface Callee {
  readonly label: string;
  /** Each is a part of `label`, and starts with its name. */
  readonly parameters: readonly string[];
  readonly doc: string | null;
}

export interface Signature extends Callee {
  /** The parameter at the cursor; -1 for none. */
  readonly active: number;
}

export function parameterName(label: string): string {
  return label.replace(/[:…].*/, "");
}

export function calleeOf(program: Program, { name, lead }: OpenCall): Callee | null {
  if (lead === "spawn") {
    const kind = program.kinds.findLast((each) => each.name === name);
    if (!kind) return null;
    const parameters = kind.fields.entries.map(
      (field) =>
        `${field.name}: ${field.type ? typeName(program, field.type) : "…"}${field.syntax.value ? " = …" : ""}`,
    );
    return { label: `spawn ${name}(${parameters.join(", ")})`, parameters, doc: kind.doc };
  }
  const isMember = lead === "." || lead === "?.";
  const rule = isMember ? undefined : program.changeables.named(name)[0];
  if (rule) return { label: headingOf(program, rule), parameters: parameterLabels(program, rule), doc: rule.doc };
  if (!isMember && !FUNCTIONS.has(name)) return null;
  const { heading, doc } = libraryText(name, isMember, FUNCTIONS.get(name)?.parameters);
  const parameters = /\((.+)\)/.exec(heading)?.[1]?.split(", ");
  return parameters ? { label: heading, parameters, doc } : null;
}

/** `text` is the file as it is now. The analysis may be of a moment ago. */
export function signatureHelp({ program }: Analysis, text: string, offset: number): Signature | null {
  const { call } = cursorAt(text, offset);
  const callee = call && !["rule", "phase", "turn", "action"].includes(call.lead) && calleeOf(program, call);
  if (!callee) return null;
  const names = callee.parameters.map(parameterName);
  const taken: number[] = [];
  for (const label of call.labels)
    taken.push(label === null ? names.findIndex((_, index) => !taken.includes(index)) : names.indexOf(label));
  const active = taken.at(-1) ?? -1;
  return { ...callee, active: active < 0 && callee.parameters.at(-1)?.match(/\w…$/) ? names.length - 1 : active };
}
