/** Everyone sees which action is taken. So actions that each put their own constant into one secret give it away. */
import type { Bundle } from "../../../../runtime/bundle/bundle";
import type { Span, Statement } from "../../../../runtime/bundle/code";
import type { Program } from "../../names/program";

interface Write {
  /** This is equal for two writes to the same state or field. */
  readonly secret: string;
  readonly name: string;
  readonly value: unknown;
  readonly at: Span;
}

export function warnOfTellingActions({ report }: Program, bundle: Bundle): void {
  const first = new Map<string, Write & { readonly action: number }>();
  for (const [action, { turns, body }] of bundle.actions.entries()) {
    for (const write of body.flatMap((statement) => constantWrite(bundle, statement) ?? [])) {
      for (const key of turns.map((turn) => `${turn} ${write.secret}`)) {
        const other = first.get(key);
        if (!other) first.set(key, { ...write, action });
        if (!other || other.action === action || other.value === write.value) continue;
        report.warn(write.at, `Everyone sees which action is taken, so this gives away the secret \`${write.name}\`.`, {
          hint: "Make it one action with a parameter, or ask with `choose`: those are kept from the other players.",
          related: [{ at: other.at, label: "another action gives it another value" }],
        });
      }
    }
  }
}

function constantWrite({ fields, states }: Bundle, statement: Statement): Write | null {
  if (statement.kind !== "assign") return null;
  const { place, value, at } = statement;
  if ((place.kind !== "field" && place.kind !== "state") || (value.kind !== "row" && value.kind !== "constant"))
    return null;
  const [index, variable] =
    place.kind === "field" ? [place.field, fields[place.field]] : [place.state, states[place.state]];
  if (!variable?.secret) return null;
  return {
    secret: `${place.kind} ${index}`,
    name: variable.name,
    value: value.kind === "row" ? value.row : value.value,
    at,
  };
}
