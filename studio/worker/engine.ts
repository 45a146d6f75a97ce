/** Checks the rules as they are typed, and holds the last good ones for the table. */
import { type ProxyMarked, proxy } from "comlink";
import { type Compilation, check, compile, openPlaytest } from "../../compiler/index";
import { type Finding, findingOf, type Texts } from "./findings";
import { type Draft, draftChanges } from "./house-rule";
import { createTableApi, type TableApi } from "./table/index";

export interface Rules {
  readonly entry: string;
  readonly texts: Texts;
}

export interface Report {
  readonly findings: readonly Finding[];
  /** The files that the rules use, the opened one first. */
  readonly used: readonly string[];
  /** Files that the rules asked for, and that weren't among the texts. */
  readonly missing: readonly string[];
  /** Null if there are errors. */
  readonly title: string | null;
}

export interface Engine {
  readonly table: TableApi & ProxyMarked;
  /** Rules with no error become the table's. */
  check(rules: Rules): Report;
  draftChanges(original: string, edited: string): Draft;
}

export function createEngine(): Engine {
  let good: { readonly rules: Rules; readonly compilation: Compilation } | null = null;

  function compileWith(settings: Readonly<Record<string, string>>): Compilation {
    if (!good) return { bundle: null, diagnostics: [], sources: [] };
    if (Object.keys(settings).length === 0) return good.compilation;
    const { entry, texts } = good.rules;
    return compile(entry, (path) => texts.get(path), { settings });
  }

  return {
    table: proxy(createTableApi(compileWith, openPlaytest)),
    draftChanges,
    check(rules: Rules): Report {
      const missing = new Set<string>();
      const compilation = check(rules.entry, (path) => {
        if (!rules.texts.has(path)) missing.add(path);
        return rules.texts.get(path);
      });
      const { bundle, diagnostics, sources } = compilation;
      if (bundle) good = { rules, compilation };
      return {
        findings: diagnostics.map((diagnostic) => findingOf(diagnostic, sources)),
        used: sources.map(({ path }) => path).filter((path) => rules.texts.has(path)),
        missing: [...missing],
        title: bundle?.title ?? null,
      };
    },
  };
}
