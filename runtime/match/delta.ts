/**
 * The difference between two values of plain data, itself as plain data.
 *
 * Invariant: `patched(before, deltaOf(before, after))` equals `after`, and shares with `before` every part that is the
 * same in both, so a screen need not draw those again. Guarded by delta.test.ts.
 */

/** A delta is null where nothing differs. `Data` only says what it is the difference of. */
export type Delta<Data> = (Change & { readonly of?: Data }) | null;

type Change =
  | { readonly to: unknown }
  | { readonly within: Readonly<Record<string, Change>>; readonly gone?: readonly string[] }
  | { readonly from: number; readonly removed: number; readonly added: readonly unknown[] };

export function deltaOf<Data>(before: Data | null, after: Data): Delta<Data> {
  return changeOf(before, after);
}

export function patched<Data>(before: Data | null, delta: Delta<Data>): Data {
  return (delta ? changed(before, delta) : before) as Data;
}

function changeOf(before: unknown, after: unknown): Change | null {
  if (before === after) return null;
  if (!isNested(before) || !isNested(after) || Array.isArray(before) !== Array.isArray(after)) return { to: after };
  if (Array.isArray(before) && Array.isArray(after) && before.length !== after.length) return spliceOf(before, after);
  let within: [string, Change][] | null = null;
  let shared = 0;
  for (const key of Object.keys(after)) {
    const isShared = Object.hasOwn(before, key);
    const change = isShared ? changeOf(before[key], after[key]) : { to: after[key] };
    if (isShared) shared++;
    if (change === null) continue;
    within ??= [];
    within.push([key, change]);
  }
  const keys = Object.keys(before);
  const gone = keys.length > shared ? keys.filter((key) => !Object.hasOwn(after, key)) : null;
  return within || gone ? { within: Object.fromEntries(within ?? []), ...(gone && { gone }) } : null;
}

/** A piece that comes or goes would otherwise count as a change to every piece after it. */
function spliceOf(before: readonly unknown[], after: readonly unknown[]): Change {
  const shorter = Math.min(before.length, after.length);
  let [from, tail] = [0, 0];
  while (from < shorter && changeOf(before[from], after[from]) === null) from++;
  while (from + tail < shorter && changeOf(before.at(-1 - tail), after.at(-1 - tail)) === null) tail++;
  return { from, removed: before.length - from - tail, added: after.slice(from, after.length - tail) };
}

function changed(before: unknown, change: Change): unknown {
  if ("to" in change) return change.to;
  if ("from" in change) {
    const items: readonly unknown[] = Array.isArray(before) ? before : [];
    return items.slice(0, change.from).concat(change.added, items.slice(change.from + change.removed));
  }
  const within = new Map(Object.entries(change.within));
  const next = (old: unknown, key: string): unknown => {
    const inner = within.get(key);
    return inner ? changed(old, inner) : old;
  };
  if (Array.isArray(before)) return before.map((item, index) => next(item, `${index}`));
  const fields = new Map(isNested(before) ? Object.entries(before) : []);
  for (const key of within.keys()) fields.set(key, next(fields.get(key), key));
  for (const key of change.gone ?? []) fields.delete(key);
  return Object.fromEntries(fields);
}

function isNested(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null;
}
