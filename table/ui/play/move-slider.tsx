import { type ReactNode, useState } from "react";
import type { Frame } from "../../engine/index";
import { useTable } from "../state/context";

/** A slider over the whole game. Moves ahead of it stay until a new one is made. */
export function MoveSlider({ frame }: { readonly frame: Frame }): ReactNode {
  const { session } = useTable();
  const [held, setHeld] = useState<number | null>(null);
  const { length } = frame;
  const place = held ?? frame.moves;
  const seek = async (moves: number): Promise<void> => {
    setHeld(moves);
    await session.seek(moves);
    setHeld((latest) => (latest === moves ? null : latest));
  };
  return (
    <label className="move-slider" data-past={frame.canRedo || undefined}>
      <input
        type="range"
        aria-label="Move"
        min={0}
        max={length}
        value={place}
        disabled={length === 0}
        onChange={(event) => void seek(event.target.valueAsNumber)}
      />
      <span>{place < length ? `${place} of ${length}` : `Move ${place}`}</span>
    </label>
  );
}
