/**
 * Tells whether a question must be put to its player alone, when several people share one screen.
 *
 * Invariant: where the rules can't be followed far enough to tell, the question is private. Guarded by
 * table/engine/curtain.test.ts.
 */
import type { Expression, Statement } from "../bundle/code";
import { present, statementParts, visitExpression, visitStatements } from "../bundle/walk";
import type { Program } from "../emit/program";
import { bodyChanges, Effects } from "../link/effects";
import { type Carrier, type Privacy, privacyOf } from "../link/privacy";
import { CHOOSES, ROLLS } from "../link/summary";
import { changesTo } from "../link/weave";
import type { Choice } from "../machine/choices";
import type { Machine } from "../machine/machine";
import { Menu } from "../machine/menu";
import { itemAt } from "../problem";

type Asking = Extract<Expression, { kind: "choice" }>;

interface Running {
  readonly kind: "rule" | "action";
  readonly index: number;
}

interface Analysis {
  readonly effects: Effects;
  readonly privacy: Privacy;
  readonly decidesSecret: ReadonlySet<Carrier>;
}

const analyses = new WeakMap<Program, Analysis>();

function analysisOf(program: Program): Analysis {
  const known = analyses.get(program);
  if (known) return known;
  const privacy = privacyOf(program.weave);
  const analysis = { effects: new Effects(program.weave), privacy, decidesSecret: privacy.decidesSecret() };
  analyses.set(program, analysis);
  return analysis;
}

export function hasSecrets({ weave: { bundle, layers } }: Program): boolean {
  return [...layers.active(bundle.fields), ...layers.active(bundle.states)].some(({ secret }) => secret);
}

/** Innermost first. Null stands for the flow, a setup, an ending or a first value. */
function runningIn({ frames, program }: Machine): (Running | null)[] {
  return frames.map(({ point }) => {
    const [, kind, index] = /^(?:usual)?(rule|action)(\d+)$/i.exec(itemAt(program.points, point).routine) ?? [];
    return kind ? { kind: kind.toLowerCase() === "rule" ? "rule" : "action", index: Number(index) } : null;
  });
}

export function isInAction(machine: Machine): boolean {
  return runningIn(machine).some((running) => running?.kind === "action");
}

/** `since` is the tracer's time from before the question was put into a view. */
export function isPrivate(machine: Machine, since: number): boolean {
  const { question, tracer, program, pieces } = machine;
  if (!question || !("player" in question)) return false;
  if (question.kind !== "action") return isPrivateChoice(machine, question);
  if (!hasSecrets(program)) return false;
  const seats = (1 << pieces.players.length) - 1;
  if ((tracer.knowersSince(since) & seats) !== seats) return true;
  // An attack may lead to a secret too, but by way of its dice: what was picked for it is for all to see.
  const { effects } = analysisOf(program);
  const hasSecretPicks = new Menu(machine, question).actions.some(
    (index) => program.secretive.has(index) && !(effects.of({ kind: "action", index }) & ROLLS),
  );
  return hasSecretPicks || (isInAction(machine) && mayMakeSecret(machine));
}

function isPrivateChoice(machine: Machine, { site: { at } }: Choice): boolean {
  const { program } = machine;
  const [innermost] = runningIn(machine);
  const code = innermost ? codeOf(program, innermost) : program.weave.bundle.flows.flatMap(({ body }) => body);
  const choices = expressionsIn(code).filter((part): part is Asking => part.kind === "choice");
  const asking = choices.find((each) => each.at.file === at.file && each.at.start === at.start);
  if (asking && isPoll(asking, code)) return true;
  if (!hasSecrets(program)) return false;
  if (!asking) return true;
  // Two who are asked by one rule may be meant to answer at once.
  const askee = ({ player }: Asking): string => JSON.stringify(player, (key, value) => (key === "at" ? 0 : value));
  return choices.some((other) => askee(other) !== askee(asking)) || mayMakeSecret(machine) || mayTell(machine, asking);
}

/** It is put to each of a list of players in turn, as when all decide at once. */
function isPoll({ player }: Asking, code: readonly Statement[]): boolean {
  const items: number[] = [];
  visitStatements(code, (statement) => statement.kind === "for" && items.push(statement.selector.item.id));
  for (const part of expressionsIn(code)) if (part.kind === "select") items.push(part.selector.item.id);
  return player.kind === "local" && items.includes(player.id);
}

/** Whether an answer or a roll that the paused rules hold may yet go into a secret. */
function mayMakeSecret(machine: Machine): boolean {
  const { program } = machine;
  const { effects, decidesSecret } = analysisOf(program);
  const stack = runningIn(machine);
  // Nothing is handed up from an action, nor from a rule with no result.
  const inAction = isInAction(machine);
  const isLast = (running: Running | null): boolean => {
    if (inAction || !running) return inAction === (running?.kind === "action");
    const rule = itemAt(program.weave.bundle.rules, running.index);
    return rule.kind === "turn" || rule.result.kind === "nothing";
  };
  const isUnforeseen = (part: Expression): boolean =>
    part.kind !== "call" || (effects.of({ kind: "rule", index: part.rule }) & (ROLLS | CHOOSES)) !== 0;
  return stack
    .slice(0, stack.findIndex(isLast) + 1)
    .some(
      (running) =>
        !running ||
        expressionsIn(codeOf(program, running)).some((part) => decidesSecret.has(part) && isUnforeseen(part)) ||
        bodyChanges(changesTo(program.weave, running)).some(({ result }) => result && decidesSecret.has(result.id)),
    );
}

/** Whether the prompt or the options may come from a secret that someone can't see now. */
function mayTell({ program, pieces }: Machine, { prompt, options, amount }: Asking): boolean {
  const { bundle, layers } = program.weave;
  const sources = analysisOf(program).privacy.sourcesOf(present([prompt, options, amount]));
  const isHidden = (index: number): boolean =>
    sources.has(`field${index}`) &&
    pieces.members(itemAt(bundle.fields, index).of).some((piece) => !pieces.revealed(piece));
  return sources.has("state") || layers.order(bundle.fields).some(isHidden);
}

function codeOf({ weave }: Program, running: Running): Statement[] {
  const declared = running.kind === "rule" ? weave.bundle.rules[running.index] : weave.bundle.actions[running.index];
  const body = declared && "body" in declared ? declared.body : [];
  return [...body, ...bodyChanges(changesTo(weave, running)).flatMap((change) => change.body)];
}

function expressionsIn(code: readonly Statement[]): Expression[] {
  const found: Expression[] = [];
  visitStatements(code, (statement) => {
    for (const part of statementParts(statement)) visitExpression(part, (inner) => found.push(inner));
  });
  return found;
}
