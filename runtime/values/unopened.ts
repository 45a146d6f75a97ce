import type { Value } from "./value";

/**
 * In odds, a list or a roll whose items are settled only as far as the rules ask. It holds what its items may be.
 * What has been settled so far is kept apart from the position, under its `slot`.
 */
export abstract class Unopened {
  /** Generated code tells an unopened list by this field. */
  readonly isUnopened: true = true;
  abstract readonly slot: number;
  abstract readonly items: readonly Value[];
  abstract get key(): string;
}
