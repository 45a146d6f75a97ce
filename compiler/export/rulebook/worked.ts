/**
 * Turns the ruleset's examples into worked ones: a picture, and what happened.
 *
 * Invariant: each is played on the edition's house rules and settings, and is left out unless it still passes.
 * Guarded by rulebook.test.ts.
 */

import type { Declared, Example } from "../../../runtime/bundle/bundle";
import { visitStatements } from "../../../runtime/bundle/walk";
import { link } from "../../../runtime/emit/link";
import { markOf } from "../../../runtime/emit/marks";
import { ExampleRunner } from "../../../runtime/examples/runner";
import { groupsOfKind } from "../../../runtime/link/selection";
import { Autoplay } from "../../../runtime/machine/autoplay";
import { Machine } from "../../../runtime/machine/machine";
import { Random } from "../../../runtime/machine/random";
import { itemAt, RulesError } from "../../../runtime/problem";
import type { List } from "../../../runtime/values/value";
import { Sight } from "../../../runtime/views/sight";
import type { LogLine } from "../../../runtime/views/view";
import { viewOf } from "../../../runtime/views/views";
import { groupedBy } from "../../../scene/index";
import type { Edition } from "./edition";
import { type MapContents, sceneFigures } from "./maps";
import { type Content, el, paragraphs } from "./markup";

const MOST_IN_A_CHAPTER = 2;
const LINES = { least: 2, most: 14 };
const MOST_PIECES = 12;
/** Tags such as "SC-12", by which a designer traces an example to a source. */
const TAGS = /^(?:\p{Lu}+-\p{Lu}?\d+\w?[,:]?\s+)+/u;
const SMALL_WORDS = new Set(
  "that this with from each when which than then them they their there have only into what where".split(" "),
);
const STORY: readonly LogLine["kind"][] = ["action", "say", "roll", "choice", "outcome"];

interface Played {
  readonly example: Example;
  readonly scene: MapContents | null;
  readonly lines: readonly LogLine[];
  readonly ran: readonly Declared[];
}

/** Keeps the position before the first action, and forgets how the example staged it. */
class Onlooker extends ExampleRunner {
  scene: MapContents | null = null;

  constructor(private readonly watched: Machine) {
    super(watched);
  }

  override play(site: number, values: List): void {
    if (!this.scene) {
      const { watched } = this;
      watched.numbers.giveOut();
      this.scene = viewOf(new Sight(watched, { referee: true }), []);
      watched.tracer.take();
      watched.driver.marks?.ran.fill(0);
    }
    super.play(site, values);
  }
}

/** The worked examples, keyed by the chapter whose rules each shows best. */
export function workedExamples(edition: Edition): Map<string, Content> {
  const played = playAll(edition);
  const uses = groupedBy(
    played.flatMap(({ ran }) => ran),
    (declared) => declared,
  );
  const placed = played
    .filter(({ lines }) => lines.length >= LINES.least && lines.length <= LINES.most)
    .filter((each) => !isWonElsewhere(edition, each))
    .flatMap((each) => placeOf(edition, each, (declared) => uses.get(declared)?.length ?? 1))
    .toSorted((a, b) => Number(b.example.doc !== null) - Number(a.example.doc !== null) || b.fit - a.fit);
  const byHome = groupedBy(placed, ({ home }) => home);
  return new Map(
    [...byHome].map(([home, some]) => [home, some.slice(0, MOST_IN_A_CHAPTER).map((played) => shown(edition, played))]),
  );
}

/** Each scenario is won in its own way, so another's ending would mislead. */
function isWonElsewhere({ bundle, layers }: Edition, { example, lines }: Played): boolean {
  return (
    (example.scenario ?? bundle.defaultScenario) !== layers.scenario && lines.some(({ kind }) => kind === "outcome")
  );
}

/**
 * Finds the chapters that an example fits. The rules that count most are those that few examples run, and that its
 * title speaks of.
 */
function placeOf(
  edition: Edition,
  played: Played,
  usesOf: (declared: Declared) => number,
): (Played & { home: string; fit: number })[] {
  const { example, ran } = played;
  const subject = stemsOf(example.title);
  const fits = new Map<string, number>();
  for (const declared of ran) {
    const home = edition.layers.isOn(declared.group) ? edition.homeOf(declared) : "";
    const about = stemsOf([declared.section, declared.doc, "name" in declared ? declared.name : ""].join(" "));
    const shared = [...subject].filter((stem) => about.has(stem)).length;
    fits.set(home, (fits.get(home) ?? 0) + (shared ** 2 + 0.1) / Math.sqrt(usesOf(declared)));
  }
  const [[best, fit] = ["section ", 0]] = [...fits].sort((a, b) => b[1] - a[1]);
  const house = example.houses.at(-1);
  const home = house !== undefined ? `house-${house}` : example.section ? edition.homeOf(example) : best;
  return home === "" ? [] : [{ ...played, home, fit }];
}

