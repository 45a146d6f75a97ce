/** The shape of a bundle. Each schema is held to its type in bundle.ts by `exactly`. */
import { z } from "zod/mini";
import type * as B from "./bundle";
import { BUNDLE_VERSION, LISTS, LOOK_PROPERTIES } from "./bundle";
import { BLOCK, EXPRESSION, EXPRESSIONS, LET, LOCAL, MAYBE, SELECTOR, SPAN, TYPE } from "./code-schema";
import { exactly, index, listOf, type Schema } from "./schemas";

const text = z.string();
const maybeText = z.nullable(text);
const maybeIndex = z.nullable(index);
const indexes = listOf(index);
const truth = z.boolean();

const declared = { group: maybeIndex, section: maybeText, doc: maybeText, at: SPAN };
const named = { ...declared, name: text };
const stored = { ...named, type: TYPE, value: EXPRESSION };
const refills = z.nullable(z.object({ of: z.enum(["state", "field"]), index }));
const secrecy = {
  secret: truth,
  seenBy: z.optional(z.enum(["others", "nobody"])),
  pile: z.optional(z.object({ refills })),
};
const staged = { ...declared, title: text, scenario: maybeIndex, houses: indexes };

const NAMED = exactly<B.Named>()(z.object(named));
const PROCEDURE = exactly<B.Procedure>()(z.object({ ...declared, body: BLOCK }));
const BOUNDS = exactly<B.Bounds>()(z.object({ self: z.nullable(LOCAL), low: EXPRESSION, high: EXPRESSION }));
const BINDINGS = listOf(z.object({ parameter: index, local: LOCAL }));
const TARGET = exactly<B.Target>()(z.object({ kind: z.enum(["rule", "action"]), index, bindings: BINDINGS }));
const COLUMN = exactly<B.Column>()(z.object({ ...named, type: TYPE, cells: listOf(MAYBE) }));

const SEATS = exactly<B.Seats>()(z.object({ first: index, least: index, most: index }));

const GROUP = exactly<B.Group>()(
  z.object({
    kind: z.enum(["scenario", "house", "part", "example", "override"]),
    name: text,
    title: text,
    doc: maybeText,
    at: SPAN,
    extends: maybeIndex,
    needs: indexes,
    with: indexes,
    excludes: indexes,
    overrides: indexes,
  }),
);

const FIELD = exactly<B.Field>()(
  z.object({
    ...named,
    of: index,
    type: TYPE,
    ...secrecy,
    initial: z.nullable(z.object({ self: LOCAL, value: EXPRESSION })),
    bounds: z.nullable(BOUNDS),
  }),
);

const BOARD = exactly<B.Board>()(
  z.object({ ...named, shape: z.enum(["square", "hex", "track", "tiles"]), sizes: EXPRESSIONS, isPattern: truth }),
);

const LEGEND_ENTRY = exactly<B.LegendEntry>()(
  z.object({
    ...declared,
    board: index,
    of: z.enum(["cell", "edge"]),
    symbols: listOf(text),
    subject: LOCAL,
    body: BLOCK,
  }),
);

const LOOK = exactly<B.Look>()(
  z.object({
    ...declared,
    subject: z.enum(["kind", "player", "die", "table", "field", "state", "action"]),
    index,
    bindings: BINDINGS,
    when: MAYBE,
    properties: listOf(z.object({ name: z.enum(LOOK_PROPERTIES), value: EXPRESSION })),
  }),
);

const routine = { ...named, parameters: listOf(LOCAL) };
const RULE = exactly<B.Rule>()(
  z.discriminatedUnion("kind", [
    z.object({ ...routine, kind: z.enum(["rule", "phase"]), result: TYPE, body: BLOCK }),
    z.object({ ...routine, kind: z.literal("turn"), by: EXPRESSION, once: truth, optional: truth }),
  ]),
);

const REQUIREMENT = z.object({
  kind: z.literal("require"),
  at: SPAN,
  name: maybeText,
  test: EXPRESSION,
  reason: EXPRESSION,
});

const ACTION = exactly<B.Action>()(
  z.object({
    ...named,
    passes: truth,
    turns: indexes,
    context: listOf(LOCAL),
    parameters: listOf(SELECTOR),
    checks: listOf(z.discriminatedUnion("kind", [REQUIREMENT, LET])),
    body: BLOCK,
  }),
);

