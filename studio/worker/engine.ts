/** Links the rules as they are typed, and holds the last good ones for the table. */
import { type ProxyMarked, proxy } from "comlink";
import type { HouseRuleDraft } from "../../compiler/index";
import { type Bundle, describeSelection } from "../../runtime/index";
import { createTableApi, type GameChoice, type TableApi } from "../../table/engine/index";
import { compilerTools } from "../../table/engine/tools";
import { type Displaced, displacedIn } from "./clashes";
import { type Finding, hasError, linkFindings } from "./findings";
import { type DraftOrder, draftFromEdits } from "./house-rule";
import { bundleIn, compiledWith, type Rules } from "./rules";

export interface Engine {
  readonly table: TableApi & ProxyMarked;
  /**
   * Gives what only linking shows. Rules with no error become the table's. Unless `thorough`, only the likeliest
   * choices of house rules are tried.
   */
  check(rules: Rules, thorough: boolean): Finding[];
  /** The ticked house rules that clash with one that was ticked later. */
  displaced(choice: GameChoice): Displaced[];
  /** Answers as soon as the worker is free. */
  wait(): void;
  draftHouseRule(order: DraftOrder): HouseRuleDraft;
}

export function createEngine(): Engine {
  let good: Rules | null = null;
  const tools = compilerTools(() => ({ entry: good?.entry ?? "", read: (path) => good?.texts.get(path) }));
  const table = createTableApi(
    (settings) => (good ? compiledWith(good, settings) : { bundle: null, diagnostics: [], sources: [] }),
    tools,
  );

  return {
    table: proxy(table),
    draftHouseRule: draftFromEdits,
    wait: () => undefined,
    displaced: (choice) => (good ? displacedIn(bundleIn(good), choice) : []),
    check(rules: Rules, thorough: boolean): Finding[] {
      const bundle = bundleIn(rules);
      const findings = thorough || !linksAtOnce(bundle, rules.ownHouses) ? linkFindings(bundle) : [];
      if (!hasError(findings)) good = rules;
      return findings;
    },
  };
}

const HOUSES_AT_ONCE = 3;

/** Tries the game as it starts, and with each of the opened file's newest house rules, which are those being written. */
function linksAtOnce(bundle: Bundle, own: readonly string[]): boolean {
  try {
    for (const houses of [[], ...own.slice(-HOUSES_AT_ONCE).map((name) => [name])])
      describeSelection(bundle, { houses });
    return true;
  } catch {
    return false;
  }
}
