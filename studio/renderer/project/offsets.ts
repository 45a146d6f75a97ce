export interface Stretch {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** The one stretch in which two texts differ: `start` to `end` of the first became `text`. */
export function difference(before: string, after: string): Stretch {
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

/** A stretch for each changed line, where the lines are as many as before, so that the cursor and marks between them stay. */
export function differences(before: string, after: string): Stretch[] {
  const [old, lines] = [before.split("\n"), after.split("\n")];
  if (old.length !== lines.length) return [difference(before, after)];
  let next = 0;
  return old.flatMap((line, index) => {
    const offset = next;
    next += line.length + 1;
    if (line === lines[index]) return [];
    const { start, end, text } = difference(line, lines[index] ?? "");
    return { start: offset + start, end: offset + end, text };
  });
}

/** Follows offsets that were found in an earlier text into the present one. */
export function follower(before: string, after: string): (offset: number) => number {
  if (before === after) return (offset) => offset;
  const { start, end, text } = difference(before, after);
  return (offset) => (offset >= end ? offset + after.length - before.length : Math.min(offset, start + text.length));
}
