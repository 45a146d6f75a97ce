/** The bots that look ahead. One is given its options and imagined positions, and never the real one or its dice. */

import { Beliefs } from "../beliefs/beliefs";
import { deciderIn, type Played } from "../beliefs/history";
import { validAnswer } from "../machine/choices";
import type { Machine } from "../machine/machine";
import type { Answer, Picked } from "../machine/menu";
import type { Random } from "../machine/random";
import { itemAt } from "../problem";
import { equal } from "../values/value";
import type { BotName } from "./bot";
import { Lookahead, type Prospect, type Trial, WON } from "./lookahead";
import { type Offer, someAnswers, variationsOf } from "./offer";
import { withoutStalling } from "./stalling";
import { type SearchNode, TreeSearch } from "./tree-search";

/** How many options it weighs, how many variations of the best, in how many imagined worlds, and how often where luck has a say. */
const BREADTH = {
  greedy: { options: 20, variations: 8, worlds: 1, tries: 5 },
  search: { options: 96, variations: 48, worlds: 4, tries: 12 },
} as const;

/** The budget of `search` at strength 1, in decisions played. A large position gets fewer, as each takes longer. */
const SEARCH = { steps: 14_000, wordsPerStep: 400, shortlist: 4, withAdvice: 3, withoutAdvice: 200 } as const;

/** What a tried move costs, in units of about a microsecond: by itself, for its advice, and one more for so many words. */
const TRY = { plain: 1.5, advice: 20, words: 400 } as const;

/** The most positions of one turn that are remembered. */
const MEMORY = 200;

export class Thinker {
  private readonly lookahead: Lookahead;
  private readonly beliefs: Beliefs;
  /** Each of this bot's decisions maps to the digests of the positions since its turn began. */
  private readonly visited = new WeakMap<Played, readonly number[]>();
  private readonly runsOfChoices = new WeakMap<Played, number>();

  /** The machine is one to think with, on the same program as the game. */
  constructor(
    machine: Machine,
    private readonly name: Exclude<BotName, "random">,
    private readonly player: number,
    private readonly strength: number,
    seed: number,
  ) {
    this.lookahead = new Lookahead(machine);
    this.beliefs = new Beliefs(machine, player, BREADTH[name].worlds, seed);
  }

  /** All the work that this bot has done so far, in units of about a microsecond. */
  get work(): number {
    const { tries, hasAdvice, machine } = this.lookahead;
    return tries * (TRY.plain + (hasAdvice ? TRY.advice : 0) + machine.wordCount / TRY.words);
  }

  /** Counts a move at once, so that the ones before it can be forgotten. */
  watch(played: Played): void {
    this.choicesInARow(played);
  }

  decide(played: Played, offer: Offer, random: Random): Answer {
    const { name, lookahead, player } = this;
    const earlier = this.visitedBefore(played);
    if ("prompt" in offer && offer.usually !== undefined && (name === "greedy" || lookahead.hasAdvice)) {
      this.visited.set(played, earlier);
      return { value: validAnswer(offer, offer.usually) };
    }
    const samples = this.beliefs.samples(played);
    if (samples.length === 0) return withoutWorlds(offer, random);
    lookahead.limitChoices(this.choicesInARow(played));
    lookahead.begin(itemAt(samples, 0));
    const visited = [...earlier.slice(-MEMORY), lookahead.digest()];
    this.visited.set(played, visited);

    const { options, tries } = BREADTH[name];
    const answers = someAnswers(offer, name === "greedy" ? options : Math.ceil(options * this.strength), random);
    if (answers.length === 1) return itemAt(answers, 0);
    const trial = { player, samples, tries, seed: random.below(2 ** 31) };
    const weigh = (answer: Answer): Prospect => lookahead.weigh(answer, trial);
    const best = this.ranking(visited);
    const sampled = answers.map(weigh);
    const { answer: promising } = itemAt(best(sampled, 1), 0);
    const variations =
      "legal" in offer && "action" in promising ? variationsOf(offer, promising, BREADTH[name].variations, random) : [];
    const isNew = ({ action, values }: Picked): boolean =>
      !answers.some((other) => "action" in other && other.action === action && equal(other.values, values));
    const shortlist = name === "greedy" ? 1 : lookahead.hasAdvice ? SEARCH.shortlist : Number.POSITIVE_INFINITY;
    const weighed = [...sampled, ...variations.filter(isNew).map(weigh)];
    const ranked = best(withoutStalling(lookahead, trial, weighed, itemAt(best(weighed, 1), 0)), shortlist);
    const leader = itemAt(ranked, 0);
    return ranked.length === 1 || leader.worth === WON ? leader.answer : this.searched(ranked, trial);
  }

