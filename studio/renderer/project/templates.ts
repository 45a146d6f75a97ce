import newGame from "../../../rulesets/new-game.rules?raw";
import { editorText } from "./encoding";
import type { ShippedGame } from "./shipped";

export const NEW_GAME = { path: "my-game.rules", text: editorText(newGame) };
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

/** A house rule to follow `before`, under a name that `before` doesn't have. */
export function houseRule(changes: readonly string[], before: string): string {
  let number = 1;
  while (before.includes(`house MyRule${number === 1 ? "" : number} `)) number += 1;
  const heading = number === 1 ? 'MyRule "My house rule"' : `MyRule${number} "My house rule ${number}"`;
  const body = changes.length > 0 ? changes.join("\n\n").replace(/^(?=.)/gm, "  ") : GUIDE.replace(/^/gm, "  ");
  return `\n// To play with it, switch it on at the table.\nhouse ${heading} {\n${body}\n}\n`;
}
