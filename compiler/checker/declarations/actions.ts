import type * as Syntax from "../../../language/index";
import type { Action } from "../../../runtime/bundle/bundle";
import type { Selector } from "../../../runtime/bundle/code";
import { checkSelector } from "../expressions/collections";
import { type Context, contextAt, withSite, withVariables } from "../names/context";
import type { Program } from "../names/program";
import { type ActionHeading, type ActionSymbol, named, type RuleSymbol } from "../names/symbols";
import { reportUnknown } from "../names/unknown";
import { PLAYER, sameType, UNKNOWN } from "../types/types";
import { checkActionBody, isDemand, nameOfDemand } from "./requirements";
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

  const turnLets = { turns, parameters: new Map(context.map((local) => [local.name, local])) };
  let inside = withVariables(withSite(outside, { turnLets }), context, "given");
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
  const statements = source.kind === "action" ? source.body.statements : [];
  return statements.filter(isDemand).flatMap((demand) => nameOfDemand(demand, statements) ?? []);
}

export function translateAction(program: Program, action: ActionSymbol): Action {
  const { source, at } = action;
  const { turns, context, parameters, inside } = headingOfAction(program, action);
  const heading = { ...named(action), turns: turns.map(({ index }) => index), context, parameters };
  if (source.kind !== "action") return { ...heading, passes: true, checks: [], body: [{ kind: "endTurn", at }] };
  return { ...heading, passes: false, ...checkActionBody(inside, action, source.body.statements) };
}
