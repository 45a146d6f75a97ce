import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parse } from "../../language/index";
import { capitalised, quoted } from "../../runtime/values/words";
import { inputFault, writeText } from "../files";
import { PACKAGE } from "../paths/package";
import { type Session, WrongCall } from "../session";

const TEMPLATES = join(PACKAGE, "templates");

export function templateNames(): string[] {
  return readdirSync(TEMPLATES).flatMap((file) => (file.endsWith(".rules") ? [basename(file, ".rules")] : []));
}

export async function newCommand({ terminal, flags }: Session, name: string, templateName: string): Promise<number> {
  const stem = name.replace(/\.rules$/, "");
  const words = basename(stem)
    .replace(/[-_\s\p{Cc}]+/gu, " ")
    .trim();
  if (/^\.*$/.test(words) || /[/\\]$/.test(stem)) throw new WrongCall("give the game a name, such as my-game.");
  const title = capitalised(words);
  const template = readFileSync(join(TEMPLATES, `${templateName}.rules`), "utf8");
  const at = parse(template, 0).tree.declarations.find(({ kind }) => kind === "game")?.at ?? { start: 0, end: 0 };
  const text = `${template.slice(0, at.start)}game ${quoted(title)}${template.slice(at.end)}`;

  const file = `${stem}.rules`;
  const { folder } = terminal.host;
  if (existsSync(resolve(folder, file))) throw inputFault(`There is already a \`${file}\`.`, "Choose another name.");
  await writeText(file, folder, text);

  if (flags.json) terminal.json({ file, title });
  else {
    const typed = /^[\w./-]+$/.test(file) ? file : JSON.stringify(file);
    terminal.say(`Wrote ${file}. Next:`);
    terminal.table([
      [`rulewright studio ${typed}`, "write and play it"],
      [`rulewright test ${typed}`, "run its examples"],
      [`rulewright simulate ${typed}`, "let bots play"],
    ]);
  }
  return 0;
}