function stemsOf(text: string): Set<string> {
  const words = text.toLowerCase().match(/\p{L}{4,}/gu) ?? [];
  return new Set(words.filter((word) => !SMALL_WORDS.has(word)).map((word) => word.slice(0, 4)));
}

/** What an example does by hand between two actions leaves no line in the log, so its story would have a gap. */
function tellsWholeStory({ body }: Example): boolean {
  let [playing, acts, whole] = [false, false, true];
  visitStatements(body, (statement) => {
    const { kind } = statement;
    if (kind === "expectChance" || (playing && (kind === "assign" || kind === "do"))) whole = false;
    playing ||= kind === "play";
    acts ||= statement.kind === "play" && statement.play.action !== "pass";
  });
  return acts && whole;
}

function playAll(edition: Edition): Played[] {
  const { written: bundle, layers, houses } = edition;
  const fitting = [...bundle.examples.entries()].filter(
    ([, example]) =>
      example.own === null && example.houses.every((house) => layers.isOn(house)) && tellsWholeStory(example),
  );
  const without = groupsOfKind(bundle, "house").filter((house) => !layers.isOn(house));
  return [...groupedBy(fitting, ([, { scenario }]) => scenario)].flatMap(([scenario, some]) =>
    unlessFaulty(() => {
      const entries = { game: true, looks: true, settings: true, examples: some.map(([index]) => index) };
      const variant = { pauses: true, traced: true, marked: true };
      const program = link(bundle, { scenario, houses, without }, variant, entries);
      const autoplay = new Autoplay(program, () => new Random());
      const machine = new Machine(program, autoplay);
      return some.flatMap(([index]) => unlessFaulty(() => [play(edition, machine, autoplay, index)]));
    }),
  );
}

function unlessFaulty(work: () => Played[]): Played[] {
  try {
    return work();
  } catch (error) {
    if (error instanceof RulesError) return [];
    throw error;
  }
}

function play({ bundle, reach }: Edition, machine: Machine, { taken, marks }: Autoplay, index: number): Played {
  const runner = new Onlooker(machine);
  taken.fill(0);
  runner.run(index);
  const ran = (list: "rules" | "changes" | "endings", place: number): boolean =>
    marks.ran[markOf(bundle, list, place)] === 1;
  return {
    example: itemAt(bundle.examples, index),
    scene: runner.scene,
    lines: runner.log.map(({ line }) => line).filter(({ kind }) => STORY.includes(kind)),
    ran: [
      ...bundle.actions.filter(({ passes }, place) => !passes && itemAt(taken, place) > 0),
      ...bundle.rules.filter((_, place) => ran("rules", place) && reach.rules.has(place)),
      ...bundle.changes.filter((_, place) => ran("changes", place)),
      ...bundle.endings.filter((_, place) => ran("endings", place)),
    ],
  };
}

function shown({ bundle }: Edition, { example, scene, lines }: Played): Content {
  const standing = new Set(scene?.pieces.flatMap(({ cell }) => cell ?? []));
  const boards = scene?.boards.filter(({ cells }) => cells.some(({ id }) => standing.has(id))) ?? [];
  const [only] = boards.length === 1 ? boards : [];
  const plain = lines.map((line) => ({
    ...line,
    text: only ? line.text.replaceAll(`${only.label} (`, "(") : line.text,
  }));
  return el(
    "div.example",
    el("p", el("span.label", "Example"), " ", el("i", example.title.replace(TAGS, ""))),
    paragraphs(example.doc),
    el(
      "div.story",
      scene && standing.size <= MOST_PIECES && sceneFigures({ ...scene, boards }, true),
      storyOf(bundle, plain),
    ),
  );
}

/** An item for each action. Its heading is left out where the ruleset's own sentence opens it. */
function storyOf({ actions: declared }: Edition["bundle"], lines: readonly LogLine[]): Content {
  const isPass = ({ at }: LogLine): boolean => declared.some((action) => action.passes && action.at === at);
  const actions: LogLine[][] = [];
  for (const line of lines) {
    if (line.kind === "action" || actions.length === 0) actions.push([line]);
    else actions.at(-1)?.push(line);
  }
  const told = actions.map((some) => {
    const [first, ...rest] = some;
    const isTold = first?.kind === "action" && !isPass(first) && rest.some(({ kind }) => kind === "say");
    return (isTold ? rest : some).map(({ text }) => (/[.!?]$/.test(text) ? text : `${text}.`)).join(" ");
  });
  return el(
    "ol",
    told.map((text) => el("li", text)),
  );
}
