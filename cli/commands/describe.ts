import { describeGame, describeSettings } from "../../runtime/index";
import type { Session } from "../session";
import { firstSentence } from "../terminal";

export function describeCommand(session: Session, file: string): number {
  const { terminal } = session;
  const bundle = session.load(file);
  const { title, doc, players, scenarios, houses, actions } = describeGame(bundle);
  const built = session.selectionIn(file);
  const settings = describeSettings(bundle, built);
  const usual = built.scenario ?? scenarios.find(({ isDefault }) => isDefault)?.name;
  const switchOf = (name: string): string[] =>
    built.houses?.includes(name) ? ["switched on"] : built.without?.includes(name) ? ["switched off"] : [];
  if (session.flags.json) {
    terminal.json({
      title,
      players,
      scenarios: scenarios.map(({ name }) => name),
      houses: houses.map(({ name }) => name),
      actions,
      settings: Object.fromEntries(settings.map(({ name, value }) => [name, value])),
    });
    return 0;
  }

  function section(heading: string, rows: readonly (readonly string[])[]): void {
    if (rows.length === 0) return;
    terminal.heading(heading);
    terminal.table(rows);
  }

  terminal.say(title, "bold");
  if (doc) terminal.say(doc);
  section("Players", inRows(players));
  section(
    "Scenarios",
    scenarios.map((each) => [
      each.name,
      each.title,
      [
        ...(each.name === usual ? ["the default"] : []),
        ...listed("needs", each.needs),
        ...listed("with", each.with),
      ].join("; "),
    ]),
  );
  section(
    "House rules",
    houses.map((each) => [
      each.name,
      each.title,
      [...switchOf(each.name), ...listed("needs", each.needs), ...listed("excludes", each.excludes)].join("; "),
    ]),
  );
  section("Actions", inRows(actions));
  section(
    "Settings",
    settings.map((each) => [each.name, each.source, firstSentence(each.doc)]),
  );
  return 0;
}

function listed(word: string, names: readonly string[]): string[] {
  return names.length > 0 ? [`${word} ${names.join(", ")}`] : [];
}

function inRows(names: readonly string[]): string[][] {
  return Array.from({ length: Math.ceil(names.length / 4) }, (_, row) => names.slice(row * 4, row * 4 + 4));
}
