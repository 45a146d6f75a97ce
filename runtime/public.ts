/** `rulewright/runtime`. What is exported here is kept for ever; index.ts is only for Rulewright's own layers. */
import type { Load } from "./embedding/api";
import { load as loadBundle } from "./embedding/ruleset";

export type * from "./embedding/api";
export const load: Load = loadBundle;
