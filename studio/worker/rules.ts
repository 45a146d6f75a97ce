/**
 * Rules as they travel between workers.
 *
 * Invariant: an edit is compiled once, by the language worker. The others read its bundle, and compile only what it
 * can't hold: a typed setting or a question, which may be any expression, or an edit that is still on trial. Guarded by rules.test.ts.
 */
import { type Compilation, compile } from "../../compiler/index";
import type { Bundle, Selection } from "../../runtime/index";
import { bundleOf } from "../../table/engine/faults";
import type { GameChoice } from "../../table/engine/index";
import { selectionOf } from "../../table/engine/selection";
import type { Texts } from "./findings";

export interface GameFiles {
  readonly entry: string;
  readonly texts: Texts;
}

/** Files that compiled with no error. */
export interface Rules extends GameFiles {
  /** The bundle as JSON, which the page passes on without reading. Copying its objects would take twice as long. */
  readonly json: string;
  /** The house rules in the opened file, in order. A shipped file has none of the designer's own. */
  readonly ownHouses: readonly string[];
  /** The names of the rest. */
  readonly otherHouses: readonly string[];
  /** Whether the opened file has a `game` line, and so isn't a file of house rules. */
  readonly isGame: boolean;
  /** The scenario and house rules of the bundles that it uses. */
  readonly usedWith: Selection;
}

/** This is enough for the settings of one start screen, each alone and all together. */
const MOST_KEPT = 8;

let latest: {
  readonly json: string;
  readonly bundle: Bundle;
  readonly bySettings: Map<string, Compilation>;
} | null = null;

function opened({ json }: Rules): NonNullable<typeof latest> {
  if (latest?.json !== json) latest = { json, bundle: JSON.parse(json), bySettings: new Map() };
  return latest;
}

export function bundleIn(rules: Rules): Bundle {
  return opened(rules).bundle;
}

export function compiledWith(rules: Rules, settings: GameChoice["settings"] = {}): Compilation {
  const { bundle, bySettings } = opened(rules);
  if (Object.keys(settings).length === 0) return { bundle, diagnostics: [], sources: bundle.sources };
  const key = JSON.stringify(settings);
  const compilation = bySettings.get(key) ?? compile(rules.entry, (path) => rules.texts.get(path), { settings });
  if (!bySettings.has(key) && bySettings.size >= MOST_KEPT) bySettings.clear();
  bySettings.set(key, compilation);
  return compilation;
}

export interface Chosen {
  readonly bundle: Bundle;
  readonly selection: Selection;
}

/** Throws a `TableError` if a setting has a fault. */
export function compileChoice(rules: Rules, choice: GameChoice): Chosen {
  return { bundle: bundleOf(compiledWith(rules, choice.settings)), selection: selectionOf(choice) };
}
