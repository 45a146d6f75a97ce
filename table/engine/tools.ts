/** What the table can do only where there is a compiler, as an exported page has none. */
import { compile, openPlaytest, type ReadSource } from "../../compiler/index";
import { runExamples } from "../../runtime/index";
import type { CompilerTools } from "./index";

export function compilerTools(rulesOf: () => { readonly entry: string; readonly read: ReadSource }): CompilerTools {
  return {
    openPlaytest,
    passes(example: string): boolean {
      const { entry, read } = rulesOf();
      const { bundle } = compile(entry, (path) => (path === entry ? `${read(path)}\n${example}` : read(path)));
      const [result] = bundle ? runExamples({ ...bundle, examples: bundle.examples.slice(-1) }) : [];
      return result?.ok === true;
    },
  };
}
