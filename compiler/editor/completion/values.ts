/** Completions where a value or a member stands. Those of the wanted type come first. */
import type { Expression, Type } from "../../../runtime/bundle/code";
import { FUNCTIONS } from "../../checker/library/functions";
import { receiverOf } from "../../checker/library/members";
import { LIBRARY_VALUES } from "../../checker/library/values";
import type { Context } from "../../checker/names/context";
import { BUILT_IN_KINDS } from "../../checker/names/kinds";
import type { Meaning, Slot } from "../../checker/names/notes";
import { typeName } from "../../checker/types/describe";
import { asNumbers, BOOL, fits, innermost, present } from "../../checker/types/types";
import { typeOf } from "../describe";
import { VALUE_WORDS } from "./forms";
import { type Completion, itemFor, keywords } from "./items";

/** This is added to the rank of what isn't of the wanted type. */
const MISFIT = 10;

function withCall(item: Completion, meaning: Meaning, after: string): Completion {
  const takes = meaning.kind === "library" ? meaning.entry?.parameters : "parameters" in meaning && meaning.parameters;
  return takes && takes.length > 0 && !after.startsWith("(") ? { ...item, snippet: `${item.label}($1)` } : item;
}

export function completeMember(context: Context, receiver: Expression, after: string): Completion[] {
  const { program, view } = context;
  const type = present(receiver.type);
  const declared: Meaning[] | undefined =
    receiver.kind === "rows"
      ? program.tables[receiver.table]?.rows.visible(view)
      : type.kind === "piece"
        ? program.kinds[type.of]?.fields.visible(view)
        : type.kind === "row"
          ? program.tables[type.table]?.columns.visible(view)
          : [];
  const [, library] = receiverOf(context, { ...receiver, type });
  return [
    ...(declared ?? []).map((meaning) => itemFor(program, meaning)),
    ...Object.entries(library).map(([name, entry]) => {
      const meaning = { kind: "library", name, entry, isMember: true } as const;
      return withCall(itemFor(program, meaning, 1), meaning, after);
    }),
  ];
}

export function completeValue({ context, wanted: hint }: Slot, after: string): Completion[] {
  const { program, view } = context;
  const wanted = hint && innermost(hint).kind !== "never" ? hint : null;
  const suits = (type: Type | null): boolean =>
    !wanted || (type !== null && type.kind !== "never" && (fits(type, wanted) || fits(asNumbers(type), wanted)));
  const locals: Meaning[] = [];
  for (let variable = context.scope; variable; variable = variable.outer)
    locals.push({ kind: "local", local: variable.local });

  const tiers: Meaning[][] = [
    locals,
    [...program.values.visible(view), ...program.changeables.visible(view).filter(({ kind }) => kind !== "action")],
    [...program.rows.visible(view), ...program.kinds.slice(0, BUILT_IN_KINDS.length)],
    program.groupNames.entries,
  ];
  const own = tiers.flatMap((meanings, tier) =>
    meanings.map((meaning) => {
      const suited = suits(typeOf(program, meaning));
      const rank = wanted && suited && meaning.kind === "row" ? 0 : tier + (suited ? 1 : MISFIT);
      return withCall(itemFor(program, meaning, rank), meaning, after);
    }),
  );
  const library = [...FUNCTIONS.keys(), ...LIBRARY_VALUES.keys()]
    .filter((name) => name !== "usual" || context.site.kind === "instead")
    .map((name) => {
      const meaning = { kind: "library", name, entry: FUNCTIONS.get(name) } as const;
      const item = itemFor(program, meaning, 3);
      const suited =
        !wanted || item.detail.replace(/Roll$/, "Int").endsWith(`: ${typeName(program, asNumbers(wanted))}`);
      return withCall(suited ? item : { ...item, rank: MISFIT + 2 }, meaning, after);
    });
  return [
    ...own,
    ...library,
    ...keywords(["true", "false"], suits(BOOL) ? 3 : MISFIT + 5),
    ...keywords(["none"], !wanted || wanted.kind === "optional" ? 3 : MISFIT + 5),
    ...keywords(VALUE_WORDS, 5),
  ];
}
