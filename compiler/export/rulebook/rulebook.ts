/** Turns a bundle and a choice of scenario and house rules into a document. Settings are compiled into the bundle. */

import { type Bundle, Playtest, type Selection } from "../../../runtime/index";
import { lineage } from "../../../runtime/link/selection";
import { listed, spaced } from "../../../runtime/values/words";
import { groupedBy } from "../../../scene/index";
import { componentEntries } from "./components";
import { overriddenNotes, switchedOff, switchedOffPassages } from "./departures";
import { Edition } from "./edition";
import type { RulebookEntry } from "./entry";
import { sceneFigures } from "./maps";
import { type Content, el, flat, joined, linkTo, type Markup, paragraphs, tagged } from "./markup";
import { playEntries } from "./play";
import { revisionEntries } from "./revisions";
import { HOW_TO_READ, wordingEntries } from "./wording";
import { Words } from "./words";
import { workedExamples } from "./worked";

/** `brief` leaves out the exact wording. A `handout` has only what differs from the game as its players know it. */
export type RulebookForm = "full" | "brief" | "handout";

export interface Rulebook {
  readonly title: string;
  readonly contents: readonly Heading[];
  readonly body: readonly Markup[];
}

interface Heading {
  readonly id: string;
  readonly number: number;
  readonly title: string;
  readonly isHouseRule: boolean;
}

interface Chapter {
  /** The chapter's home, as `Edition.homeOf` gives it. */
  readonly home: string;
  readonly title: string;
  readonly content: Content;
}

const SETTINGS = "Settings";
const SWITCHED_OFF = "Switched off";
const WORDING = "Exact wording";

export function rulebookOf(bundle: Bundle, selection: Selection, form: RulebookForm = "full"): Rulebook {
  const edition = new Edition(bundle, selection);
  const words = new Words(edition, form === "full");
  const entries = [...componentEntries(words), ...playEntries(words), ...revisionEntries(words)];
  const told = byHome(edition, entries);
  const examples = form === "handout" ? new Map<string, Content>() : workedExamples(edition);
  const chapter = (home: string, title: string, opening: Content): Chapter[] => {
    const content = flat([opening, told.get(home) ?? null]);
    return content.length === 0 ? [] : [{ home, title, content: [content, examples.get(home) ?? null] }];
  };

  const houses = edition.houses.flatMap((index) =>
    chapter(`house-${index}`, edition.titleOf(index), houseOpening(edition, index)),
  );
  const settings = edition.layers.groups.flatMap((index) =>
    edition.group(index).kind === "override" ? chapter(`house-${index}`, SETTINGS, null) : [],
  );
  const off = chapter("switched-off", SWITCHED_OFF, switchedOffPassages(edition));
  if (form === "handout") return assemble(edition, form, [...settings, ...off, ...houses]);

  const worded = wordingEntries(words);
  const exact = byHome(edition, worded);
  const sections = [...byHome(edition, [...entries, ...worded]).keys()].flatMap((home) => {
    const title = sectionTitle(home);
    return title === null
      ? []
      : chapter(home, title || "The rules", paragraphs(edition.outline.sectionDocs.get(title) ?? null));
  });
  const chapters = [
    ...chapter("scenario", scenarioTitle(edition), scenarioOpening(edition)),
    ...settings,
    ...off,
    ...sections,
    ...houses,
  ];
  const titleOf = (home: string): string =>
    chapters.find((each) => each.home === home)?.title ?? (sectionTitle(home) || "The rules");
  const wording = [
    el("p", HOW_TO_READ),
    el(
      "div.columns",
      [...exact].map(([home, content]) => [el("h3", titleOf(home)), content]),
    ),
  ];
  const back = form === "full" && exact.size > 0 ? [{ home: "wording", title: WORDING, content: wording }] : [];
  return assemble(edition, form, [...chapters, ...back]);
}

