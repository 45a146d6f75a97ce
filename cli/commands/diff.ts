import { existsSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve } from "node:path";
import { compareVersions, draftHouseRule, isShippedPath, type RulesDifference } from "../../compiler/index";
import { lexemesOf } from "../../language/index";
import { RulesError } from "../../runtime/index";
import { spaced } from "../../runtime/values/words";
import { inputFault, writeText } from "../files";
import { openRules, type Rules } from "../rules";
import { type Session, WrongCall } from "../session";

interface DiffFlags {
  /** The name of the house rule to write, which is no selection here. */
  readonly house?: readonly string[];
  readonly output?: string;
}

export async function diffCommand(
  session: Session,
  old: string,
  next: string,
  { house, output }: DiffFlags,
): Promise<number> {
  const { terminal } = session;
  const { folder } = terminal.host;
  const name = house?.join(",").normalize();
  if (output !== undefined && name === undefined)
    throw new WrongCall("-o writes a house rule, so give it a name: --house MyRule.");
  if (
    name !== undefined &&
    lexemesOf(name)
      .map(({ kind, text }) => `${kind} ${text}`)
      .join() !== `name ${name}`
  )
    throw new WrongCall(`\`${name}\` can't be a house rule's name. Use one word, such as MoreSpares.`);
  if (output !== undefined && !/\.rules$/i.test(output))
    throw new WrongCall("a house rule goes in a file whose name ends in .rules.");
  if (output !== undefined && existsSync(resolve(folder, output)))
    throw inputFault(`There is already a \`${output}\`.`, "Name another file: rules are never written over.");

  const [before, after] = [openRules(old, folder), openRules(next, folder)];
  const comparison = compareVersions(before, after);
  if (comparison.kind === "faulty") {
    const { display } = comparison.version === "old" ? before : after;
    session.sources = comparison.sources.map(({ path, text }) => ({ path: display(path), text }));
    session.fail(comparison.errors);
    return 1;
  }
  const { differences } = comparison;
  const text = name === undefined ? null : houseFile(differences, name, before, usePath(before, old, output, folder));
  if (text !== null && output !== undefined) await writeText(output, folder, text);

  if (session.flags.json) {
    terminal.json({
      differences: differences.map(({ sentence, was = [], now = [], obstacle = null }) => ({
        sentence,
        was,
        now,
        obstacle,
      })),
      ...(text !== null && { house: text }),
      ...(output !== undefined && { file: output }),
    });
  } else if (text !== null && output === undefined) terminal.host.out(text);
  else {
    if (differences.length === 0) terminal.say("The two are the same game.");
    for (const { sentence, was = [], now = [], obstacle } of differences) {
      terminal.say(sentence);
      for (const line of was) terminal.say(`  - ${line}`, "red");
      for (const line of now) terminal.say(`  + ${line}`, "green");
      if (obstacle) terminal.say(`  ${obstacle}`, "yellow");
    }
    if (output !== undefined) terminal.say(`Wrote ${output}. Switch it on with --house ${name}.`);
  }
  return 0;
}

/** How the house rule's file names the old game. */
function usePath({ entry, built }: Rules, typed: string, output: string | undefined, folder: string): string {
  if (isShippedPath(entry) && !built) return typed;
  const path = relative(dirname(resolve(folder, output ?? "any.rules")), resolve(folder, typed));
  if (output !== undefined && (path.split(/[\\/]/)[0] === ".." || isAbsolute(path)))
    throw inputFault(
      `\`${output}\` could not use \`${typed}\`, which is outside its folder.`,
      "Write it beside that file, or in a folder above it.",
    );
  return path.replaceAll("\\", "/");
}

function houseFile(
  differences: readonly RulesDifference[],
  name: string,
  { entry, read }: Rules,
  path: string,
): string {
  const own = "the house rule.rules";
  const heading = (used: string): string => `use ${JSON.stringify(used)}\n`;
  const words = spaced(name);
  const title = words.charAt(0).toUpperCase() + words.slice(1).toLowerCase();
  const draft = draftHouseRule(
    differences,
    { name, title },
    { entry: own, read: (file) => (file === own ? heading(entry) : read(file)) },
  );
  if (draft.kind === "written") return `${heading(path)}\n${draft.text}`;
  const [first = "", ...others] = draft.reasons;
  const hint = "No house rule was written. Keep the new version as a copy of the game, or take this edit back.";
  throw new RulesError(
    { severity: "error", message: first, hint },
    ...others.map((message) => ({ severity: "error" as const, message })),
  );
}
