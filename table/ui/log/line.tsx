import { ChevronDown, ChevronRight, FileCode, ListTree } from "lucide-react";
import { Fragment, type KeyboardEvent, type ReactNode } from "react";
import type { LogLine } from "../../../runtime/index";
import { capitalised, counted } from "../../../runtime/index";
import { Dice } from "../parts/dice";
import { Token } from "../parts/token";
import type { Row } from "./rows";
import { useSource } from "./use-source";

interface LineViewProps {
  readonly line: LogLine;
  readonly row: Row;
  /** Which of its numbers is open. Its story is the `children`. */
  readonly asked: number | undefined;
  readonly onFlip: () => void;
  readonly onFold: (phase: number) => void;
  readonly onAsk: (figure: number) => void;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

export function LineView({ line, row, asked, onFlip, onFold, onAsk, onClose, children }: LineViewProps): ReactNode {
  const showSource = useSource();
  const { phase } = row;
  const hasSource = showSource !== null && line.kind !== "remark";
  const isOpen = phase ? phase.hides === null : row.open;
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  const onKeyDown = (event: KeyboardEvent<HTMLElement>): void => {
    if (event.key !== "Escape" || asked === undefined) return;
    event.stopPropagation();
    event.currentTarget.closest("li")?.querySelector<HTMLElement>('.log-figure[aria-expanded="true"]')?.focus();
    onClose();
  };
  return (
    <>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it hears the keys of the buttons in it. */}
      <div className="log-row" onKeyDown={onKeyDown}>
        <span className="log-line">
          {phase || row.details > 0 ? (
            <button
              type="button"
              className="log-opener"
              aria-label={line.text}
              aria-expanded={isOpen}
              onClick={phase ? () => onFold(phase.number) : onFlip}
            >
              <Chevron size={12} aria-hidden />
            </button>
          ) : (
            hasSource &&
            row.under !== null && (
              <button
                type="button"
                className="log-opener"
                title="Show the rule"
                aria-label={`Show the rule for “${line.text}”`}
                onClick={() => showSource(line)}
              />
            )
          )}
          <span className="log-text">
            <Sentence line={line} asked={asked} onAsk={onAsk} />
            {line.dice && line.dice.length > 0 && <Dice dice={line.dice} size={20} />}
            {phase?.hides ? <span className="log-count">{counted(phase.hides, "line")}</span> : null}
          </span>
        </span>
        {phase?.hides === null && row.details > 0 && (
          <button
            type="button"
            className="log-source"
            title="Show what it changed"
            aria-label={`Show what “${line.text}” changed`}
            aria-expanded={row.open}
            onClick={onFlip}
          >
            <ListTree size={13} aria-hidden />
          </button>
        )}
        {hasSource && row.under === null && (
          <button
            type="button"
            className="log-source"
            title="Show the rule"
            aria-label={`Show the rule for “${line.text}”`}
            onClick={() => showSource(line)}
          >
            <FileCode size={13} aria-hidden />
          </button>
        )}
      </div>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it hears the keys of the buttons in it. */}
      {children && <div onKeyDown={onKeyDown}>{children}</div>}
    </>
  );
}

/** Each number is a button. An action's player is shown by their token. */
function Sentence({ line, asked, onAsk }: Pick<LineViewProps, "line" | "asked" | "onAsk">): ReactNode {
  const { kind, text, player, figures = [] } = line;
  const whose = kind === "action" && text.startsWith(`${player}: `) ? `${player}: ` : "";
  const words = (upTo: number): string => {
    const plain = text.slice(figures[upTo - 1]?.[1] ?? whose.length, figures[upTo]?.[0]);
    return upTo === 0 ? capitalised(plain) : plain;
  };
  return (
    <>
      {kind === "action" && player && <Token player={player} size={12} />}
      <span>
        {whose && <span className="visually-hidden">{whose}</span>}
        {figures.map(([start, end], index) => (
          <Fragment key={start}>
            {words(index)}
            <button
              type="button"
              className="log-figure"
              title="Why?"
              aria-expanded={index === asked}
              onClick={() => onAsk(index)}
            >
              {text.slice(start, end)}
            </button>
          </Fragment>
        ))}
        {words(figures.length)}
        {whose && "."}
      </span>
    </>
  );
}
