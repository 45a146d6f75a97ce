import "./log.css";
import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown, ChevronDown, ChevronRight, FileCode, ListTree } from "lucide-react";
import { type ReactNode, useLayoutEffect, useMemo, useRef, useState } from "react";
import type { LogLine } from "../../../../runtime/index";
import { Button, IconButton } from "../../controls/index";
import { Dice } from "../parts/dice";
import { Token } from "../parts/token";
import { capitalised } from "../parts/words";
import { useTable } from "../state/context";
import { entriesOf, type Row, rowsOf } from "./entries";

const ROW_HEIGHT = 24;
const DEEPEST = 5;

interface LogProps {
  readonly lines: readonly LogLine[];
  /** The moves that came out differently in a replay. */
  readonly marked: readonly number[] | undefined;
  /** Controls for its head. */
  readonly children: ReactNode;
}

export function Log({ lines, marked, children }: LogProps): ReactNode {
  const [allOpen, setAllOpen] = useState(false);
  const [flipped, setFlipped] = useState<ReadonlySet<number>>(new Set());
  const [following, setFollowing] = useState(true);
  const entries = useMemo(() => entriesOf(lines), [lines]);
  const rows = useMemo(() => rowsOf(entries, (line) => allOpen !== flipped.has(line)), [entries, allOpen, flipped]);
  const scroller = useRef<HTMLDivElement>(null);
  const lastTop = useRef(0);
  // The place also moves up when the lines are laid out anew, which is nobody's wish to look back.
  const handled = useRef(false);
  const handle = (): void => {
    handled.current = true;
  };
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 12,
    paddingEnd: 8,
  });

  useLayoutEffect(() => {
    if (following && scroller.current) scroller.current.scrollTop = scroller.current.scrollHeight;
  });

  const onScroll = ({ scrollTop, scrollHeight, clientHeight }: HTMLElement): void => {
    if (scrollHeight - scrollTop - clientHeight < ROW_HEIGHT / 2) setFollowing(true);
    else if (scrollTop < lastTop.current && handled.current) setFollowing(false);
    lastTop.current = scrollTop;
  };
  const flip = (line: number): void => {
    const next = new Set(flipped);
    if (!next.delete(line)) next.add(line);
    setFlipped(next);
  };

  return (
    <section className="log" aria-label="Log">
      <header>
        <h3 className="table-heading">Log</h3>
        {children}
        <IconButton
          icon={ListTree}
          label="Show how every line came about"
          aria-pressed={allOpen}
          onClick={() => {
            setAllOpen(!allOpen);
            setFlipped(new Set());
          }}
        />
      </header>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: these only notice that it is scrolled by hand. */}
      <div
        ref={scroller}
        className="log-scroll"
        onScroll={(event) => onScroll(event.currentTarget)}
        onScrollEnd={() => {
          handled.current = false;
        }}
        onWheel={handle}
        onPointerDown={handle}
        onKeyDown={handle}
      >
        {rows.length === 0 && <p className="log-empty">What happens in the game is told here.</p>}
        <ol style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ index, start }) => {
            const row = rows[index];
            const line = row && lines[row.line];
            if (!row || !line) return null;
            const depth = Math.min(DEEPEST, (lines[row.under ?? row.line] ?? line).depth);
            return (
              <li
                key={index}
                ref={list.measureElement}
                data-index={index}
                data-kind={line.kind}
                data-marked={marked?.includes(line.move ?? -1) || undefined}
                data-detail={row.under !== null || undefined}
                style={{ transform: `translateY(${start}px)`, paddingLeft: 4 + depth * 10 }}
              >
                <Line line={line} row={row} onFlip={() => flip(row.line)} />
              </li>
            );
          })}
        </ol>
      </div>
      {!following && (
        <Button className="log-latest" icon={ArrowDown} onClick={() => setFollowing(true)}>
          Latest
        </Button>
      )}
    </section>
  );
}

interface LineProps {
  readonly line: LogLine;
  readonly row: Row;
  readonly onFlip: () => void;
}

function Line({ line, row, onFlip }: LineProps): ReactNode {
  const { session, showSource } = useTable();
  const showRule = async (): Promise<void> => {
    const rule = await session.query((api) => api.ruleBehind(line));
    if (rule) showSource?.(rule.path, rule.start, rule.end, rule.text);
  };
  const hasSource = showSource !== undefined && line.kind !== "remark";
  const Chevron = row.open ? ChevronDown : ChevronRight;
  const content = (
    <span className="log-text">
      {line.kind === "action" && line.player !== undefined && <Token player={line.player} size={12} />}
      {line.kind === "action" ? <ActionHeading line={line} /> : row.under === null ? capitalised(line.text) : line.text}
      {line.dice && line.dice.length > 0 && <Dice dice={line.dice} size={20} />}
    </span>
  );
  return (
    <>
      {row.details > 0 ? (
        <button type="button" className="log-line" aria-expanded={row.open} onClick={onFlip}>
          <Chevron size={12} aria-hidden />
          {content}
        </button>
      ) : hasSource && row.under !== null ? (
        <button type="button" className="log-line" title="Show the rule" onClick={() => void showRule()}>
          {content}
        </button>
      ) : (
        <span className="log-line">{content}</span>
      )}
      {hasSource && row.under === null && (
        <button
          type="button"
          className="log-source"
          title="Show the rule"
          aria-label={`Show the rule for “${line.text}”`}
          onClick={() => void showRule()}
        >
          <FileCode size={13} aria-hidden />
        </button>
      )}
    </>
  );
}

/** The token says whose it is, and what was picked for it matters less than the sentences that follow. */
function ActionHeading({ line: { text, player } }: { readonly line: LogLine }): ReactNode {
  const whose = text.startsWith(`${player}: `) ? `${player}: ` : "";
  const [, action = "", picks = ""] = /^(.*?)(?: \((\w.*: .*)\))?$/s.exec(text.slice(whose.length)) ?? [];
  return (
    <>
      <span className="visually-hidden">{whose}</span>
      {capitalised(action)} <span className="log-picks">{picks}</span>
    </>
  );
}
