import { Language } from "../language";
import type { Rules } from "../rules";

/** The rules as the language worker passes them on. The first file is `a.rules`. */
export function rulesOf(text: string, beside: Record<string, string> = {}, language = new Language()): Rules {
  const files = { entry: "a.rules", texts: new Map(Object.entries({ "a.rules": text, ...beside })) };
  const { findings } = language.load(files);
  const built = language.build();
  if (!built) throw new Error(findings.map(({ message }) => message).join("\n"));
  return { ...files, ...built };
}
