/** Checks the rules as they are typed, and holds the last good ones for the table. */

import { type ProxyMarked, proxy } from "comlink";
import { type Compilation, compile, verified } from "../../compiler/index";
import { type Bundle, describeSelection } from "../../runtime/index";
import { createTableApi, type TableApi } from "../../table/engine/index";
import { compilerTools } from "../../table/engine/tools";
import { type Report, readerOf, reportOf, type Texts } from "./findings";
import { type Draft, draftChanges } from "./house-rule";

export interface Rules {
  readonly entry: string;
  readonly texts: Texts;
}

export interface Engine {
  readonly table: TableApi & ProxyMarked;
  /** Rules with no error become the table's. Unless `thorough`, only the likeliest choices of house rules are tried. */
  check(rules: Rules, thorough: boolean): Report;
  /** Answers as soon as the worker is free. */
  wait(): void;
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

  const tools = compilerTools(() => ({ entry: good?.rules.entry ?? "", read: (path) => good?.rules.texts.get(path) }));

  return {
    table: proxy(createTableApi(compileWith, tools)),
    draftChanges,
    wait: () => undefined,
    check(rules: Rules, thorough: boolean): Report {
      const { read, missing } = readerOf(rules.texts);
      const same =
        good?.rules.entry === rules.entry &&
        good.compilation.sources.every(({ path, text }) => rules.texts.get(path) === text)
          ? good
          : null;
      const compiled = same?.compilation ?? compile(rules.entry, read);
      const compilation =
        compiled.bundle && (thorough || !linksAtOnce(compiled.bundle)) ? verified(compiled) : compiled;
      if (compilation.bundle) good = { rules, compilation: compiled };
      return reportOf(compilation, rules.texts, missing);
    },
  };
}

const HOUSES_AT_ONCE = 3;

/** Tries the game as it starts, and with each of the opened file's newest house rules, which are those being written. */
function linksAtOnce(bundle: Bundle): boolean {
  const own = bundle.groups.filter(({ kind, at }) => kind === "house" && at.file === 0).slice(-HOUSES_AT_ONCE);
  try {
    for (const houses of [[], ...own.map(({ name }) => [name])]) describeSelection(bundle, { houses });
    return true;
  } catch {
    return false;
  }
}
