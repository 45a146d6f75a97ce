/** Translates every declaration, and puts the bundle together. After an error it has holes, and must not be played. */

import { BUNDLE_VERSION, type Bundle, type Group, type Revision } from "../../../runtime/bundle/bundle";
import { withDerivedSecrets } from "../../../runtime/bundle/derived-secrets";
import type { Inputs } from "../../sources/inputs";
import type { Program } from "../names/program";
import { type GroupSymbol, named } from "../names/symbols";
import { translateAction } from "./actions";
import { translateBoard, translateLegends, translateMaps } from "./boards";
import { withBuiltSettings } from "./built-settings";
import { translateChange } from "./changes";
import { translateDie, translateTable } from "./components";
import { translateExample, translateOdds, translateQuestion } from "./examples";
import { translateLook } from "./looks";
import { translateOverrides } from "./overrides";
import {
  rulesDeclaredAs,
  titleOf,
  translateEndings,
  translateMeasures,
  translatePlayForScore,
  translateProcedures,
} from "./play";
import { translateRevisions } from "./revisions";
import { translateRule } from "./rules";
import { translateSet } from "./set";
import { translateField, translateSetting, translateState } from "./stored";

export function translateBundle(program: Program, inputs: Inputs): Bundle {
  // First, since whether a `match` is complete depends on their faces.
  const dice = program.dice.map((die) => translateDie(program, die));
  const overrides = translateOverrides(program, inputs.overrides);
  const changes = program.placedOf("change", "forbid", "waive", "set");
  const odds = program.placedOf("odds").map((placed) => translateOdds(program, placed));
  const revisions: Revision[] = [];
  const bundle: Omit<Bundle, "revisions" | "boards"> = {
    format: "rulewright-bundle",
    version: BUNDLE_VERSION,
    ...titleOf(program),
    sources: program.sources,
    groups: program.groups.map(translateGroup),
    defaultScenario: program.defaultScenario?.index ?? null,
    players: program.players.map(named),
    dice,
    tables: program.tables.map((table) => translateTable(program, table)),
    kinds: program.kinds.map((kind) => ({ ...named(kind), extends: kind.extends?.index ?? null })),
    fields: withDerivedSecrets(program.fields.map((field) => translateField(program, field))),
    maps: translateMaps(program),
    legends: translateLegends(program),
    looks: program.placedOf("look").flatMap((placed) => translateLook(program, placed)),
    settings: program.settings.map((setting) => translateSetting(program, setting)),
    states: program.states.map((state) => translateState(program, state)),
    rules: program.rules.map((rule) => translateRule(program, rule)),
    advice: rulesDeclaredAs(program, "advice"),
    guesses: rulesDeclaredAs(program, "guess"),
    scores: rulesDeclaredAs(program, "score"),
    playForScore: translatePlayForScore(program),
    actions: program.actions.map((action) => translateAction(program, action)),
    changes: changes
      .flatMap(({ syntax, ...home }) => {
        if (syntax.kind !== "set") return translateChange(program, { ...home, syntax });
        const set = translateSet(program, { ...home, syntax });
        revisions.push(...set.revisions);
        return set.changes;
      })
      .concat(overrides),
    upkeeps: program.upkeeps,
    flows: translateProcedures(program, "flow"),
    setups: translateProcedures(program, "setup"),
    endings: translateEndings(program),
    measures: translateMeasures(program),
    examples: program.placedOf("example").map((placed) => translateExample(program, placed)),
    questions: inputs.question ? [...odds, translateQuestion(program, inputs.question)] : odds,
  };
  revisions.push(...translateRevisions(program, bundle));
  return withBuiltSettings(program, {
    ...bundle,
    revisions,
    states: [...bundle.states, ...program.implied.states],
    looks: [...bundle.looks, ...program.implied.looks],
    boards: program.boards.map((board) => translateBoard(program, board)),
  });
}

function translateGroup(group: GroupSymbol): Group {
  const indexes = (groups: readonly GroupSymbol[]): number[] => groups.map(({ index }) => index);
  return {
    kind: group.kind,
    name: group.alias ?? group.name,
    title: group.title,
    doc: group.doc,
    at: group.at,
    extends: group.extends?.index ?? null,
    needs: indexes(group.needs),
    with: indexes(group.with),
    excludes: indexes(group.excludes),
    overrides: indexes(group.overrides),
  };
}