const conditional = { ...declared, target: TARGET, within: z.nullable(TARGET), when: MAYBE };
const CHANGE = exactly<B.Change>()(
  z.discriminatedUnion("kind", [
    z.object({
      ...conditional,
      kind: z.enum(["before", "instead", "amend", "amendLast", "after"]),
      result: z.nullable(LOCAL),
      body: BLOCK,
    }),
    z.object({ ...conditional, kind: z.literal("forbid"), reason: EXPRESSION }),
    z.object({ ...conditional, kind: z.literal("waive"), requirement: text }),
    z.object({ ...declared, kind: z.literal("setSetting"), setting: index, value: EXPRESSION }),
    z.object({ ...declared, kind: z.literal("setCell"), table: index, row: index, column: index, value: EXPRESSION }),
  ]),
);

const revision = { ...declared, subject: text, index };
const moved = { ...revision, list: z.enum(LISTS), by: indexes };
const firstValue = { ...revision, isSet: truth, value: EXPRESSION, bounds: z.nullable(BOUNDS) };
const REVISION = exactly<B.Revision>()(
  z.discriminatedUnion("kind", [
    z.object({ ...moved, kind: z.literal("replace") }),
    z.object({ ...moved, kind: z.literal("insert"), above: truth }),
    z.object({ ...revision, kind: z.literal("rule"), by: RULE }),
    z.object({ ...revision, kind: z.literal("action"), by: ACTION }),
    z.object({ ...revision, kind: z.literal("requirement"), check: index, by: z.nullable(REQUIREMENT) }),
    z.object({ ...revision, kind: z.literal("board"), sizes: EXPRESSIONS }),
    z.object({ ...revision, kind: z.literal("row"), row: index }),
    z.object({ ...revision, kind: z.literal("cell"), row: index, column: index, value: EXPRESSION }),
    z.object({ ...revision, kind: z.literal("setting"), value: EXPRESSION }),
    z.object({ ...revision, kind: z.literal("die"), isSet: truth, faces: listOf(z.int()) }),
    z.object({ ...firstValue, kind: z.literal("state") }),
    z.object({ ...firstValue, kind: z.literal("field"), self: LOCAL }),
    z.object({ ...revision, kind: z.literal("symbol"), column: z.int(), line: z.int(), symbol: text }),
  ]),
);

export const BUNDLE: Schema<B.Bundle> = exactly<B.Bundle>()(
  z.object({
    format: z.literal("rulewright-bundle"),
    version: z.literal(BUNDLE_VERSION),
    title: text,
    doc: maybeText,
    sources: listOf(exactly<B.Source>()(z.object({ path: text, text }))),
    groups: listOf(GROUP),
    defaultScenario: maybeIndex,
    players: listOf(NAMED),
    dice: listOf(exactly<B.Die>()(z.object({ ...named, faces: listOf(z.int()) }))),
    tables: listOf(exactly<B.Table>()(z.object({ ...named, rows: listOf(NAMED), columns: listOf(COLUMN) }))),
    kinds: listOf(exactly<B.Kind>()(z.object({ ...named, extends: maybeIndex }))),
    fields: listOf(FIELD),
    boards: listOf(BOARD),
    maps: listOf(exactly<B.BoardMap>()(z.object({ ...declared, board: index, withEdges: truth, text, textAt: SPAN }))),
    legends: listOf(LEGEND_ENTRY),
    looks: listOf(LOOK),
    settings: listOf(exactly<B.Setting>()(z.object({ ...stored, isArea: truth, seats: z.optional(SEATS) }))),
    states: listOf(
      exactly<B.State>()(
        z.object({ ...stored, ...secrecy, bounds: z.nullable(BOUNDS), isMemory: z.optional(z.literal(true)) }),
      ),
    ),
    rules: listOf(RULE),
    advice: indexes,
    guesses: indexes,
    scores: indexes,
    playForScore: listOf(z.object(declared)),
    actions: listOf(ACTION),
    changes: listOf(CHANGE),
    revisions: listOf(REVISION),
    upkeeps: listOf(
      exactly<B.Upkeep>()(
        z.object({
          ...declared,
          of: z.enum(["field", "state"]),
          index,
          rule: index,
          step: z.enum(["resetBefore", "resetAfter", "count"]),
        }),
      ),
    ),
    flows: listOf(PROCEDURE),
    setups: listOf(PROCEDURE),
    endings: listOf(exactly<B.Ending>()(z.object({ ...named, body: BLOCK, when: EXPRESSION }))),
    measures: listOf(exactly<B.Measure>()(z.object({ ...named, value: EXPRESSION }))),
    examples: listOf(exactly<B.Example>()(z.object({ ...staged, own: maybeIndex, body: BLOCK }))),
    questions: listOf(exactly<B.OddsQuestion>()(z.object({ ...staged, value: EXPRESSION }))),
  }),
);
