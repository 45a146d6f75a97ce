import { applyEdits, type Heading, summaryOf } from "../../../compiler/index";
import { editorText } from "./encoding";
import { fileName, headingOf, type ShippedGame } from "./shipped";

/** A small game in `templates/`, which a new one starts as a copy of. */
export interface Template {
  readonly file: string;
  readonly title: string;
  readonly doc: string;
  readonly text: string;
}

const found = import.meta.glob<string>("../../../templates/*.rules", { query: "?raw", import: "default", eager: true });

/** The shortest, and so the simplest, comes first. */
export const TEMPLATES: readonly Template[] = Object.entries(found)
  .map(([path, raw]) => ({ file: fileName(path), ...headingOf(editorText(raw)), text: editorText(raw) }))
  .sort((a, b) => a.text.length - b.text.length);

export function newGameFrom(template: Template | undefined = TEMPLATES[0]): { path: string; text: string } {
  const text = template?.text ?? "";
  const { game } = summaryOf(text);
  return { path: "my-game.rules", text: applyEdits(text, game ? [{ at: game.at, text: 'game "My game"' }] : []) };
}

export const HOUSE_RULES_PATH = "my-rules.rules";

const GUIDE = `// Write your changes here, such as:
//   set SETTING = 3
//   amend RULE when TEST => result + 1
//   instead of RULE => 0
//   forbid ACTION when TEST because "reason"
`;

export function houseRulesHeading(game: ShippedGame): string {
  return `use "${game.name}"\n`;
}

/** A name and a title for a new house rule, which the text `before` doesn't have yet. */
export function nextHeading(before: string): Heading {
  let number = 1;
  const { houses } = summaryOf(before);
  while (houses.includes(`MyRule${number === 1 ? "" : number}`)) number += 1;
  return number === 1
    ? { name: "MyRule", title: "My house rule" }
    : { name: `MyRule${number}`, title: `My house rule ${number}` };
}

export function emptyHouseRule({ name, title }: Heading): string {
  return `house ${name} "${title}" {\n${GUIDE.replace(/^/gm, "  ")}\n}\n`;
}
