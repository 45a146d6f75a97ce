/** What exact odds and estimates share: how a question is staged, and how its values are told apart and sorted. */
import type { Bundle, OddsQuestion } from "../bundle/bundle";
import { required } from "../bundle/types";
import { link } from "../emit/link";
import type { Program } from "../emit/program";
import { type Selection, switchesOf } from "../link/selection";
import type { Machine } from "../machine/machine";
import { itemAt, RulesError } from "../problem";
import type { Value } from "../values/value";
import { type Plain, plainOf } from "../views/plain";
import type { Stage } from "./steps";

export interface AskingOptions {
  /** The default is the scenario and house rules that the question names. */
  readonly selection?: Selection;
  /** Asks after a whole game, played evenly, and not after setup. */
  readonly played?: boolean;
}

export interface OutcomeValue {
  readonly plain: Plain;
  /** Rows and players sort as they were declared, and not by name. */
  readonly order: Value;
}

/** The scenario and house rules that a question names, for more to be layered on. */
export function selectionNamedBy({ questions, groups }: Bundle, index: number): Selection {
  const { scenario, houses } = itemAt(questions, index);
  const nameOf = (group: number): string => itemAt(groups, group).name;
  return { ...(scenario !== null && { scenario: nameOf(scenario) }), houses: houses.map(nameOf) };
}

export function linkQuestion(
  bundle: Bundle,
  index: number,
  { selection, played }: AskingOptions,
  isExact: boolean,
): Program {
  const switches = selection ? switchesOf(bundle, selection) : itemAt(bundle.questions, index);
  return link(
    bundle,
    switches,
    { pauses: isExact, shortened: isExact, traced: false },
    { setup: true, game: played || !isExact, questions: [index] },
  );
}

export function stagesOf(machine: Machine, index: number, { played }: AskingOptions): Stage[] {
  const start = (name: string): Stage => ({ begin: () => machine.start(name) });
  const flow: Stage = { begin: () => (machine.isOver ? undefined : machine.start("flow")) };
  return [start("setup"), ...(played ? [flow] : []), start(`question${index}`)];
}

export function outcomeOf(
  machine: Machine,
  question: OddsQuestion,
  value: Value,
): { key: string; outcome: OutcomeValue } {
  const { type } = question.value;
  const plain = plainOf(machine, value, type);
  const ordersItself = typeof value === "number" && ["row", "piece"].includes(required(type).kind);
  return { key: JSON.stringify(plain), outcome: { plain, order: ordersItself ? value : plain } };
}

/** A truth counts as 1 or 0. */
export function isNumeric({ plain }: OutcomeValue): boolean {
  return typeof plain === "number" || typeof plain === "boolean";
}

/** A rule's failure, with a sentence on when it happens. */
export function withRemark({ problems: [first] }: RulesError, remark: string): RulesError {
  return new RulesError({ ...first, message: `${first.message.replace(/[^.!?]$/, "$&.")} ${remark}` });
}
