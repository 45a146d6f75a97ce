import "./rulebook.css";
import { BookOpen, Hourglass } from "lucide-react";
import { createElement, type MouseEvent, memo, type ReactNode, useEffect, useState } from "react";
import { useStore } from "zustand";
import type { Markup } from "../../../compiler/index";
import type { Fault, GameChoice } from "../../../table/engine/index";
import { Empty, Radios } from "../../../ui/controls/index";
import type { StyledRulebook } from "../../worker/documents";
import { Faults, NoRulesYet, OldRulesNote } from "../choice/faults";
import { ChoicePicker } from "../choice/picker";
import { useChoice } from "../choice/use-offer";
import { SaveButtons, WordingSwitch } from "../exports/dialog";
import type { Session } from "../shell/session";

const TYPING_PAUSE = 200;
const READINGS = [
  { value: "rulebook", label: "The whole rulebook" },
  { value: "handout", label: "A handout of the house rules" },
] as const;

interface Shown {
  readonly book: StyledRulebook | null;
  readonly faults: readonly Fault[];
  readonly busy: boolean;
}

/** While the view is out of sight it keeps its page, and does no work. */
export default function RulebookView({
  session,
  visible,
}: {
  readonly session: Session;
  readonly visible: boolean;
}): ReactNode {
  const { exporter } = session;
  const { reading } = useStore(exporter.store);
  const offered = useChoice(session);
  const settled = offered?.settled ?? null;
  const { book, faults, busy } = useRulebook(session, visible ? settled : null);
  const [saveFaults, setSaveFaults] = useState<readonly Fault[]>([]);
  if (!offered) return <NoRulesYet session={session} />;

  return (
    <div className="sided">
      <div className="sided-side">
        <div className="choice-form">
          <h2>Show</h2>
          <Radios
            label="Show"
            value={reading}
            options={READINGS}
            onChange={(next) => exporter.store.setState({ reading: next })}
          />
          <ChoicePicker session={session} offer={offered.offer} />
          {reading === "rulebook" && <WordingSwitch session={session} />}
          <div className="reader-save">
            <SaveButtons
              session={session}
              name={reading}
              choice={faults.length > 0 ? null : settled}
              onDone={setSaveFaults}
            />
          </div>
        </div>
        <nav className="reader-contents" aria-label="Chapters">
          {book?.contents.map(({ id, number, title, isHouseRule }) => (
            <button key={id} type="button" data-house={isHouseRule} onClick={() => turnTo(id)}>
              <span>{number}</span> {title}
            </button>
          ))}
        </nav>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <section className="sided-main reader" aria-label="Pages" aria-busy={busy} tabIndex={0}>
        <OldRulesNote session={session} />
        <Faults session={session} faults={faults.length > 0 ? faults : saveFaults} />
        {!book && faults.length === 0 && <Empty icon={Hourglass} title="Writing the rulebook…" />}
        {book?.contents.length === 0 ? (
          <Empty icon={BookOpen} title="Nothing to hand out yet">
            Switch on a house rule or change a setting, and it appears here.
          </Empty>
        ) : (
          book && <Pages book={book} />
        )}
      </section>
    </div>
  );
}

/** The rulebook for a choice. With no `choice`, it keeps the last one. */
function useRulebook({ exporter, checker }: Session, choice: GameChoice | null): Shown {
  const rules = useStore(checker.store, ({ good }) => good);
  const { wording, reading } = useStore(exporter.store);
  const [shown, setShown] = useState<Omit<Shown, "busy"> & { readonly of: readonly unknown[] }>({
    book: null,
    faults: [],
    of: [],
  });
  const isCurrent = [rules, choice, wording, reading].every((part, index) => part === shown.of[index]);
  useEffect(() => {
    if (!rules || !choice || isCurrent) return undefined;
    let wanted = true;
    const timer = setTimeout(async () => {
      const made = await exporter.rulebook({ rules, choice, wording }, reading);
      const of = [rules, choice, wording, reading];
      if (made && wanted)
        setShown(made.ok ? { book: made.value, faults: [], of } : { book: null, faults: made.faults, of });
    }, TYPING_PAUSE);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [exporter, rules, choice, wording, reading, isCurrent]);
  return { ...shown, busy: !isCurrent };
}

function turnTo(id: string): void {
  const place = document.querySelector<HTMLElement>(`.reader [id="${id}"]`);
  place?.setAttribute("tabindex", "-1");
  place?.focus({ preventScroll: true });
  place?.scrollIntoView();
}

/** The page's address must stay as it is: the desktop app answers no other. */
function followLink(event: MouseEvent<HTMLAnchorElement>): void {
  event.preventDefault();
  turnTo(event.currentTarget.hash.slice(1));
}

function elementOf(markup: Markup): ReactNode {
  if (typeof markup === "string") return markup;
  const { class: className, colspan: colSpan, ...others } = markup.attributes;
  const props = { className, colSpan, ...others, ...(markup.tag === "a" && { onClick: followLink }) };
  return createElement(markup.tag, props, ...markup.children.map(elementOf));
}

const Pages = memo(function Pages({ book }: { readonly book: StyledRulebook }): ReactNode {
  return (
    <>
      <style>{book.style}</style>
      {createElement("article", { className: "rulebook" }, ...book.body.map(elementOf))}
    </>
  );
});
