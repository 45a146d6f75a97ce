/** The story of one number in the log, which opens step by step. */
import "./why.css";
import { ChevronDown, ChevronRight, EyeOff } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Figure, LogLine, Why } from "../../../runtime/index";
import { Dice } from "../parts/dice";
import { useTable } from "../state/context";
import { useSource } from "./use-source";

/** Steps deeper than this stand in line, or they would have no room. */
const DEEPEST_INDENT = 6;

interface StoryProps {
  readonly line: LogLine;
  readonly figure: Figure;
}

export function Story({ line, figure }: StoryProps): ReactNode {
  const { session } = useTable();
  const [why, setWhy] = useState<Why | null>();
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    void session.query((api) => api.why(figure, [])).then(setWhy);
  }, [session, figure]);
  useEffect(() => {
    if (!why) return undefined;
    // By then the list has measured the row anew, and has room to scroll.
    const frame = requestAnimationFrame(() => bringIntoView(box.current?.closest("li")));
    return () => cancelAnimationFrame(frame);
  }, [why]);

  const [start, end] = line.figures?.[figure.index] ?? [];
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for a form.
    <div
      ref={box}
      className="why"
      role="group"
      aria-label={`Why ${line.text.slice(start, end)}?`}
      aria-busy={why === undefined}
    >
      {why ? (
        <ul>
          <Step why={why} line={line} figure={figure} path={[]} indents={0} />
        </ul>
      ) : (
        <p className="why-working">{why === null ? "This can't be worked out now." : "Working it out…"}</p>
      )}
    </div>
  );
}

/**
 * Scrolls only as far as the sentence stays in sight, and only if the answer was just asked for, not scrolled back to.
 */
function bringIntoView(row: HTMLElement | null | undefined): void {
  const scroller = row?.closest(".log-scroll");
  if (!scroller || !row?.contains(document.activeElement)) return;
  const [{ top, bottom }, pane] = [row.getBoundingClientRect(), scroller.getBoundingClientRect()];
  scroller.scrollTop += Math.max(0, Math.min(bottom - pane.bottom, top - pane.top));
}

function Step({
  why,
  line,
  figure,
  path,
  indents,
}: StoryProps & { readonly why: Why; readonly path: readonly number[]; readonly indents: number }): ReactNode {
  const { session } = useTable();
  const showSource = useSource();
  const [parts, setParts] = useState(why.parts);
  const [isOpen, setOpen] = useState(why.parts !== null);
  const flip = async (): Promise<void> => {
    setOpen(!isOpen);
    if (parts === null) setParts((await session.query((api) => api.why(figure, path)))?.parts ?? []);
  };
  // A value that is only handed on from rule to rule reads as one list.
  const isIndented = indents < DEEPEST_INDENT && (path.length === 0 || parts?.length !== 1 || why.working !== null);
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  const content = (
    <>
      {why.value && <b className="why-value">{why.value}</b>}{" "}
      {why.dice.length > 0 && <Dice dice={why.dice} size={18} />}{" "}
      {why.isCode ? <code>{why.label}</code> : <span className="why-label">{why.label}</span>}{" "}
      {why.by !== null && !`${why.label} ${why.working}`.includes(why.by) && <span className="why-by">{why.by}</span>}{" "}
      {why.working && <span className="why-working">{why.working}</span>}
      {why.isSecret && (
        <span className="why-working">
          <EyeOff size={11} aria-hidden /> It rests on a secret, or on another player's answer.
        </span>
      )}
    </>
  );
  return (
    <li data-changed={why.by !== null || undefined}>
      <div className="why-step">
        {parts?.length !== 0 && (
          <button
            type="button"
            className="why-opener"
            aria-label={`How ${why.label} came about`}
            aria-expanded={isOpen}
            onClick={() => void flip()}
          >
            <Chevron size={12} aria-hidden />
          </button>
        )}
        {showSource && why.at.file >= 0 ? (
          <button
            type="button"
            className="why-text"
            title="Show the rule"
            onClick={() => showSource({ ...line, at: why.at })}
          >
            {content}
          </button>
        ) : (
          <span className="why-text">{content}</span>
        )}
      </div>
      {isOpen && parts && parts.length > 0 && (
        <ul data-indented={isIndented || undefined}>
          {parts.map((part, index) => (
            <Step
              key={String(index)}
              why={part}
              line={line}
              figure={figure}
              path={[...path, index]}
              indents={indents + Number(isIndented)}
            />
          ))}
        </ul>
      )}
    </li>
  );
}
