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
  (bundle) => ({ ...bundle, scores: [], playForScore: [] }),
];

export function migrated(bundle: Data): Data {
  return bundle.version === 1 ? FROM_VERSION_1.reduce((data, step) => step(data), bundle) : bundle;
}
