import "./play.css";
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useState } from "react";
import { deltaOf, type PlayerView } from "../../../runtime/index";
import type { Seats } from "../../../scene/index";
import type { Frame } from "../../engine/index";
import { Asking, type Device } from "../asking/asking";
import { formOf } from "../board/arranging";
import { Boards } from "../board/boards";
import { Notes } from "../keeping/notes";
import { Writing } from "../keeping/writing";
import { withNotes } from "../log/entries";
import { Log } from "../log/log";
import { SeatsContext } from "../parts/token";
import { Corrections } from "../referee/corrections";
import { isOfCards, Sheets } from "../sheets/sheets";
import { useTable, useTableState } from "../state/context";
import { asksBot } from "../state/lights";
import { PACES } from "../state/state";
import { MoveSlider } from "./move-slider";
import { Notices } from "./notices";
import { Toolbar } from "./toolbar";
import { useSingleClicks } from "./use-single-clicks";

/** The log and the sheets take turns in a narrow pane with a board. */
const LOWER_PANES = ["Log", "Sheets"] as const;

export function PlayScreen({ frame }: { readonly frame: Frame }): ReactNode {
  const { session } = useTable();
  const [device, setDevice] = useState<Device>("pointer");
  const [lower, setLower] = useState<(typeof LOWER_PANES)[number]>("Log");
  const correcting = useTableState((state) => state.correcting);
  const { view, notes, moves } = frame;
  const lines = useMemo(() => withNotes(view.log, notes, moves), [view.log, notes, moves]);
  const boards = view.boards.filter(({ cells }) => cells.length > 0);
  const form = formOf(boards);
  const seats = useSeats(view.players);
  const singleClicks = useSingleClicks(frame);
  useBots(frame);

  const onKeyDown = (event: KeyboardEvent): void => {
    // Keys in a dialog or a menu arrive here too, and are not for the game.
    if (!(event.target instanceof Node && event.currentTarget.contains(event.target))) return;
    // Escape is also how a hand on the mouse starts over.
    if (event.key !== "Escape") setDevice("keyboard");
    const typing = event.target instanceof HTMLInputElement && event.target.type !== "range";
    const command = (event.ctrlKey || event.metaKey) && !typing;
    if (event.key === "Escape") session.cancel();
    else if (event.key === "Backspace" && !typing) session.back();
    else if (command && event.key.toLowerCase() === "z") void (event.shiftKey ? session.redo() : session.undo());
    else if (command && event.key === "y") void session.redo();
    else return;
    event.preventDefault();
  };

  return (
    <SeatsContext value={seats}>
      <section
        className="play"
        aria-label={view.title}
        tabIndex={-1}
        data-device={device}
        onKeyDown={onKeyDown}
        onKeyUp={({ key }) => key === "Tab" && setDevice("keyboard")}
        onPointerDown={() => setDevice("pointer")}
      >
        <Toolbar frame={frame} />
        <Notices frame={frame} />
        <Writing frame={frame} />
        <div
          className="play-panes"
          data-board={form}
          data-cards={isOfCards(view) || undefined}
          data-lower={lower}
          {...singleClicks}
        >
          {boards.length > 0 && (
            <div className="play-boards">
              <Boards boards={boards} view={view} />
            </div>
          )}
          <Sheets frame={frame} room={form === "wide" || form === "full" ? 4 : 16} />
          <div className="play-side">
            {correcting ? <Corrections frame={frame} /> : <Asking frame={frame} device={device} />}
            <div className="play-tabs">
              {LOWER_PANES.map((pane) => (
                <button key={pane} type="button" aria-pressed={pane === lower} onClick={() => setLower(pane)}>
                  {pane}
                </button>
              ))}
            </div>
            <Log lines={lines} marked={frame.divergence?.changedMoves}>
              <MoveSlider frame={frame} />
              <Notes frame={frame} />
            </Log>
          </div>
        </div>
      </section>
    </SeatsContext>
  );
}

/** Every token is drawn from these, so they stay the same object while only the players' fields change. */
function useSeats(players: readonly PlayerView[]): Seats {
  const seats: Seats = players.map(({ name, label, look }) => ({ name, label, look }));
  const [kept, keep] = useState(seats);
  if (deltaOf(kept, seats) !== null) keep(seats);
  return kept;
}

/** Bots wait after a fault, and after a replay that went differently: their move would replace the game so far. */
function useBots(frame: Frame): void {
  const { session } = useTable();
  const held = useTableState(
    (state) => state.paused || state.correcting || state.writing !== null || state.faults.length > 0,
  );
  const pace = useTableState((state) => state.pace);
  useEffect(() => {
    if (held || frame.divergence || !asksBot(frame)) return undefined;
    const timer = setTimeout(() => void session.playBot(), PACES[pace]);
    return () => clearTimeout(timer);
  }, [session, frame, held, pace]);
}
