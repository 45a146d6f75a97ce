/** The studio's table, on one bundle, with no compiler. */
import type { Compilation } from "../../compiler/index";
import { type Bundle, RulesError, withSettings } from "../../runtime/index";
import { createTableApi, type TableApi } from "../engine/index";

export interface Engine {
  readonly table: TableApi;
  load(bundle: Bundle): void;
}

export function createEngine(): Engine {
  let rules: Bundle | null = null;

  function compileWith(settings: Readonly<Record<string, string>>): Compilation {
    try {
      const bundle = rules && withSettings(rules, settings);
      return { bundle, diagnostics: [], sources: bundle?.sources ?? [] };
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      return { bundle: null, diagnostics: error.problems, sources: [] };
    }
  }

  return {
    table: createTableApi(compileWith),
    load(bundle: Bundle): void {
      rules = bundle;
    },
  };
}
