import type * as Syntax from "../../../language/index";
import type { Action, Requirement } from "../../../runtime/bundle/bundle";
import type { Selector } from "../../../runtime/bundle/code";
import { checkAs } from "../expressions/check";
import { checkSelector } from "../expressions/collections";
import { assuming } from "../expressions/narrowing";
import { type Context, contextAt, withVariables } from "../names/context";
import type { Program } from "../names/program";
import { type ActionHeading, type ActionSymbol, named, type RuleSymbol } from "../names/symbols";
import { reportUnknown } from "../names/unknown";
import { checkStatements } from "../statements/block";
import { checkLet, type StatementOf } from "../statements/variables";
import { BOOL, PLAYER, sameType, TEXT, UNKNOWN } from "../types/types";
import { parametersOf, refuseRepeatedNames } from "./rules";

export function findTurn(context: Context, name: Syntax.Name): RuleSymbol | null {
  const { program, view } = context;
  const found = program.changeables.find(name.text, view);
  program.notes?.mention(name, found);
  if (found?.kind === "turn") {
    program.used.add(found);
    return found;
  }
  if (found) {
    const hint = "`during` names a `turn`: the moment at which a player picks an action.";
    program.report.error(
      name.at,
      `\`${name.text}\` is ${found.kind === "action" ? "an" : "a"} ${found.kind}, not a turn.`,
      hint,
    );
  } else {
    reportUnknown(context, name, {
      elsewhere: program.changeables.named(name.text),
      message: `There is no turn called \`${name.text}\`.`,
      candidates: program.rules.filter(({ kind }) => kind === "turn").map((turn) => turn.name),
      hint: `Declare it as \`turn ${name.text}(player: Player) by player\`.`,
    });
  }
  return null;
}

export function headingOfAction(program: Program, action: ActionSymbol): ActionHeading {
  action.heading ??= checkHeading(program, action);
  return action.heading;
}

function checkHeading(program: Program, action: ActionSymbol): ActionHeading {
  const { source } = action;
  const withheld = new Map<string, string>();
  const outside = contextAt(program, action, { kind: "action", owner: action, withheld });
  const found = source.kind === "action" ? source.during.map((name) => findTurn(outside, name)) : [source];
  const turns = [...new Set(found.filter((turn) => turn !== null))];

  // With a turn misnamed, its parameters could be those of any turn.
  const isSound = found.length > 0 && !found.includes(null);
  const offered = (isSound ? turns : program.rules.filter(({ kind }) => kind === "turn")).map((turn) =>
    parametersOf(program, turn),
  );
  const context = [program.newLocal("me", PLAYER)];
  for (const { name, type } of offered.flat()) {
    if (context.slice(1).some((local) => local.name === name)) continue;
    const isShared = offered.every((locals) =>
      locals.some((local) => local.name === name && sameType(local.type, type)),
    );
    if (isShared || !isSound) context.push(program.newLocal(name, isSound ? type : UNKNOWN));
    else
      withheld.set(
        name,
        "An action of several turns only sees the parameters that all of them have, with one name and type.",
      );
  }

  for (const local of context.slice(1))
    program.notes?.standsFor.set(
      local,
      offered.flat().filter(({ name }) => name === local.name),
    );

  let inside = withVariables(outside, context, "given");
  const parameters: Selector[] = [];
  const written = source.kind === "action" ? source.parameters : [];
  refuseRepeatedNames(
    program,
    written.map(({ name }) => name),
  );
  for (const syntax of written) {
    const checked = checkSelector(inside, syntax, "parameter");
    parameters.push(checked.selector);
    inside = checked.inside;
  }
  return { turns, context, parameters, inside };
}

export function requirementNames({ source }: ActionSymbol): string[] {
  if (source.kind !== "action") return [];
  return source.body.statements.flatMap((statement) =>
    statement.kind === "require" && statement.name ? [statement.name.text] : [],
  );
}

export function translateAction(program: Program, action: ActionSymbol): Action {
  const { source, at } = action;
  const { turns, context, parameters, inside } = headingOfAction(program, action);
  const heading = { ...named(action), turns: turns.map(({ index }) => index), context, parameters };
  if (source.kind !== "action") return { ...heading, passes: true, checks: [], body: [{ kind: "endTurn", at }] };

  const { statements } = source.body;
  const split = statements.findLastIndex(({ kind }) => kind === "require") + 1;
  const { checks, after } = checkRequirements(inside, statements.slice(0, split));
  return { ...heading, passes: false, checks, body: checkStatements(after, statements.slice(split)).statements };
}

export function checkRequirement(context: Context, syntax: StatementOf<"require">): Requirement {
  const test = checkAs(context, syntax.test, BOOL, "What is required");
  const reason = checkAs(assuming(context, test, false), syntax.reason, TEXT, "The reason");
  return { kind: "require", at: syntax.at, name: syntax.name?.text ?? null, test, reason };
}

function checkRequirements(
  start: Context,
  statements: readonly Syntax.Statement[],
): { checks: Action["checks"]; after: Context } {
  const { report } = start.program;
  const checks: Action["checks"][number][] = [];
  let context = start;
  let intruder: Syntax.Statement | null = null;
  for (const syntax of statements) {
    if (syntax.kind === "let") {
      const { statement, after } = checkLet(context, syntax);
      checks.push(statement);
      context = after;
    } else if (syntax.kind === "require") {
      const name = syntax.name?.text ?? null;
      const { owner } = start.site;
      if (syntax.name && owner?.kind === "action")
        start.program.notes?.mention(syntax.name, { kind: "requirement", name: syntax.name.text, of: owner });
      if (intruder) {
        report.error(syntax.at, "Only `let` lines and other `require`s may stand above a `require`.", {
          hint: "Requirements are tested before the action does anything. Move this one up.",
          related: [{ at: intruder.at, label: "this stands above it" }],
        });
        intruder = null;
      }
      if (syntax.name && checks.some((check) => check.kind === "require" && check.name === name)) {
        report.error(syntax.name.at, `Two requirements are called \`${name}\`.`, "Give one of them another name.");
      }
      const requirement = checkRequirement(context, syntax);
      start.program.requirements.set(syntax.at, { index: checks.length, context });
      checks.push(requirement);
      context = assuming(context, requirement.test, true);
    } else {
      if (syntax.kind !== "broken") intruder ??= syntax;
      context = checkStatements(context, [syntax]).after;
    }
  }
  return { checks, after: context };
}
