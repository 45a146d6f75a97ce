import { createContext, type ReactNode, use } from "react";

/** Each seat has a shape as well as a colour. They are drawn around the origin, 20 across. */
const SHAPES = [
  "M-6-9H6a3 3 0 0 1 3 3V6a3 3 0 0 1-3 3H-6a3 3 0 0 1-3-3V-6a3 3 0 0 1 3-3Z",
  "M-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0Z",
  "M0-11.5 11.5 0 0 11.5-11.5 0Z",
  "M-9-9H9V2Q9 8 0 11-9 8-9 2Z",
  "M-5.5-9.5h11L11 0 5.5 9.5h-11L-11 0Z",
  "M0-11 10-3V9H-10V-3Z",
  "M-6-9H6L11 9H-11Z",
  "M-5-10H5v5h5V5H5v5H-5V5h-5V-5h5Z",
] as const;
const UNOWNED = "M-4-9.5h8L9.5-4v8L4 9.5h-8L-9.5 4v-8Z";

export interface Seat {
  readonly name: string;
  readonly label: string;
}

/** The players, in order of their seats. */
export const SeatsContext = createContext<readonly Seat[]>([]);

function useSeat(player: string | null): number {
  return use(SeatsContext).findIndex(({ name }) => name === player);
}

export function usePlayerLabel(): (player: string) => string {
  const seats = use(SeatsContext);
  return (player) => seats.find(({ name }) => name === player)?.label ?? player;
}

interface TokenShapeProps {
  readonly player: string | null;
  readonly text?: string;
}

/** For use inside a drawing. */
export function TokenShape({ player, text }: TokenShapeProps): ReactNode {
  const seat = useSeat(player);
  const shape = seat < 0 ? UNOWNED : SHAPES[(seat + Math.floor(seat / SHAPES.length)) % SHAPES.length];
  return (
    <g className="token-shape">
      <path d={shape} fill={seat < 0 ? "var(--text-faint)" : `var(--player-${(seat % SHAPES.length) + 1})`} />
      {text && <text fontSize={[12, 9, 7][[...text].length - 1] ?? 5.5}>{text}</text>}
    </g>
  );
}

export function Token({ size = 14, ...shape }: TokenShapeProps & { readonly size?: number }): ReactNode {
  return (
    <svg className="token" width={size} height={size} viewBox="-12 -12 24 24" aria-hidden>
      <TokenShape {...shape} />
    </svg>
  );
}

export function PlayerName({ player }: { readonly player: string }): ReactNode {
  return (
    <span className="player-name">
      <Token player={player} />
      {usePlayerLabel()(player)}
    </span>
  );
}
