/** What a study shows, in sentences. Whatever makes its games a poor witness comes first. */
import { itemAt } from "../problem";
import { counted, grouped, listed } from "../values/words";
import { excludesZero, pairedRateOf, type Rate } from "./statistics";
import type { Results } from "./study";
import { changeByTeam, type Difference } from "./summary";
import type { Totals } from "./totals";

/** Bots are called no better than `random` after this many games against it, if they did better in less than this share more. */
const WEAK = { games: 30, gain: 0.1 } as const;

function points(share: number): string {
  const size = Math.abs(share) * 100;
  return size > 0 && size < 0.1 ? size.toPrecision(1) : size.toFixed(1);
}

/** A sentence if the bots did no better than `random`, and otherwise none. */
export function doubtsAboutBots(all: readonly Totals[]): string[] {
  const trials = all.flatMap(({ againstRandom }) => Object.values(againstRandom));
  const sum = (part: "games" | "better" | "worse"): number => trials.reduce((total, trial) => total + trial[part], 0);
  const gain = pairedRateOf(sum("better"), sum("worse"), sum("games"));
  if (sum("games") < WEAK.games || gain.low > 0 || gain.rate >= WEAK.gain) return [];
  const remedy = all.some(({ teams }) => teams.length > 0) ? "" : " The `trained` bots may do better.";
  return [
    `These bots did no better than \`random\`, as far as ${counted(sum("games"), "trial game")} can tell, so their games may say little about good play.${remedy}`,
  ];
}

/**
 * Puts a comparison's verdict into sentences. `difference` is the results' difference, for the players who are to be
 * named.
 */
export function verdictOf(results: Results, difference: Difference): string[] {
  const { pairs, totals } = results;
  const { games, actions, offered, teams } = itemAt(totals, 1);
  const { againstRandom } = itemAt(totals, 0);
  const change = pairs?.change;
  const reached = pairs?.reached ?? null;
  const shown = Object.entries(difference.wins).filter(([, wins]) => excludesZero(wins));
  const doubts = (change?.overridden ?? []).map(
    (name) => `The change sets \`${name}\`, but your own setting of it overrides that.`,
  );
  const untaken = [...new Set(change?.newActions)].filter((name) => !actions[name] && offered[name]);
  if (untaken.length > 0) {
    const times = untaken.reduce((sum, name) => sum + (offered[name] ?? 0), 0);
    const [names, it] = [
      listed(
        untaken.map((name) => `\`${name}\``),
        "or",
      ),
      untaken.length === 1 ? "it" : "them",
    ];
    const remedy = teams.length > 0 ? "" : ` The \`trained\` bots may learn to use ${it}.`;
    doubts.push(
      `No bot took ${names} in ${counted(times, "chance")}, so these games don't show what taking ${it} is worth.${remedy}`,
    );
  }
  if (reached === 0) {
    if (doubts.length > 0) return doubts;
    const elsewhere = pairs?.elsewhere ? ` It does in the scenario ${pairs.elsewhere}.` : "";
    return [`The change never came into play in ${counted(games, "game")}, so they say nothing about it.${elsewhere}`];
  }
  const deciders = Object.keys(againstRandom).filter((player) => againstRandom[player]?.games);
  const gains = (player: string): boolean => shown.some(([name, { rate }]) => name === player && rate > 0);
  if (change?.onlyForbids && deciders.length > 0 && deciders.every(gains))
    doubts.push(
      "The change only takes options away, so its gain shows that these bots use those options badly, and not that it helps good players.",
    );
  doubts.push(...doubtsAboutBots(totals));

  const inPlay = reached === games ? "every game" : `${grouped(reached ?? 0)} of ${counted(games, "game")}`;
  const scores = Object.entries(difference.scores).flatMap(([player, mean]) =>
    mean?.low == null || !excludesZero(mean)
      ? []
      : `The score of ${player} goes ${mean.mean > 0 ? "up" : "down"} by ${Math.abs(mean.mean).toFixed(2)}.`,
  );
  const hidden = Math.max(0, ...Object.values(difference.wins).flatMap(({ low, high }) => [-low, high]));
  const none = `No difference in wins has been shown in ${counted(games, "game")}. One of up to ${points(hidden)} points could still be there.`;
  return [
    ...doubts,
    ...(reached === null ? [] : [`The change came into play in ${inPlay}.`]),
    ...shown.map(([player, wins]) => sentenceOn(player, wins)),
    ...(shown.length + doubts.length === 0 ? [none] : []),
    ...(shown.length === 0 ? scores : []),
  ];
}

function sentenceOn(player: string, { rate, low, high }: Rate): string {
  const [least, most] = (rate > 0 ? [low, high] : [high, low]).map(points);
  return `Wins for ${player} go ${rate > 0 ? "up" : "down"} by ${points(rate)} points (between ${least} and ${most}).`;
}

/** The change in the first player's wins under each team of trained bots, or nothing for other bots. */
export function teamsOf(results: Results): string[] {
  const [player = ""] = Object.keys(results.pairs?.gained ?? {});
  const changes = results.pairs ? changeByTeam(results, player) : [];
  const signed = changes.map((change) => `${change < 0 ? "-" : "+"}${points(change)}`);
  return changes.length === 0
    ? []
    : [
        `Under each of ${changes.length} separately trained sets of bots, wins for ${player} change by ${listed(signed)} points.`,
      ];
}
