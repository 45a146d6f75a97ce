/** Says statements as steps to follow, and the changes that step into them. */
import type { Action, Rule } from "../../../runtime/bundle/bundle";
import type { Expression, Place, Statement } from "../../../runtime/bundle/code";
import type { BodyChange } from "../../../runtime/link/weave";
import type { RuleChange } from "./edition";
import { type Content, el, flat, joined, textOf, withCapital } from "./markup";
import { HOLD } from "./phrases";
import type { Words } from "./words";

/** One sentence, without its capital and its stop, and the steps that it governs. */
interface Step {
  readonly says: Content;
  readonly inner?: readonly Step[];
}

/** A lone step of at most this many letters stays on the line of the one that governs it. */
const RUN_IN = 70;

export function stepList(words: Words, body: readonly Statement[]): Content {
  return listOf(stepsOf(words, body));
}

export function ruleSteps(words: Words, rule: Rule): Content {
  if (rule.kind !== "turn") return listOf(bodyOf(words, rule.body));
  const how = rule.once ? " takes one action" : " takes actions until one ends the turn, or none is left";
  return listOf([{ says: [words.say(rule.by, HOLD.noun), how, rule.optional && ", or passes"] }]);
}

export function actionSteps(words: Words, { parameters, checks, body }: Action): Content {
  return listOf([
    ...parameters.map((selector) => ({ says: ["pick one ", words.selector(selector)] })),
    ...checks.flatMap((check) =>
      check.kind === "let" ? stepsOf(words, [check]) : { says: ["only if ", words.say(check.test)] },
    ),
    ...stepsOf(words, body),
  ]);
}

export function conditionSteps(words: Words, when: Expression, body: readonly Statement[]): Content {
  return listOf([{ says: ["when ", words.say(when)], inner: stepsOf(words, body) }]);
}

/** `named` changes say what they change, for where they don't stand under it. */
export function changeSteps(words: Words, change: RuleChange, named: boolean): Content {
  const target = named ? words.name(change.target) : "this";
  const conditions = [
    change.within && [", during ", words.name(change.within)],
    change.when && [", if ", words.say(change.when)],
  ];
  if (change.kind === "forbid")
    return listOf([{ says: [target, " is not allowed", conditions, ": ", words.sentence(change.reason)] }]);
  if (change.kind === "waive") return listOf([{ says: [target, ` needs no “${change.requirement}”`, conditions] }]);
  const bonus = bonusOf(words, change);
  if (bonus) return listOf([{ says: [bonus.says, bonus.joiner, target, conditions] }]);
  const timing = {
    before: "before ",
    instead: "instead of ",
    amend: "amend ",
    amendLast: "lastly amend ",
    after: "after ",
  };
  const inner = bodyOf(words, change.body);
  return inner.length > 0 && listOf([{ says: [timing[change.kind], target, conditions], inner }]);
}

/** The commonest change of all, `amend … => result + 1`, as people say it. */
function bonusOf(words: Words, change: BodyChange): { says: Content; joiner: string } | null {
  const [only, second] = change.body;
  const value = change.kind === "amend" && only?.kind === "return" && !second ? only.value : null;
  if (value?.kind !== "operate" || (value.operation !== "add" && value.operation !== "subtract")) return null;
  const [left, right] = value.operands;
  if (left?.kind !== "local" || left.id !== change.result?.id || !right) return null;
  const amount = words.say(right, HOLD.product);
  return value.operation === "add"
    ? { says: ["add ", amount], joiner: " to " }
    : { says: ["take ", amount], joiner: " from " };
}

/** A body that only gives a value is that value. */
function bodyOf(words: Words, body: readonly Statement[]): Step[] {
  const [only, second] = body;
  return only?.kind === "return" && only.value && !second ? [{ says: words.say(only.value) }] : stepsOf(words, body);
}

function listOf(steps: readonly Step[]): Content {
  return steps.length > 0 && el("ul.steps", steps.map(itemOf));
}