  /** A way to pick the best few prospects, which passes over those that lead back to a visited position unless all do. */
  private ranking(visited: readonly number[]): (prospects: readonly Prospect[], wanted: number) => Prospect[] {
    const digests = new Map<Prospect, number | null>();
    const leadsOn = (prospect: Prospect): boolean => {
      const digest = digests.get(prospect) ?? this.lookahead.digestAfter(prospect);
      digests.set(prospect, digest);
      return digest === null || !visited.includes(digest);
    };
    return (prospects, wanted) => {
      const ranked = prospects.toSorted((a, b) => b.worth - a.worth);
      const onward: Prospect[] = [];
      for (const prospect of ranked) if (onward.length < wanted && leadsOn(prospect)) onward.push(prospect);
      return onward.length > 0 ? onward : ranked.slice(0, wanted);
    };
  }

  /** How many choices have been answered since the last action, up to and including that move. */
  private choicesInARow(played: Played): number {
    let count = 0;
    for (let move: Played | null = played; move?.answer && "value" in move.answer; move = move.previous) {
      const known = this.runsOfChoices.get(move);
      count += known ?? 1;
      if (known !== undefined) break;
    }
    this.runsOfChoices.set(played, count);
    return count;
  }

  private visitedBefore({ previous }: Played): readonly number[] {
    return (previous && deciderIn(previous.position) === this.player && this.visited.get(previous)) || [];
  }

  private searched(ranked: readonly Prospect[], { samples, seed }: Trial): Answer {
    const { hasAdvice } = this.lookahead;
    const answers = ranked.map(({ answer }) => answer);
    const work = SEARCH.steps * this.strength * this.lookahead.shareOfEffort;
    const steps = work / (1 + itemAt(samples, 0).words.length / SEARCH.wordsPerStep);
    const effort = hasAdvice
      ? { steps: Math.min(steps, 400 * this.strength), horizon: SEARCH.withAdvice }
      : { steps, horizon: SEARCH.withoutAdvice };
    const search = new TreeSearch(this.lookahead, this.player);
    const branches = search.run(answers, samples, effort, seed);
    const [first] = branches;
    // A short look ahead is noisy, so it overrules the advice only where it clearly knows better.
    const merit = (branch: SearchNode): number =>
      hasAdvice && first
        ? branch === first
          ? 0
          : branch.mean - first.mean - 2 * Math.sqrt(branch.variance + first.variance)
        : branch.visits;
    const certainty = (branch: SearchNode): number => search.certaintyOf(branch, this.player);
    const best = branches.reduce((leader, branch) =>
      (certainty(branch) - certainty(leader) || merit(branch) - merit(leader)) > 0 ? branch : leader,
    );
    return itemAt(answers, branches.indexOf(best));
  }
}

/** With no world to try a move in, all that it has to go by is the offer. */
function withoutWorlds(offer: Offer, random: Random): Answer {
  if ("prompt" in offer && offer.usually !== undefined) return { value: validAnswer(offer, offer.usually) };
  return itemAt(someAnswers(offer, 1, random), 0);
}
