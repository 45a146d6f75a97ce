/** The one stretch in which two texts differ: `start` to `end` of the first became `text`. */
export function difference(before: string, after: string): { start: number; end: number; text: string } {
  const shortest = Math.min(before.length, after.length);
  let start = 0;
  while (start < shortest && before[start] === after[start]) start += 1;
  let tail = 0;
  while (tail < shortest - start && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;
  // Never cut between the halves of a character.
  if (/[\uD800-\uDBFF]/.test(before[start - 1] ?? "")) start -= 1;
  if (tail > 0 && /[\uDC00-\uDFFF]/.test(before.at(-tail) ?? "")) tail -= 1;
  return { start, end: before.length - tail, text: after.slice(start, after.length - tail) };
}

/** Follows offsets that were found in an earlier text into the present one. */
export function follower(before: string, after: string): (offset: number) => number {
  if (before === after) return (offset) => offset;
  const { start, end, text } = difference(before, after);
  return (offset) => (offset >= end ? offset + after.length - before.length : Math.min(offset, start + text.length));
}
