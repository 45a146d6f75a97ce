/** The line above each rule: the way to change it, and the changes that touch it, in the order in which they run. */
import type { Spot } from "../../../worker/findings";
import type { Changeable } from "../../../worker/language";
import { follower } from "../../project/offsets";
import type { Session } from "../../shell/session";
import { offerChanges } from "../change-rule";
import { housesIn } from "../houses";
import { writingOf } from "../writing";
import { LANGUAGE } from "./language";
import { type Models, rangeOf } from "./models";
import { Emitter, editor, type IDisposable, languages } from "./monaco";

const MOST_SHOWN = 3;

export function registerLenses(session: Session, models: Models): IDisposable[] {
  const { project, checker } = session;
  const { facts, panel } = writingOf(session);
  const changed = new Emitter<languages.CodeLensProvider>();

  function commandsFor(
    model: editor.ITextModel,
    { kind, changes }: Changeable,
    offset: () => number,
  ): languages.Command[] {
    const shown = changes.slice(0, changes.length > MOST_SHOWN + 1 ? MOST_SHOWN : undefined);
    const links = shown.map(({ label, at }, index) => ({
      id: "rules.showChange",
      title: changes.length > 1 ? `${index + 1}. ${label}` : label,
      arguments: [at],
    }));
    const rest = changes.slice(shown.length);
    const more = {
      id: "editor.action.showReferences",
      title: `${rest.length} more`,
      tooltip: rest.map(({ label }) => label).join(", then "),
      arguments: [model.uri, model.getPositionAt(offset()), rest.flatMap(({ at }) => models.locate(at))],
    };
    return [
      { id: "rules.changeAt", title: `Change this ${kind}`, arguments: [offset] },
      ...links,
      ...(rest.length > 0 ? [more] : []),
    ];
  }

  const provider: languages.CodeLensProvider = {
    onDidChange: changed.event,
    provideCodeLenses(model) {
      const known = facts.getState().facts;
      if (known?.path !== models.pathOf(model)) return { lenses: [] };
      const follow = follower(known.text, model.getValue());
      // Rows have theirs in row-links.ts.
      const lenses = known.changeables
        .filter(({ kind }) => kind !== "row")
        .flatMap((each) => {
          const range = rangeOf(model, follow(each.at.start), follow(each.at.start));
          const offset = (): number => follower(known.text, model.getValue())(each.at.start);
          return commandsFor(model, each, offset).map((command) => ({ range, command }));
        });
      const effects = housesIn(known.outline, known.text).map(({ name, nameAt }) => ({
        range: rangeOf(model, follow(nameAt.start), follow(nameAt.start)),
        command:
          panel.getState().effectOf === name
            ? { id: "rules.showEffect", title: "Hide its effect", arguments: [null] }
            : { id: "rules.showEffect", title: "Show its effect", arguments: [name] },
      }));
      return { lenses: [...lenses, ...effects] };
    },
  };
  return [
    { dispose: facts.subscribe(() => changed.fire(provider)) },
    { dispose: panel.subscribe((now, before) => now.effectOf !== before.effectOf && changed.fire(provider)) },
    editor.registerCommand("rules.showEffect", (_, effectOf: string | null) => panel.setState({ effectOf })),
    languages.registerCodeLensProvider(LANGUAGE, provider),
    editor.registerCommand("rules.changeAt", (_, offset: () => number) => offerChanges(session, offset())),
    editor.registerCommand("rules.showChange", (_, at: Spot) =>
      project.show(at, checker.store.getState().texts ?? undefined),
    ),
  ];
}
