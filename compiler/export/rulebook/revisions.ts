/** What house rules and scenarios take out of the game, or give another value. A replaced rule is told in full elsewhere. */
import type { Revision } from "../../../runtime/bundle/bundle";
import { itemAt } from "../../../runtime/problem";
import { spaced } from "../../../runtime/values/words";
import { setTo } from "./components";
import { passage, type RulebookEntry } from "./entry";
import { type Content, el, withCapital } from "./markup";
import { refusalsOf } from "./steps";
import type { Words } from "./words";

export function revisionEntries(words: Words): RulebookEntry[] {
  return words.edition.layers.settled.revisions.flatMap((revision) => {
    const lead = leadOf(words, revision);
    return lead ? { of: revision, content: passage(lead, revision.doc) } : [];
  });
}

function leadOf(words: Words, revision: Revision): Content {
  const { written, bundle } = words.edition;
  const { index } = revision;
  const name = spaced(revision.subject);
  const said = (subject: string, rest: Content): Content => [el("b", withCapital(subject), ":"), " ", rest];
  switch (revision.kind) {
    case "field": {
      const { of, initial } = itemAt(written.fields, index);
      return setTo(
        words,
        `${spaced(itemAt(written.kinds, of).name)}, ${name} at the start`,
        revision.value,
        initial?.value ?? null,
      );
    }
    case "state":
      return setTo(words, `${name} at the start`, revision.value, itemAt(written.states, index).value);
    case "setting":
      return setTo(words, name, revision.value, itemAt(written.settings, index).value);
    case "cell": {
      const column = itemAt(itemAt(written.tables, index).columns, revision.column);
      const cell = `${words.edition.rowName(index, revision.row)}, ${spaced(column.name)}`;
      return setTo(words, cell, revision.value, column.cells[revision.row] ?? null);
    }
    case "die":
      return said(
        name,
        `its faces are ${revision.faces.join(", ")} (usually ${itemAt(written.dice, index).faces.join(", ")}).`,
      );
    case "board":
      return said(name, [
        "its size is ",
        revision.sizes.map((size, axis) => [axis > 0 && " by ", words.value(size)]),
        ".",
      ]);
    case "row":
      return said(
        words.edition.rowName(index, revision.row),
        `left out of the ${spaced(itemAt(written.tables, index).name).toLowerCase()} table.`,
      );
    case "symbol":
      return said("The map", [el("code", revision.subject), " is drawn as ", el("code", revision.symbol), "."]);
    case "requirement":
      return said(name, refusalsOf(words, itemAt(bundle.actions, index)) || "it has no requirements.");
    case "replace": {
      const { section } = itemAt<Pick<Revision, "section">>(written[revision.list], index);
      const isSilent = revision.by.length > 0 || ["looks", "rules", "upkeeps"].includes(revision.list);
      return isSilent ? null : said("Left out", `${name}${section ? `, of “${section}”` : ""}.`);
    }
    default:
      return null;
  }
}
