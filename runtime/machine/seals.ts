/** Keeps a roll, and what was worked out from it, from those who may not see the secret that it went into. */
import type { LogLine } from "./log-line";

export interface Entry {
  readonly line: LogLine;
  /** A bit for each seat, and `ONLOOKER`. */
  readonly audience: number;
  /** What everyone else reads in its place. */
  readonly otherwise: string | null;
  /** If it may go into a secret: who may read it all the same. */
  readonly sealedBut: number | null;
}

export interface Trust {
  /** Who can see all the secrets that one move wrote. */
  readonly seesWrites: number;
  /** If the move stopped in the middle of a rule, which may yet write one: who may read its entries till then. */
  readonly meanwhile: number | null;
}

export function unsealed(moves: readonly { readonly log: readonly Entry[]; readonly trust: Trust }[]): Entry[] {
  let trusted = moves.at(-1)?.trust.meanwhile ?? 0;
  return moves
    .toReversed()
    .map(({ log, trust }) => {
      trusted = trust.seesWrites & (trust.meanwhile === null ? -1 : trusted);
      return log.map((entry) =>
        entry.sealedBut === null ? entry : { ...entry, audience: entry.audience & (trusted | entry.sealedBut) },
      );
    })
    .reverse()
    .flat();
}
