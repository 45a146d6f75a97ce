/** The back of the book: every rule that play can reach, step by step, for settling an argument. */
import { itemAt } from "../../../runtime/problem";
import { labelOf, spaced } from "../../../runtime/values/words";
import { type Routine, wordingId } from "./edition";
import { head, type RulebookEntry } from "./entry";
import { inBrackets } from "./grammar";
import { type Content, el, tagged } from "./markup";
import { actionSteps, changeSteps, ruleSteps } from "./steps";
import type { Words } from "./words";

export const HOW_TO_READ =
  "Each rule as the game plays it. What a rule is about stands in brackets after its name. Changes are listed under it, in the order in which they apply.";

export function wordingEntries(words: Words): RulebookEntry[] {
  const { bundle, reach } = words.edition;
  return [
    ...[...reach.rules].map((index) => {
      const rule = itemAt(bundle.rules, index);
      const about = rule.parameters.map(({ id }) => words.local(id));
      return entryOf(words, { kind: "rule", index }, inBrackets(about), ruleSteps(words, rule));
    }),
    ...[...reach.actions].map((index) =>
      entryOf(words, { kind: "action", index }, null, actionSteps(words, itemAt(bundle.actions, index))),
    ),
  ];
}

function entryOf(words: Words, routine: Routine, about: Content, steps: Content): RulebookEntry {
  const { edition } = words;
  const declared = edition.declarationOf(routine);
  const changes = edition.changesTo(routine).map((change) => {
    const badge = change.group !== declared.group && edition.badge(change);
    const said = changeSteps(words, change, false);
    return said && el(edition.kindOfGroup(change) === "house" ? "div.mark.house" : "div.mark", badge, said);
  });
  const title = el(
    "p",
    routine.kind === "action" ? head(spaced(declared.name), "Action") : el("b", labelOf(declared.name)),
    about,
  );
  return {
    of: declared,
    content: tagged(
      "div",
      { class: "entry", id: wordingId(routine) },
      title,
      steps || el("p", "Nothing happens."),
      changes,
    ),
  };
}
