/**
 * Brings the data of an older bundle up to this version of the format, with no compiler.
 *
 * The data has not been checked yet, so a step leaves alone whatever has the wrong shape: the schema refuses it next.
 * Guarded by compiler/export/fixtures.test.ts.
 */

type Data = Readonly<Record<string, unknown>>;
type Step = (bundle: Data) => Data;

/** Each thing that version 2 adds or changes has its step here. They run from the top down. */
const FROM_VERSION_1: readonly Step[] = [
  (bundle) => ({ ...bundle, version: 2 }),
  (bundle) => ({ ...bundle, revisions: [], upkeeps: [] }),
  (bundle) => ({ ...bundle, scores: [], playForScore: [] }),
  (bundle) => withDiceSteps(bundle),
];

function isData(value: unknown): value is Data {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Dice of version 1 were rerolled, then exploded, and then kept, in whatever order that was written. */
function withDiceSteps(data: Data): Data {
  const inner = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(inner) : isData(value) ? withDiceSteps(value) : value;
  if (data.kind !== "dice" || !isData(data.dice))
    return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, inner(value)]));
  const { reroll, explodes, keep, ...dice } = data.dice;
  const steps = [
    isData(reroll) && { kind: "reroll", test: { sign: "=", face: reroll.face }, once: reroll.once },
    explodes === true && { kind: "explode", test: null, compounds: false, penetrates: false },
    isData(keep) && { kind: "keep", ...keep },
  ];
  return { ...data, dice: { ...dice, steps: steps.filter(Boolean) } };
}

export function migrated(bundle: Data): Data {
  return bundle.version === 1 ? FROM_VERSION_1.reduce((data, step) => step(data), bundle) : bundle;
}
