import "./board.css";
import "./drawing.css";
import { type PointerEvent, type ReactNode, useState } from "react";
import type { BoardView, View } from "../../../runtime/index";
import { capitalised } from "../../../runtime/index";
import { isTile, tileScene } from "../../../scene/index";
import { Picture } from "../parts/drawn";
import { Peek } from "../sheets/piece-card";
import { useTableState } from "../state/context";
import { busiestBoard } from "./arranging";
import { Board } from "./board";
import { Caption } from "./caption";
import { DiceTray } from "./dice-tray";

/** One board has the room: that where the action is, or the one last asked for. The others stand small beside it. */
export function Boards({ boards, view }: { readonly boards: readonly BoardView[]; readonly view: View }): ReactNode {
  const busiest = useTableState((state) => busiestBoard(view, state.lights));
  const [shown, setShown] = useState({ busiest, name: busiest });
  const [tools, setTools] = useState<HTMLElement | null>(null);
  const [pointerSide, setPointerSide] = useState<"left" | "right" | null>(null);
  if (busiest !== shown.busiest) setShown({ busiest, name: busiest ?? shown.name });
  const main =
    boards.find(({ name }) => name === shown.name) ?? boards.toSorted((a, b) => b.cells.length - a.cells.length)[0];
  const pointed = useTableState((state) => view.pieces.find(({ id }) => id === state.pointed));
  const cell = useTableState(({ pointed: id }) =>
    id === null ? undefined : main?.cells.find((each) => each.id === id),
  );
  if (!main) return null;

  const large = pointed ?? cell;
  const isPicture = large !== undefined && (isTile(large.look) || large.look.art !== undefined);
  const noteSide = ({ clientX, currentTarget }: PointerEvent): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    setPointerSide(clientX < left + width / 2 ? "left" : "right");
  };
  const others = boards.filter((board) => board !== main);
  const enlarge = ({ name }: BoardView): void => setShown({ busiest, name });
  const keyOf = ({ name, width, height }: BoardView): string => `${name} ${width} ${height}`;
  return (
    <figure className="boards">
      <div
        className="boards-stage"
        onPointerDown={noteSide}
        onPointerMove={noteSide}
        onPointerLeave={() => setPointerSide(null)}
      >
        <div className="boards-main">
          <Board key={keyOf(main)} board={main} view={view} tools={tools} />
        </div>
        {others.length > 0 && (
          <div className="boards-others">
            {others.map((board) => (
              <Board key={keyOf(board)} board={board} view={view} onEnlarge={() => enlarge(board)} />
            ))}
          </div>
        )}
        {(pointed || isPicture) && pointerSide && (
          <div className="boards-peek" data-pointer={pointerSide}>
            {isPicture && (
              <Picture
                className="card-face"
                scene={tileScene({ ...large.look, facing: pointed?.facing ?? large.look.facing }, main.shape === "hex")}
              />
            )}
            {pointed && <Peek piece={pointed} />}
          </div>
        )}
      </div>
      <figcaption>
        {others.length > 0 && (
          <div className="boards-tabs">
            {boards.map((board) => (
              <button key={board.name} type="button" aria-pressed={board === main} onClick={() => enlarge(board)}>
                {capitalised(board.label)}
              </button>
            ))}
          </div>
        )}
        <Caption board={main} view={view} />
        <DiceTray log={view.log} />
        <div ref={setTools} className="board-tools" />
      </figcaption>
    </figure>
  );
}
