import type { Meaning } from "../../checker/names/notes";
import type { Program } from "../../checker/names/program";
import { type Category, categoryOf, docOf, headingOf, nameOf } from "../describe";
import { snippetOf } from "../snippets";

export interface Completion {
  readonly label: string;
  readonly category: Category | "keyword";
  readonly detail: string;
  readonly doc: string | null;
  /** What to insert, if that is more than the label. */
  readonly snippet?: string;
  /** A lower rank comes first. */
  readonly rank: number;
}

export function itemFor(program: Program, meaning: Meaning, rank: number = 0): Completion {
  const detail = headingOf(program, meaning);
  return { label: nameOf(meaning), category: categoryOf(meaning), detail, doc: docOf(meaning), rank };
}

/** Each is a keyword, or a form that starts with one and has «places» to fill in. */
export function keywords(forms: readonly string[], rank: number = 0): Completion[] {
  return forms.map((form) => {
    const label = /^[a-z_]+(?: [a-z]+)*/.exec(form)?.[0] ?? form;
    const detail = label === form ? "" : form.replace(/[«»]/g, "").replace(/\{\n.*\n\}/s, "{ … }");
    return { label, category: "keyword", detail, doc: null, rank, ...(label !== form && { snippet: snippetOf(form) }) };
  });
}