function byHome(edition: Edition, entries: readonly RulebookEntry[]): Map<string, Content> {
  const inOrder = entries.toSorted((a, b) => edition.outline.compare(a.of.at, b.of.at));
  const groups = groupedBy(inOrder, ({ of }) => edition.homeOf(of));
  return new Map([...groups].map(([home, some]) => [home, some.map(({ content }) => content)]));
}

/** Gives null for a home that is no section. */
function sectionTitle(home: string): string | null {
  return home.startsWith("section ") ? home.slice("section ".length) : null;
}

function scenarioTitle(edition: Edition): string {
  return edition.layers.scenario === null ? "The board" : edition.titleOf(edition.layers.scenario);
}

/** The scenario's text, and the table as an onlooker sees it when play begins. */
function scenarioOpening({ written: bundle, selection, layers }: Edition): Content {
  const [figures, again] = [1, 2].map((seed) =>
    flat(sceneFigures(Playtest.start(bundle, selection, seed).view(null), false)),
  );
  const docs = lineage(bundle, layers.scenario).map((index) => bundle.groups[index]?.doc ?? null);
  const varies = JSON.stringify(figures) !== JSON.stringify(again);
  const opening = flat([paragraphs(docs.find((doc) => doc !== null) ?? null), figures?.[0] ?? null]);
  return [
    opening.length > 0 && el("div.opening", opening),
    figures?.slice(1) ?? null,
    varies && el("p.note", "The setup is partly left to chance. This is one way in which it can come out."),
  ];
}

function houseOpening(edition: Edition, index: number): Content {
  const { doc, needs } = edition.group(index);
  const needed = needs.map((each) => `“${edition.titleOf(each)}”`);
  return [
    el("p.badges", el("span.badge.house", "House rule"), needed.length > 0 && ` Needs ${listed(needed)}.`),
    paragraphs(doc),
    overriddenNotes(edition, index),
  ];
}

function playersOf({ bundle, layers }: Edition): string {
  const players = layers.active(bundle.players);
  const names = listed(players.map(({ name }) => spaced(name))) || "None";
  const seats = layers.active(bundle.settings).find((setting) => setting.seats)?.seats;
  return seats ? `${players.length - seats.most + seats.least} to ${players.length} of ${names}` : names;
}

function assemble(edition: Edition, form: RulebookForm, chapters: readonly Chapter[]): Rulebook {
  const { bundle, layers, houses } = edition;
  const title = form === "handout" ? `${bundle.title}: house rules` : bundle.title;
  const contents = chapters.map(({ home, title }, index) => ({
    id: sectionTitle(home) === null ? home : `chapter-${index + 1}`,
    number: index + 1,
    title,
    isHouseRule: houses.some((house) => home === `house-${house}`),
  }));
  const fact = (name: string, value: Content): Content => [el("dt", name), el("dd", value)];
  const off = switchedOff(edition).map((index) => edition.titleOf(index));
  const facts = [
    fact("Players", playersOf(edition)),
    layers.scenario !== null && fact("Scenario", edition.titleOf(layers.scenario)),
    fact(
      "House rules",
      houses.length === 0
        ? "None"
        : joined(
            houses.map((index) => linkTo(`house-${index}`, edition.titleOf(index))),
            ", ",
          ),
    ),
    off.length > 0 && fact(SWITCHED_OFF, linkTo("switched-off", off.join(", "))),
  ];
  const listing = contents.map(({ id, title, isHouseRule }) =>
    el("li", linkTo(id, title), isHouseRule && [" ", el("span.badge.house", "House rule")]),
  );
  const body = [
    el("header", el("h1", title), form !== "handout" && paragraphs(bundle.doc), el("dl", facts)),
    form !== "handout" && tagged("nav", { "aria-label": "Contents" }, el("h2", "Contents"), el("ol", listing)),
    contents.map(({ id, number, title }, index) =>
      tagged("section", { id }, el("h2", el("span.number", `${number}`), " ", title), chapters[index]?.content ?? null),
    ),
  ];
  return { title, contents, body: flat(body) };
}
