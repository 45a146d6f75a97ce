/** Says who sees a roll or a draw, from the same analysis that decides it in play. */
import type { Bundle, Declared } from "../../runtime/bundle/bundle";
import type { Expression, Span } from "../../runtime/bundle/code";
import { objectsIn } from "../../runtime/bundle/walk";
import { RulesError } from "../../runtime/index";
import { Effects } from "../../runtime/link/effects";
import { Secrecy } from "../../runtime/link/secrecy/secrecy";
import { layersOf } from "../../runtime/link/selection";
import { weave } from "../../runtime/link/weave";
import { listed } from "../../runtime/values/words";

/** `name` is where `roll`, `reroll`, `random` or `draw` is written. Null where that can't be told. */
export function whoSees(bundle: Bundle, name: Span): string | null {
  const startsHere = ({ at }: Pick<Expression, "at">): boolean => at.file === name.file && at.start === name.start;
  const { rules, actions, changes, flows, setups, endings, states, fields } = bundle;
  const owner = [rules, actions, changes, flows, setups, endings, states, fields]
    .flat<readonly (readonly Declared[])[]>()
    .find((declared) => expressionsOf(declared).some(startsHere));
  if (!owner) return null;
  const written = expressionsOf(owner)
    .filter(startsHere)
    .find((part) => part.kind === "operate" && part.operation === "roll");
  if (written?.kind === "operate" && written.operands.length > 1) return "Seen here by those that `seen_by` names.";

  const privacy = secrecyWith(bundle, owner.group)?.privacyOf(startsHere);
  if (!privacy) return null;
  const { reaches, isDecided, dependsOnCaller } = privacy;
  if (reaches.length > 0)
    return `Seen here only by those who see ${listed(reaches.map((secret) => `\`${secret}\``))}, which it can reach.`;
  if (isDecided) return "Seen here only by those who know what decides it, which may be a secret.";
  return dependsOnCaller
    ? "Seen here by everyone, except where the rule that calls this keeps a secret."
    : "Seen here by everyone.";
}

function expressionsOf(declared: Declared): Expression[] {
  return objectsIn(declared).filter((part): part is Expression => "kind" in part && "type" in part && "at" in part);
}

function secrecyWith(bundle: Bundle, group: number | null): Secrecy | null {
  const kind = group === null ? null : bundle.groups[group]?.kind;
  try {
    const switches = {
      scenario: kind === "scenario" ? group : null,
      houses: kind === "house" && group !== null ? [group] : [],
    };
    const woven = weave(bundle, layersOf(bundle, switches));
    return new Secrecy(woven, new Effects(woven));
  } catch (error) {
    if (error instanceof RulesError) return null;
    throw error;
  }
}
