/** A playtest as a page to read. It tells what the person at the screen may know, and every text in it stays text. */

import { capitalised, counted, noteText } from "../../../runtime/index";
import { allOf } from "../../../ui/words";
import type { Frame } from "../../engine/index";
import { isDetail, withNotes } from "../log/entries";

const STYLE = `body{max-width:46em;margin:2em auto;padding:0 1em;font:15px/1.5 system-ui,sans-serif}
p{margin:.15em 0;white-space:pre-line}dt{float:left;width:12em;color:#565c66}dd{margin-left:12em}
.phase,.action,.outcome{font-weight:600}.phase{margin-top:1em}.turn,.roll,.choice{color:#565c66}
.remark{padding:.2em .6em;border-left:3px solid #b07800;background:#fcf3dd}`;

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);
}

export function reportOf({ view, scenario, houses, moves, notes, setup, seed }: Frame): string {
  const { waiting } = view;
  const over = waiting.kind === "over" ? waiting : null;
  const result =
    over && (over.winners.length > 0 ? `${allOf(over.winners)} won` : over.lost ? "Everyone lost" : "A tie");
  const facts = [
    ["Scenario", scenario ?? ""],
    ["House rules", allOf(houses) || "none"],
    ["Settings", allOf(Object.entries(setup.settings).map(([name, text]) => `${name} = ${text}`))],
    ["Bots", allOf(setup.bots)],
    ["Seed", String(seed ?? "")],
    ["Result", `${result ?? "Unfinished"}${over?.ending ? ` (${over.ending})` : ""}, after ${counted(moves, "move")}`],
    ...(over?.measures ?? []).map(({ label, value }) => [label, String(value)]),
  ];
  const title = escaped(`${view.title}: a playtest`);
  const story = withNotes(view.log, notes, moves).filter((line) => !isDetail(line));
  return [
    `<!doctype html><html lang="en"><meta charset="utf-8"><title>${title}</title><style>${STYLE}</style><h1>${title}</h1><dl>`,
    ...facts.flatMap(([label = "", text]) => (text ? `<dt>${escaped(label)}<dd>${escaped(text)}` : [])),
    "</dl>",
    ...(notes.length > 0 ? ["<h2>Notes</h2>"] : []),
    ...notes.map((note) => `<p><b>Move ${note.move}.</b> ${escaped(noteText(note))}`),
    "<h2>The game</h2>",
    ...story.map(
      ({ kind, depth, text }) => `<p class="${kind}" style="margin-left:${depth}em">${escaped(capitalised(text))}`,
    ),
    "",
  ].join("\n");
}
