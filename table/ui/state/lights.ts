import type { Frame } from "../../engine/index";
import { type Draft, idOf, isOpen, type Target, targetsOf } from "./draft";

/** What the board and the sheets light up, by the ids of pieces, cells, edges and cards. */
export interface Lights {
  readonly targets: ReadonlyMap<string, Target>;
  readonly picked: ReadonlySet<string>;
  /** The pieces whose turn it is, and the one in hand. */
  readonly actors: ReadonlySet<string>;
  /** Whether nothing is begun, so that the targets are only where an action may start. */
  readonly idle: boolean;
  /** Whether the targets answer one question, rather than lead to any of several actions. */
  readonly named: boolean;
}

export const NO_LIGHTS: Lights = { targets: new Map(), picked: new Set(), actors: new Set(), idle: true, named: false };

export function lightsOf(frame: Frame, draft: Draft | undefined, ticked: readonly number[]): Lights {
  const { waiting, pieces } = frame.view;
  const about = waiting.kind === "action" ? waiting.about.flatMap((value) => ("id" in value ? [value.id] : [])) : [];
  if (!asksPerson(frame)) return { ...NO_LIGHTS, actors: new Set(about) };
  if (waiting.kind === "action") {
    const picked = draft?.picks.map(idOf) ?? [];
    const inHand = pieces.filter(({ id, owner }) => id === picked[0] && (owner ?? waiting.player) === waiting.player);
    return {
      targets: targetsOf((draft ?? frame).branches),
      picked: new Set(picked),
      actors: new Set([...inHand.map(({ id }) => id), ...about]),
      idle: draft === undefined,
      named: draft !== undefined && draft.action !== null,
    };
  }
  if (waiting.kind !== "one" && waiting.kind !== "some") return NO_LIGHTS;
  return {
    targets: new Map(waiting.options.map((option) => [idOf(option), { option, actions: [] }])),
    picked: new Set(waiting.options.filter((_, index) => ticked.includes(index)).map(idOf)),
    actors: new Set(),
    idle: false,
    named: true,
  };
}

export type Light = "picked" | "target" | "start" | undefined;

export function lightOf({ targets, picked, idle }: Lights, id: string): Light {
  if (picked.has(id)) return "picked";
  const target = targets.get(id);
  if (!target || !isOpen(target.option)) return undefined;
  return idle ? "start" : "target";
}

/** What a person needs to have in sight, the most needed first. */
export function attentionOf({ targets, actors, idle }: Lights): string[] {
  const open = [...targets].flatMap(([id, { option }]) => (isOpen(option) && "id" in option.value ? [id] : []));
  return idle && actors.size > 0 ? [...actors] : [...actors, ...open];
}

export function asksBot({ deciding, setup }: Frame): boolean {
  return deciding !== null && setup.bots.includes(deciding);
}

function asksPerson(frame: Frame): boolean {
  return frame.deciding !== null && frame.curtain === null && !asksBot(frame);
}
