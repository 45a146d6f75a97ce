/** What a run shows about the rules themselves, and the games that are worth a look. */
import type { Span } from "../../../runtime/index";
import { botsIn, counted } from "../../../runtime/index";
import { botOf } from "../../../table/engine/bots";
import type { BotGame } from "../../../table/engine/index";
import type { Spot } from "../../worker/findings";
import type { Run } from "./balance";

export interface IdleRule {
  readonly name: string;
  readonly at: Spot;
}

export interface NotableGame {
  readonly kind: "Shortest" | "Longest" | "Failed";
  readonly side: string;
  readonly game: BotGame;
  readonly detail: string;
  readonly at: Spot | null;
}

function spotIn({ rules, paths }: Run, side: number, span: Span | undefined): Spot | null {
  const path = span && paths[side]?.[span.file];
  const text = path && rules.texts.get(path);
  if (!span || !path || !text) return null;
  return { path, start: span.start, end: span.end, line: text.slice(0, span.start).split("\n").length };
}

/** The rules that are in play on some side, and ran on none. */
export function neverRan(run: Run): IdleRule[] {
  const idle = new Map<string, IdleRule>();
  const ran = new Set<string>();
  for (const [side, { neverRan: inPlay }] of run.blank.totals.entries()) {
    const keyOf = ({ name, at }: (typeof inPlay)[number]): string =>
      `${run.paths[side]?.[at.file]} ${at.start} ${name}`;
    const still = new Set(run.results.totals[side]?.neverRan.map(keyOf));
    for (const rule of inPlay) {
      const key = keyOf(rule);
      if (!still.has(key)) ran.add(key);
      const at = ran.has(key) || idle.has(key) ? null : spotIn(run, side, rule.at);
      if (at) idle.set(key, { name: rule.name, at });
    }
  }
  return [...idle].flatMap(([key, rule]) => (ran.has(key) ? [] : rule));
}

/** Failed games come first. Over a range, only the shortest and the longest of all are listed. */
export function notableGames(run: Run): NotableGame[] {
  const { plan, results } = run;
  const all = plan.sides.flatMap(({ label, choice }, side) => {
    const totals = results.totals[side];
    if (!totals) return [];
    const players = Object.keys(totals.wins);
    const seating = { bots: players.map((player) => botOf(plan.bots, player)), teams: run.lineUps[side]?.teams };
    const botsOf = (game: number): BotGame["bots"] =>
      Object.fromEntries(botsIn(seating, game).map((bot, seat) => [players[seat], bot]));
    const entry = (kind: NotableGame["kind"], game: number, detail: string, at: Spot | null = null): NotableGame => ({
      kind,
      side: label,
      game: { setup: { ...choice, seed: plan.seed }, game, bots: botsOf(game), strength: plan.strength },
      detail,
      at,
    });
    const ends = [["Shortest", totals.shortest] as const, ["Longest", totals.longest] as const];
    return [
      ...totals.failures.map(({ game, problem }) => ({
        ...entry("Failed", game, problem.message, spotIn(run, side, problem.at)),
        actions: 0,
      })),
      ...ends.flatMap(([kind, end]) =>
        end
          ? [
              {
                ...entry(kind, end.game, counted(end.actions, "action")),
                actions: end.actions,
              },
            ]
          : [],
      ),
    ];
  });
  const ofKind = (kind: NotableGame["kind"]): typeof all => all.filter((each) => each.kind === kind);
  const [shortest, longest] = [ofKind("Shortest"), ofKind("Longest")];
  if (plan.shape !== "range") return [...ofKind("Failed"), ...shortest, ...longest];
  const failed = ofKind("Failed");
  const firstAt = (each: NotableGame): number =>
    failed.findIndex(({ at }) => at?.path === each.at?.path && at?.start === each.at?.start);
  return [
    ...failed.filter((each, index) => index < 5 || firstAt(each) === index),
    ...shortest.toSorted((a, b) => a.actions - b.actions).slice(0, 1),
    ...longest.toSorted((a, b) => b.actions - a.actions).slice(0, 1),
  ];
}
