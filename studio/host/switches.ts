/** `--game=spacers` opens a shipped game. */
export function gameAmong(args: readonly string[]): string | null {
  return args.map((argument) => /^--game=([\w-]+)$/.exec(argument)?.[1]).find(Boolean) ?? null;
}