function itemOf({ says, inner }: Step): Content {
  const [only, second] = inner ?? [];
  if (!inner || !only) return el("li", withCapital(says), inner ? ": nothing happens." : ".");
  if (!second && !only.inner && textOf(only.says).length <= RUN_IN)
    return el("li", withCapital(says), ": ", only.says, ".");
  return el("li", withCapital(says), ":", listOf(inner));
}

function stepsOf(words: Words, body: readonly Statement[]): Step[] {
  return body.flatMap((statement) => stepOf(words, statement));
}

function stepOf(words: Words, statement: Statement): Step[] {
  const governs = (says: Content, body: readonly Statement[]): Step[] => {
    const inner = stepsOf(words, body);
    return inner.length === 0 ? [] : [{ says, inner }];
  };
  switch (statement.kind) {
    case "let":
      return [{ says: ["let ", words.local(statement.local.id), " be ", words.say(statement.value)] }];
    case "assign":
      return [{ says: assignment(words, statement.place, statement.value) }];
    case "do":
      return [{ says: [statement.value.kind === "spawn" && "put into play ", words.say(statement.value)] }];
    case "if": {
      const [yes, no] = [stepsOf(words, statement.ifTrue), stepsOf(words, statement.ifFalse)];
      if (yes.length === 0 && no.length > 0) return [{ says: ["if ", words.deny(statement.test)], inner: no }];
      if (yes.length === 0) return [];
      const first = { says: ["if ", words.say(statement.test)], inner: yes };
      const [nested, ...more] = no;
      if (!nested) return [first];
      const isChain = statement.ifFalse.length === 1 && statement.ifFalse[0]?.kind === "if";
      return isChain
        ? [first, { ...nested, says: ["otherwise, ", nested.says] }, ...more]
        : [first, { says: "otherwise", inner: no }];
    }
    case "for":
      return governs(
        [statement.together ? "all at once and in secret, for each " : "for each ", words.selector(statement.selector)],
        statement.body,
      );
    case "while":
      return governs(["as long as ", words.say(statement.test)], statement.body);
    case "repeat":
      return governs(
        statement.times ? ["repeat ", words.say(statement.times, HOLD.noun), " times"] : "over and over",
        statement.body,
      );
    case "match": {
      const inner = statement.arms.map(({ patterns, body }) => ({
        says: patterns ? ["on ", words.patterns(patterns)] : "otherwise",
        inner: stepsOf(words, body),
      }));
      return [{ says: ["go by ", words.say(statement.subject)], inner }];
    }
    case "break":
      return [{ says: "stop repeating" }];
    case "continue":
      return [{ says: "go on to the next" }];
    case "endTurn":
      return [{ says: "the turn ends" }];
    case "return":
      return [{ says: statement.value ? ["the answer is ", words.say(statement.value)] : "stop here" }];
    case "cancel":
      return [{ says: ["it is called off", statement.value && [", and gives ", words.say(statement.value)]] }];
    case "log":
    case "rolls":
    case "picks":
    case "play":
    case "expect":
    case "expectRefused":
    case "expectLogged":
    case "expectChance":
      return [];
  }
}

function assignment(words: Words, place: Place, value: Expression): Content {
  if (
    (place.kind === "field" || place.kind === "state") &&
    value.kind === "constant" &&
    typeof value.value === "boolean"
  )
    return ["from now on, ", value.value ? words.say(place) : words.deny(place)];
  const [left, right] = value.kind === "operate" ? value.operands : [];
  if (value.kind === "operate" && left?.kind === "current" && right) {
    const amount = words.say(right, HOLD.sum);
    if (["add", "concat", "pool"].includes(value.operation)) return ["add ", amount, " to ", words.place(place)];
    if (["subtract", "without"].includes(value.operation)) return ["take ", amount, " from ", words.place(place)];
  }
  return ["set ", words.place(place), " to ", words.assignedTo(place, value)];
}

/** The reasons for which an action is refused, in the ruleset's own words. */
export function refusalsOf(words: Words, { checks }: Action): Content {
  const reasons = checks.flatMap((check) => (check.kind === "require" ? [flat(words.sentence(check.reason))] : []));
  return reasons.length > 0 && [el("b", "Not if: "), joined(reasons, "; "), "."];
}
