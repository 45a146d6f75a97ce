/** Finds what a change names, and binds the parameters that it asks for. */
import type * as Syntax from "../../../language/index";
import type { Target } from "../../../runtime/bundle/bundle";
import type { Local } from "../../../runtime/bundle/code";
import { didYouMean, listedNames } from "../../messages/wording";
import { FUNCTIONS } from "../library/functions";
import { type Context, findVariable, type Variable, withSite, withVariable } from "../names/context";
import type { Changeable } from "../names/symbols";
import { reportUnknown } from "../names/unknown";
import { isVisible } from "../names/visibility";
import { UNKNOWN } from "../types/types";
import { findTurn, headingOfAction } from "./actions";
import { parametersOf, refuseRepeatedNames } from "./rules";

/** Only a `pass` with no `during` has several targets: that of every optional turn. After an error there are none. */
export function findTargets(context: Context, name: Syntax.Name, during: Syntax.Name | null): Changeable[] {
  const { program, view } = context;
  const found = program.changeables.find(name.text, view);
  program.notes?.mention(name, found);
  const turn = during && findTurn(context, during);
  if (during && !turn) return [];
  const passes =
    name.text === "pass"
      ? program.actions.filter((action) => action.source.kind === "turn" && isVisible(action, view))
      : [];
  const own = passes.find(({ source }) => source === turn);
  if (own) return [own];
  if (found && during && turn) {
    const turns = found.kind === "action" ? headingOfAction(program, found).turns : [];
    if (turns.length === 1 && turns[0] === turn) return [found];
    const hint = `To apply only while that turn is running, write \`within ${turn.name}\`.`;
    program.report.error(during.at, `\`during\` can't narrow a change to \`${name.text}\`.`, hint);
  }
  if (found) return [found];
  if (passes.length > 0 && !turn) return passes;

  if (name.text === "pass") {
    const message = turn ? `\`${turn.name}\` offers no \`pass\`.` : "No turn offers `pass`.";
    program.report.error((during ?? name).at, message, "Only a turn that is marked `optional` does.");
  } else {
    const other = program.values.find(name.text, view);
    reportUnknown(context, name, {
      elsewhere: program.changeables.named(name.text),
      message: `There is no rule, action, turn or phase called \`${name.text}\`.`,
      candidates: program.changeables.names(view),
      hint: FUNCTIONS.has(name.text)
        ? `The library's \`${name.text}\` can't be changed. Call it from a rule of your own, and change that.`
        : other?.kind === "setting"
          ? `A setting is changed with \`set ${name.text} = …\`.`
          : "Check its spelling, and that the file that declares it is brought in with `use`.",
    });
  }
  return [];
}

interface Binding {
  /** How the target's own parameters may be used. */
  readonly role: Variable["role"];
  /** Whether `me` and the turn's parameters are seen without being listed, or `me` alone. */
  readonly implied: "context" | "me";
}

/** With no `symbol`, which is after an error, the names are bound to unknown values. */
export function bindTarget(
  start: Context,
  syntax: Syntax.Target,
  symbol: Changeable | undefined,
  { role, implied }: Binding,
): { target: Target; context: Context } {
  const { program } = start;
  const heading = symbol?.kind === "action" ? headingOfAction(program, symbol) : null;
  const given = heading?.context ?? [];
  const own =
    symbol && symbol.kind !== "action"
      ? parametersOf(program, symbol)
      : (heading?.parameters.map(({ item }) => item) ?? []);
  const offered = [...given, ...own];
  const bindings: { parameter: number; local: Local }[] = [];
  let context = start;
  const bind = (parameter: number, name: string, alias?: Syntax.Name | null): void => {
    const local = program.newLocal(name, offered[parameter]?.type ?? UNKNOWN);
    if (alias) program.notes?.declare(alias, local);
    else if (parameter >= 0) program.notes?.standsFor.set(local, offered.slice(parameter, parameter + 1));
    if (parameter >= 0) bindings.push({ parameter, local });
    context = withVariable(context, local, parameter >= 0 && parameter < given.length ? "given" : role);
  };

  const listed = syntax.parameters.map(({ name }) => offered.findLastIndex((local) => local.name === name.text));
  for (const [parameter, { name }] of given.entries()) {
    const isImplied = implied === "context" || (parameter === 0 && !findVariable(start, name));
    if (isImplied && !listed.includes(parameter)) bind(parameter, name);
  }
  if (!symbol) for (const name of ["me", "result"]) bind(-1, name);
  refuseRepeatedNames(
    program,
    syntax.parameters.map(({ name, alias }) => alias ?? name),
  );
  for (const [index, { name, alias }] of syntax.parameters.entries()) {
    const parameter = listed[index] ?? -1;
    if (symbol && parameter < 0) refuseParameter(start, symbol, name, offered, own[index]);
    program.notes?.mentionLocal(name, offered[parameter]);
    bind(parameter, (alias ?? name).text, alias);
  }

  // A misspelt parameter may be spelt rightly in the body.
  for (const [parameter, { name }] of listed.includes(-1) ? offered.entries() : []) {
    if (!findVariable(context, name)) bind(parameter, name);
  }

  const withheld = new Map(start.site.withheld);
  for (const [parameter, { name }] of offered.entries()) {
    const alias = bindings.find((binding) => binding.parameter === parameter)?.local.name;
    const list = [
      ...syntax.parameters.map((other) => program.quote({ ...other.name.at, end: (other.alias ?? other.name).at.end })),
      name,
    ];
    withheld.set(
      name,
      alias
        ? `Here it is called \`${alias}\`.`
        : `A change lists the parameters that it wants: \`${symbol?.name}(${list.join(", ")})\`.`,
    );
  }
  const target: Target = { kind: symbol?.kind === "action" ? "action" : "rule", index: symbol?.index ?? -1, bindings };
  const parameters = new Map(
    bindings.flatMap(({ parameter, local }) => (given[parameter] ? [[given[parameter].name, local] as const] : [])),
  );
  const turnLets = heading && implied === "context" ? { turns: heading.turns, parameters } : start.site.turnLets;
  return { target, context: withSite(context, { withheld, turnLets }) };
}

function refuseParameter(
  { program }: Context,
  symbol: Changeable,
  name: Syntax.Name,
  offered: readonly Local[],
  inPlace: Local | undefined,
): void {
  if (program.isDoubtful(name.text)) return;
  const names = offered.map((local) => local.name);
  const rename = inPlace ? ` To call one by another name, write \`${inPlace.name} as ${name.text}\`.` : "";
  const hint =
    names.length > 0 ? `A change uses the declared names: ${listedNames(names)}.${rename}` : "It has no parameters.";
  program.report.error(name.at, `\`${symbol.name}\` has no parameter called \`${name.text}\`.`, {
    ...didYouMean(name, names, hint),
    related: [{ at: symbol.at, label: "it is declared here" }],
  });
}
