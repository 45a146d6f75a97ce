import type { LogLine, Playtest, View } from "../../runtime/index";

/** These differ by viewer in any game, with secrets or without. */
const OWN_LINES: ReadonlySet<LogLine["kind"]> = new Set(["choice", "value", "change"]);

/**
 * How a question is put while several people are at the screen: behind the curtain, on the view of the person who
 * decides where that tells the others nothing, or else on the view of an onlooker.
 */
export type Manner = "curtained" | "plain" | "onlooking";

export function mannerOf(playtest: Playtest, deciding: string, people: readonly string[]): Manner {
  const own = playtest.view(deciding);
  if (own.asksInPrivate) return "curtained";
  if (!own.hasSecrets) return "plain";
  const others = people.filter((person) => person !== deciding).map((person) => playtest.view(person));
  const differs = (known: (view: View) => string): boolean => others.some((other) => known(other) !== known(own));
  if (!differs(positionIn)) return differs(storyIn) ? "onlooking" : "plain";
  // For a whole turn one needs one's secrets at hand, but hardly for one answer.
  return own.waiting.kind === "action" && !own.waiting.isReaction ? "curtained" : "onlooking";
}

/** An onlooker's view with this person's question, and the dice that it is about. */
export function onlookingView(playtest: Playtest, deciding: string): View {
  const [view, { waiting, log }] = [playtest.view(null), playtest.view(deciding)];
  const rollsIn = (lines: readonly LogLine[]): LogLine[] =>
    lines.filter(({ dice, move }) => dice && move === playtest.moves);
  const seen = rollsIn(view.log);
  const isAbout = "prompt" in waiting && seen.length === 0;
  return { ...view, waiting, log: isAbout ? [...view.log, ...rollsIn(log).slice(-1)] : view.log };
}

function positionIn({ state, players, pieces, boards, links, areas }: View): string {
  return JSON.stringify([state, players, pieces, boards, links, areas]);
}

function storyIn({ log }: View): string {
  return JSON.stringify(log.flatMap(({ kind, text }) => (OWN_LINES.has(kind) ? [] : [text])));
}
