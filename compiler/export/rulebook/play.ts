/** The rules of play as a learner meets them: their text, with steps only where a player has no text to go by. */
import type { Action, Rule } from "../../../runtime/bundle/bundle";
import { actionsOf } from "../../../runtime/link/weave";
import { itemAt } from "../../../runtime/problem";
import { spaced } from "../../../runtime/values/words";
import type { Routine, RuleChange } from "./edition";
import { head, passage, type RulebookEntry } from "./entry";
import { type Content, el, joined, paragraphs, textOf } from "./markup";
import { actionSteps, changeSteps, conditionSteps, refusalsOf, ruleSteps, stepList } from "./steps";
import type { Words } from "./words";

/** Steps of at most this many letters are shown beside a rule's text: they tend to hold its number. */
const SHORT = 45;

export function playEntries(words: Words): RulebookEntry[] {
  const { edition } = words;
  const { bundle, layers, weave, reach } = edition;
  const { flow } = weave;
  return [
    ...layers.active(bundle.setups).map((setup) => ({
      of: setup,
      content: passage(head("Setting up"), setup.doc, setup.doc === null && stepList(words, setup.body)),
    })),
    ...(flow
      ? [{ of: flow, content: passage(head("The course of a game"), flow.doc, stepList(words, flow.body)) }]
      : []),
    ...[...reach.rules].flatMap((index) => ruleEntry(words, index, itemAt(bundle.rules, index))),
    ...[...reach.actions].flatMap((index) => actionEntry(words, index, itemAt(bundle.actions, index))),
    ...layers.active(bundle.changes).flatMap((change) => ("target" in change ? changeEntry(words, change) : [])),
    ...layers.active(bundle.endings).map((ending) => ({
      of: ending,
      content: passage(
        head(spaced(ending.name), "Ending"),
        ending.doc,
        conditionSteps(words, ending.when, ending.body),
      ),
    })),
  ];
}

function ruleEntry(words: Words, index: number, rule: Rule): RulebookEntry[] {
  const routine = { kind: "rule", index } as const;
  const marks = marksOn(words, routine);
  const steps = ruleSteps(words, rule);
  if (rule.kind === "turn")
    return [
      { of: rule, content: passage(head(words.name(routine), "Turn"), rule.doc, steps, menuOf(words, index), marks) },
    ];
  if (rule.kind === "phase")
    return [{ of: rule, content: passage(head(words.name(routine), "Phase"), rule.doc, steps, marks) }];
  if (words.edition.bundle.scores.includes(index))
    return [{ of: rule, content: passage(head(spaced(rule.name), "Score"), rule.doc, steps, marks) }];
  if (rule.doc === null && marks.length === 0) return [];
  const [only, second] = rule.body;
  const value = only?.kind === "return" && only.value && !second ? words.say(only.value) : null;
  const holdsNumber = value !== null && textOf(value).length <= SHORT && /\d/.test(textOf(value));
  const shown =
    rule.doc === null
      ? textOf(steps).length <= 4 * SHORT && steps
      : holdsNumber && el("p.detail", "That is: ", value, ".");
  return [{ of: rule, content: passage(head(words.name(routine)), rule.doc, shown, marks) }];
}

function menuOf(words: Words, turn: number): Content {
  const { edition } = words;
  const names = actionsOf(edition.weave, turn).flatMap((index) => {
    const action = itemAt(edition.bundle.actions, index);
    const isAdded = action.group !== itemAt(edition.bundle.rules, turn).group;
    return action.passes ? [] : [[words.name({ kind: "action", index }), isAdded && [" ", edition.badge(action)]]];
  });
  return names.length > 0 && el("p.detail", el("b", "Actions: "), joined(names, ", "), ".");
}

function actionEntry(words: Words, index: number, action: Action): RulebookEntry[] {
  const routine = { kind: "action", index } as const;
  const marks = marksOn(words, routine);
  if (action.passes && marks.length === 0) return [];
  const picks = action.parameters.map(({ item }) => words.local(item.id));
  const refusals = refusalsOf(words, action);
  const details =
    action.doc === null
      ? actionSteps(words, action)
      : (picks.length > 0 || refusals) &&
        el("p.detail", picks.length > 0 && [el("b", "Pick: "), joined(picks, ", "), ". "], refusals);
  return [
    { of: action, content: el("div.action", passage(head(words.name(routine), "Action"), action.doc, details, marks)) },
  ];
}

function changeEntry(words: Words, change: RuleChange): RulebookEntry[] {
  const { edition } = words;
  if (!edition.reaches(change.target) || edition.isTally(change)) return [];
  if (change.doc !== null) return [{ of: change, content: passage(null, change.doc) }];
  if (isToldElsewhere(words, change)) return [];
  const steps = changeSteps(words, change, true);
  return steps ? [{ of: change, content: passage(null, null, steps) }] : [];
}

/**
 * Whether a change is told by the text of its house rule or its section, or of the card or other row that its section
 * is named after.
 */
function isToldElsewhere({ edition }: Words, { group, section }: RuleChange): boolean {
  if (group !== null) return edition.group(group).doc !== null;
  if (section === null) return false;
  const isNamed = (name: string): boolean => name.toLowerCase() === section.toLowerCase();
  return (
    edition.outline.sectionDocs.has(section) ||
    edition.bundle.tables.some(({ rows }, table) =>
      rows.some(({ doc }, row) => doc !== null && isNamed(edition.rowName(table, row))),
    )
  );
}

/** A note for each house rule or scenario that changes this from outside. */
function marksOn(words: Words, routine: Routine): Content[] {
  const { edition } = words;
  const own = edition.declarationOf(routine).group;
  const changes = edition.changesTo(routine).filter(({ group }) => group !== null && group !== own);
  return [...new Set(changes.map(({ group }) => group))].map((group) => {
    const some = changes.filter((change) => change.group === group);
    const told = some.map((change) =>
      change.doc === null ? changeSteps(words, change, false) : paragraphs(change.doc),
    );
    return el(
      edition.kindOfGroup({ group }) === "house" ? "div.mark.house" : "div.mark",
      edition.badge({ group }),
      told,
    );
  });
}
