/**
 * Every `rules` block in the manual is a whole file: it checks with no error, and its examples pass.
 *
 * It may `use` a shipped game, a file below its page's folder, or a block of its page that is named after the
 * language on its fence, as in "rules gear.rules" or "csv weapons.csv".
 */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { check, renderDiagnostic } from "../compiler";
import { runExamples } from "../runtime";

const root = join(dirname(fileURLToPath(import.meta.url)), "..");
const readIfThere = (path: string) => (existsSync(path) ? readFileSync(path, "utf8") : undefined);

const pages = [
  "README.md",
  ...readdirSync(join(root, "docs")).map((name) => `docs/${name}`),
  ...readdirSync(join(root, "rulesets")).map((name) => `rulesets/${name}/README.md`),
].filter((page) => page.endsWith(".md") && existsSync(join(root, page)));

function blocksOf(page: string) {
  const text = readFileSync(join(root, page), "utf8").replaceAll("\r\n", "\n");
  return [...text.matchAll(/^( *)```(\w*) *(\S*)\n([\s\S]*?)^\1```$/gm)].map((match) => {
    const [, indent, language, name, body] = match;
    const line = text.slice(0, match.index).split("\n").length;
    return { page, line, language, name, text: body.replace(new RegExp(`^${indent}`, "gm"), "") };
  });
}

const blocks = pages.flatMap(blocksOf);
const programs = blocks.filter(({ language }) => language === "rules");

test("finds every block of rules", () => {
  const fences = pages.flatMap((page) => readFileSync(join(root, page), "utf8").match(/^[ >]*```rules\b/gm) ?? []);
  expect(fences.length).toBeGreaterThan(0);
  expect(programs.length).toBe(fences.length);
});

for (const { page, line, name, text } of programs) {
  test(`${page}:${line}`, () => {
    const entry = name || "block.rules";
    const { bundle, diagnostics, sources } = check(entry, (path) => {
      // The blank lines make a fault's line number that of the page.
      if (path === entry) return "\n".repeat(line) + text;
      if (path.startsWith("@")) return readIfThere(join(root, "rulesets", path.slice(1)));
      const named = blocks.find((block) => block.page === page && block.name === path);
      return named?.text ?? readIfThere(join(root, dirname(page), path));
    });
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    expect(errors.map((error) => renderDiagnostic(error, sources))).toEqual([]);
    if (!bundle) throw new Error("There is no bundle.");

    // A game that the block uses runs its own examples elsewhere.
    const examples = bundle.examples.filter(({ at }) => sources[at.file].path === entry);
    const failures = [...runExamples({ ...bundle, examples })].flatMap(({ title, problem }) =>
      problem ? [`${title}\n${renderDiagnostic(problem, sources)}`] : [],
    );
    expect(failures).toEqual([]);
  });
}
