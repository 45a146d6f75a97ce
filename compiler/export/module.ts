/** A game as one ES module, with the runtime inside it, and linked so that it needs no `eval`. */
import { digestOf } from "../../runtime/bundle/digest";
import type { Bundle, Selection } from "../../runtime/index";
import { PARAMETERS, sourcesLoadedBy } from "../../runtime/machine/loading";
import { type ExportedFile, type Kit, playable, quoted, tryStart } from "./files";
import { namesOf } from "./module-types";
import { MODULE_HEADING } from "./recognise";

export function moduleFiles(
  bundle: Bundle,
  selection: Selection,
  stem: string,
  kit: Pick<Kit, "runtime" | "types">,
  ending: "js" | "mjs" = "js",
): ExportedFile[] {
  const builds = sourcesLoadedBy(() => tryStart(bundle, selection)).map(
    (source) => `"${digestOf(source)}"(${PARAMETERS}) {\n${source}\n},`,
  );
  const code = `${MODULE_HEADING}
${kit.runtime}
export default rulewright.loadLinked(${quoted(playable(bundle, selection))}, {
${builds.join("\n")}
});
`;
  const types = `${MODULE_HEADING}

${namesOf(bundle)}

declare const rules: Ruleset<GameNames>;
export default rules;

${kit.types
  .replace(/^\/\/.*\n+/, "")
  .replaceAll("Names = Names", "Names = GameNames")
  .replace(/\n.*\nexport type Load\b.*\n/, "")}`;
  return [
    { name: `${stem}.${ending}`, text: code },
    { name: `${stem}.d.${ending.replace("js", "ts")}`, text: types },
  ];
}
