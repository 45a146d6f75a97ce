/** Why generated functions are returning early. */
export const SIGNAL = { none: 0, pause: 1, endTurn: 2, over: 3, halt: 4 } as const;
