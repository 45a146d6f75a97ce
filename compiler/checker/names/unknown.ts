/** Explains a name that wasn't found. */
import type { Name } from "../../../language/index";
import { didYouMean, listedNames } from "../../messages/wording";
import type { Context } from "./context";
import type { GroupSymbol, KindSymbol, NamedSymbol } from "./symbols";
import { canBeOnTogether, describeGroup } from "./visibility";

export interface Search {
  /** The symbols of that name, which must all be out of sight. */
  readonly elsewhere?: readonly NamedSymbol[];
  readonly message: string;
  readonly candidates: Iterable<string>;
  readonly hint?: string;
}

export function reportUnknown(context: Context, name: Name, search: Search): void {
  const { program } = context;
  if (program.isDoubtful(name.text)) return;
  const { elsewhere = [] } = search;
  const hidden = elsewhere.find(({ group }) => canBeOnTogether(group, context.group)) ?? elsewhere[0];
  if (!hidden?.group) {
    program.report.error(name.at, search.message, didYouMean(name, search.candidates, search.hint));
    return;
  }
  program.used.add(hidden);
  program.report.error(name.at, `\`${name.text}\` belongs to ${describeGroup(hidden.group)}, and can't be seen here.`, {
    hint: howToSee(context, hidden.group),
    related: [{ at: hidden.at, label: "it is declared here" }],
  });
}

function howToSee({ group, site }: Context, owner: GroupSymbol): string {
  if (owner.kind === "example") return "Move it out of that example.";
  if (owner.kind === "part")
    return `Move this into \`inside ${owner.needs.at(-1)?.name} { … }\`, or the declaration out of it.`;
  if (site.kind === "question")
    return `Choose it in the studio, or ask with \`${owner.kind === "scenario" ? "--scenario" : "--house"} ${owner.name}\`.`;
  if (site.kind === "example" || group?.kind === "example") {
    return `Add \`${owner.kind === "scenario" ? "in" : "with"} ${owner.name}\` after the title.`;
  }
  if (group === null) return `Move this into \`${owner.name}\`, or move the declaration into the base game.`;
  const link = group.kind === "scenario" && owner.kind === "scenario" ? "extends" : "needs";
  const inside = group.kind === "scenario" ? "" : `, or put this in \`inside ${owner.name} { … }\``;
  return `Add \`${link} ${owner.name}\` after the title of \`${group.name}\`${inside}.`;
}

export function reportUnknownField(
  context: Context,
  kind: KindSymbol,
  name: Name,
  builtIn: readonly string[] = [],
): void {
  const names = kind.fields.names(context.view);
  const rule = context.program.changeables.find(name.text, context.view);
  reportUnknown(context, name, {
    elsewhere: kind.fields.named(name.text),
    message: `\`${kind.name}\` has no field called \`${name.text}\`.`,
    candidates: [...names, ...builtIn],
    hint:
      rule?.kind === "rule"
        ? `\`${name.text}\` is a rule. Call it as \`${name.text}(…)\`.`
        : names.length > 0
          ? `It has ${listedNames(names)}.`
          : `Add it with \`extend kind ${kind.name} { ${name.text} = … }\`.`,
  });
}
