import "./log.css";
import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown, ChevronsDownUp, ChevronsUpDown, ListTree } from "lucide-react";
import { type ReactNode, useLayoutEffect, useMemo, useRef, useState } from "react";
import type { Figure, LogLine } from "../../../runtime/index";
import { Button, IconButton } from "../../../ui/controls/index";
import { useTableState } from "../state/context";
import { entriesOf, figureAt, lineOf } from "./entries";
import { LineView } from "./line";
import { firstMoveShown, linesFrom } from "./recent";
import { finishedPhases, rowsOf } from "./rows";
import { Story } from "./why";

const ROW_HEIGHT = 24;
const DEEPEST = 5;

/** The number whose story is open. Meanwhile the log stands still. */
interface Asked {
  readonly figure: Figure;
  readonly eyes: string;
  /** How many moves stood when it was opened. */
  readonly moves: number | undefined;
}

interface LogProps {
  readonly lines: readonly LogLine[];
  /** The moves that came out differently in a replay. */
  readonly marked: readonly number[] | undefined;
  /** The controls at the head of the log. */
  readonly children: ReactNode;
}

export function Log({ lines: allLines, marked, children }: LogProps): ReactNode {
  const [allOpen, setAllOpen] = useState(false);
  const [flipped, setFlipped] = useState<ReadonlySet<number>>(new Set());
  const [folded, setFolded] = useState<ReadonlySet<number>>(new Set());
  const [following, setFollowing] = useState(true);
  // A story is for the eyes that asked for it, and a replay tells another.
  const eyes = useTableState(({ frame, gamesOpened }) =>
    JSON.stringify([frame?.viewer, gamesOpened, frame?.divergence]),
  );
  const [asked, setAsked] = useState<Asked | null>(null);
  const [firstMove, setFirstMove] = useState(0);
  const [showsAll, setShowsAll] = useState(false);
  const wantedMove = showsAll || marked ? 0 : firstMoveShown(allLines, firstMove);
  // Lines are not taken from under someone who is reading them.
  if (wantedMove < firstMove || (wantedMove > firstMove && following && !asked)) {
    setFirstMove(wantedMove);
    setFlipped(new Set());
    setFolded(new Set());
  }
  const lines = useMemo(() => linesFrom(allLines, firstMove), [allLines, firstMove]);
  const askedLine = useMemo(
    () => (asked?.eyes === eyes ? lineOf(lines, asked.figure) : undefined),
    [lines, asked, eyes],
  );
  const entries = useMemo(() => entriesOf(lines), [lines]);
  const rows = useMemo(
    () => rowsOf(lines, entries, (line) => allOpen !== flipped.has(line), folded),
    [lines, entries, allOpen, flipped, folded],
  );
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
    if (following && askedLine === undefined && scroller.current)
      scroller.current.scrollTop = scroller.current.scrollHeight;
  });

  const onScroll = ({ scrollTop, scrollHeight, clientHeight }: HTMLElement): void => {
    if (scrollHeight - scrollTop - clientHeight < ROW_HEIGHT / 2) setFollowing(true);
    else if (scrollTop < lastTop.current && handled.current) setFollowing(false);
    lastTop.current = scrollTop;
  };
  const close = (): void => setAsked(null);
  const ask = (line: number, index: number): void => {
    if (line === askedLine && index === asked?.figure.index) return close();
    setAsked({ figure: figureAt(lines, line, index), eyes, moves: lines.at(-1)?.move });
  };
  if (asked && askedLine === undefined) close();

  return (
    <section className="log" aria-label="Log">
      <header>
        <h3 className="table-heading">Log</h3>
        {children}
        {lines.some(({ kind }) => kind === "phase") && (
          <IconButton
            icon={folded.size > 0 ? ChevronsUpDown : ChevronsDownUp}
            label={folded.size > 0 ? "Unfold every phase" : "Fold the phases that are over"}
            onClick={() => setFolded(folded.size > 0 ? new Set() : finishedPhases(lines))}
          />
        )}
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
        {firstMove > 0 && (
          <button type="button" className="table-link log-earlier" onClick={() => setShowsAll(true)}>
            Show what came before move {firstMove}
          </button>
        )}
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
                <LineView
                  line={line}
                  row={row}
                  asked={row.line === askedLine ? asked?.figure.index : undefined}
                  onFlip={() => setFlipped(toggled(flipped, row.line))}
                  onFold={(phase) => setFolded(toggled(folded, phase))}
                  onAsk={(figure) => ask(row.line, figure)}
                  onClose={close}
                >
                  {asked && row.line === askedLine && (
                    <Story key={asked.figure.index} line={line} figure={asked.figure} />
                  )}
                </LineView>
              </li>
            );
          })}
        </ol>
      </div>
      {(!following || (asked && asked.moves !== lines.at(-1)?.move)) && (
        <Button
          className="log-latest"
          icon={ArrowDown}
          onClick={() => {
            setAsked(null);
            setFollowing(true);
            setShowsAll(false);
          }}
        >
          Latest
        </Button>
      )}
    </section>
  );
}

function toggled(set: ReadonlySet<number>, member: number): Set<number> {
  const next = new Set(set);
  if (!next.delete(member)) next.add(member);
  return next;
}
