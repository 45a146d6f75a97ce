import type { Frame } from "../../../worker/table/index";
import { type Draft, idOf, isOpen, type Target, targetsOf } from "./draft";

/** What the board and the sheets light up, by the ids of pieces and cells. */
export interface Lights {
  readonly targets: ReadonlyMap<string, Target>;
  readonly picked: ReadonlySet<string>;
  /** Whether nothing is begun, so that the targets are only where an action may start. */
  readonly idle: boolean;
}

export const NO_LIGHTS: Lights = { targets: new Map(), picked: new Set(), idle: true };

export function lightsOf(frame: Frame, draft: Draft | undefined, ticked: readonly number[]): Lights {
  const { waiting } = frame.view;
  if (!asksPerson(frame)) return NO_LIGHTS;
  if (waiting.kind === "action") {
    const picked = new Set(draft?.picks.flatMap((pick) => idOf(pick) ?? []));
    return { targets: targetsOf((draft ?? frame).branches), picked, idle: draft === undefined };
  }
  if (waiting.kind !== "one" && waiting.kind !== "some") return NO_LIGHTS;
  const targets = new Map<string, Target>();
  const picked = new Set<string>();
  for (const [index, option] of waiting.options.entries()) {
    const id = idOf(option);
    if (id === null) continue;
    targets.set(id, { option, actions: [] });
    if (ticked.includes(index)) picked.add(id);
  }
  return { targets, picked, idle: false };
}

export type Light = "picked" | "target" | "start" | undefined;

export function lightOf({ targets, picked, idle }: Lights, id: string): Light {
  if (picked.has(id)) return "picked";
  const target = targets.get(id);
  if (!target || !isOpen(target.option)) return undefined;
  return idle ? "start" : "target";
}

export function asksBot({ deciding, saved }: Frame): boolean {
  return deciding !== null && saved.setup.bots.includes(deciding);
}

export function asksPerson(frame: Frame): boolean {
  return frame.deciding !== null && frame.curtain === null && !asksBot(frame);
}
