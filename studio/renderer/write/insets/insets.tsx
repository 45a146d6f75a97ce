/** What stands among the lines of the file in view: each question's odds, each map's picture, and a house rule's effect. */
import "./insets.css";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import type { OutlineItem } from "../../../../compiler/index";
import { EffectPanel } from "../../effect/panel";
import { follower } from "../../project/offsets";
import type { Session } from "../../shell/session";
import type { editor } from "../editor/monaco";
import { housesIn } from "../houses";
import { OddsResult } from "../results/odds";
import { writingOf } from "../writing";
import { Inset } from "./inset";
import { MapPainter } from "./map-painter";
import { useMapLooks } from "./use-map-looks";

/** Below a long house rule, its effect would be out of view of the link that shows it. */
const MOST_LINES_ABOVE_EFFECT = 14;

function questionsIn(items: readonly OutlineItem[]): OutlineItem[] {
  return items.flatMap((item) => (item.kind === "odds" ? [item] : questionsIn(item.children)));
}

export function Insets({ session, view }: { readonly session: Session; readonly view: editor.ICodeEditor }): ReactNode {
  const { facts } = useStore(writingOf(session).facts);
  const file = useStore(session.project.store, ({ files, active }) => files.get(active));
  const results = useStore(session.trials.store, (state) => state.results);
  const hasErrors = useStore(session.checker.store, (state) => state.hasErrors);
  const looks = useMapLooks(session, facts && facts.pictures.length > 0 ? facts.path : null);
  const effectOf = useStore(writingOf(session).panel, (state) => state.effectOf);
  const isWriting = useStore(session.project.store, (state) => state.view === "write");
  const model = view.getModel();
  if (!model || !file || facts?.path !== file.path) return null;

  const follow = follower(facts.text, file.text);
  const lineOf = (offset: number): number => model.getPositionAt(follow(offset)).lineNumber;
  const questions = questionsIn(facts.outline);
  const answers = results.filter(({ kind, at }) => kind === "odds" && at.path === file.path);
  return [
    ...questions.map(({ label, at }, index) => {
      const namesakes = questions.slice(0, index).filter((other) => other.label === label).length;
      const result = answers.filter(({ title }) => (title || "odds") === label)[namesakes];
      return (
        result && (
          <Inset key={`${file.id} odds ${String(index)}`} view={view} last={lineOf(at.end)}>
            <section className="inset-odds" aria-label={`Odds: ${label}`} data-outdated={hasErrors || !result.current}>
              <OddsResult session={session} verdict={result.verdict} />
            </section>
          </Inset>
        )
      );
    }),
    ...housesIn(facts.outline, facts.text)
      .filter(({ name }) => name === effectOf)
      .map(({ name, at }) => (
        <Inset
          key={`${file.id} effect`}
          view={view}
          last={lineOf(lineOf(at.end) - lineOf(at.start) > MOST_LINES_ABOVE_EFFECT ? at.start : at.end)}
        >
          <EffectPanel session={session} house={name} visible={isWriting} />
        </Inset>
      )),
    ...facts.pictures.map((picture, index) => {
      const [start, end] = [follow(picture.at.start), follow(picture.at.end)];
      // Strokes keep the text's length, so painting goes on while the picture is being made again.
      const fits = end - start === picture.at.end - picture.at.start;
      return (
        <Inset
          key={`${file.id} map ${String(index)}`}
          view={view}
          first={lineOf(picture.at.start) + 1}
          last={lineOf(picture.at.end)}
        >
          <MapPainter
            picture={picture}
            looks={looks}
            model={file.isPacked ? null : model}
            start={fits ? start : null}
            text={file.text}
          />
        </Inset>
      );
    }),
  ];
}
