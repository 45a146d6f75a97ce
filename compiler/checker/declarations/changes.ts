/** `before`, `instead of`, `amend`, `after`, `forbid` and `waive`. */
import type { Change, Conditional } from "../../../runtime/bundle/bundle";
import { didYouMean, listedNames } from "../../messages/wording";
import { checkAs } from "../expressions/check";
import { assuming } from "../expressions/narrowing";
import { type Context, contextAt, withSite, withVariable } from "../names/context";
import type { Program } from "../names/program";
import { type Changeable, declared, type Placed, type SyntaxOf } from "../names/symbols";
import { checkBody } from "../statements/body";
import { BOOL, NOTHING, TEXT, UNKNOWN } from "../types/types";
import { requirementNames } from "./actions";
import { resultOf } from "./rules";
import { bindTarget, findTargets } from "./targets";

type ChangeSyntax = SyntaxOf<"change" | "forbid" | "waive">;

export function translateChange(program: Program, placed: Placed<ChangeSyntax>): Change[] {
  const { syntax } = placed;
  return [syntax.target, ...syntax.also].flatMap((target) =>
    changesTo(program, { ...placed, syntax: { ...syntax, target } }),
  );
}

function changesTo(program: Program, placed: Placed<ChangeSyntax>): Change[] {
  const { syntax } = placed;
  const targets = findTargets(
    contextAt(program, placed),
    syntax.target.name,
    syntax.kind === "waive" ? null : syntax.during,
  );
  if (targets.length > 0) return targets.map((target) => changeTo(program, placed, target));
  changeTo(program, placed, undefined);
  return [];
}

function changeTo(program: Program, placed: Placed<ChangeSyntax>, owner: Changeable | undefined): Change {
  const { syntax } = placed;
  const timing = syntax.kind === "change" ? syntax.timing : null;
  let resultType = !owner ? UNKNOWN : owner.kind === "action" ? NOTHING : resultOf(program, owner);
  const isAmend = timing === "amend" || timing === "amendLast";
  if (isAmend && resultType.kind === "nothing") {
    const hint = "Add to it with `before` or `after`, or replace it with `instead of`.";
    program.report.error(syntax.target.name.at, `\`${owner?.name}\` has no result to amend.`, hint);
    resultType = UNKNOWN;
  }
  const start = contextAt(program, placed, { owner, result: resultType });
  const result =
    (isAmend || timing === "after") && resultType.kind !== "nothing" ? program.newLocal("result", resultType) : null;
  const { heading, context } = checkHeading(result ? withVariable(start, result, "given") : start, placed, owner);

  if (syntax.kind === "change") {
    const kind = syntax.timing === "amendLast" ? "amend" : syntax.timing;
    const body = checkBody(withSite(context, { kind }), syntax.body, heading.at);
    return { ...heading, kind: syntax.timing, result, body };
  }
  if (owner && owner.kind !== "action") {
    const hint = `Only actions have requirements. To skip a ${owner.kind}, write \`before ${owner.name} when … { cancel }\`.`;
    program.report.error(
      syntax.target.name.at,
      `\`${owner.name}\` is a ${owner.kind}, and \`${syntax.kind}\` is for actions.`,
      hint,
    );
  }
  if (syntax.kind === "forbid")
    return { ...heading, kind: "forbid", reason: checkAs(context, syntax.because, TEXT, "The reason") };

  const { requirement } = syntax;
  if (owner?.kind === "action")
    program.notes?.mention(requirement, { kind: "requirement", name: requirement.text, of: owner });
  const names = owner?.kind === "action" ? requirementNames(owner) : null;
  if (names && !names.includes(requirement.text) && !program.isDoubtful(requirement.text)) {
    const hint =
      names.length > 0
        ? `It has ${listedNames(names)}.`
        : owner?.game?.isShipped
          ? `None of its requirements has a name. Drop one by its first words: \`inside ${owner.name} { remove require … }\`.`
          : `None of its requirements has a name. Give one a name: \`require ${requirement.text}: …\`.`;
    program.report.error(
      requirement.at,
      `\`${owner?.name}\` has no requirement called \`${requirement.text}\`.`,
      didYouMean(requirement, names, hint),
    );
  }
  return { ...heading, kind: "waive", requirement: requirement.text };
}

/** `context` is what the body sees, as `when` narrows it. */
function checkHeading(
  start: Context,
  placed: Placed<ChangeSyntax>,
  owner: Changeable | undefined,
): { heading: Conditional; context: Context } {
  const { syntax } = placed;
  const role = syntax.kind === "change" && syntax.timing === "before" ? "changed" : "parameter";
  const own = bindTarget(start, syntax.target, owner, { role, implied: "context" });
  const outer = syntax.within && bindWithin(own.context, syntax, syntax.within);
  const { context } = outer ?? own;
  const when = syntax.when && checkAs(context, syntax.when, BOOL, "What follows `when`");
  const at = { ...syntax.at, end: syntax.target.at.end };
  return {
    heading: { ...declared(placed, syntax.doc, at), target: own.target, within: outer?.target ?? null, when },
    context: when ? assuming(context, when, true) : context,
  };
}

function bindWithin(
  context: Context,
  { target }: ChangeSyntax,
  within: ChangeSyntax["target"],
): ReturnType<typeof bindTarget> {
  const { report } = context.program;
  const found = findTargets(context, within.name, null);
  if (found.length > 1)
    report.error(within.name.at, "Several turns offer `pass`.", "Name the turn after `within` instead.");
  for (const { name, alias } of within.parameters) {
    const { text, at } = alias ?? name;
    if (target.parameters.some((other) => (other.alias ?? other.name).text === text)) {
      report.error(
        at,
        `Two parameters are called \`${text}\`.`,
        `Rename this one: \`${name.text} as outer_${name.text}\`.`,
      );
    }
  }
  return bindTarget(context, within, found[0], { role: "parameter", implied: "me" });
}
