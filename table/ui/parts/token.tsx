import { createContext, type ReactNode, use } from "react";
import type { LookView, PieceView } from "../../../runtime/index";
import { initials } from "../../../ui/words";
import type { SeatOffer } from "../../engine/index";
import { colourOf, tinted } from "./colours";
import { IconShape, useOutline } from "./icons";

/** Each seat has a shape as well as a colour. They are drawn around the origin, 20 across. */
const SHAPES = [
  "M-6-9.5H6a3.5 3.5 0 0 1 3.5 3.5V6a3.5 3.5 0 0 1-3.5 3.5H-6a3.5 3.5 0 0 1-3.5-3.5V-6a3.5 3.5 0 0 1 3.5-3.5Z",
  "M-10.3 0a10.3 10.3 0 1 0 20.6 0a10.3 10.3 0 1 0-20.6 0Z",
  "M-9.5-9.5H9.5V2Q9.5 8.5 0 11.5-9.5 8.5-9.5 2Z",
  "M0-12.5 12.5 0 0 12.5-12.5 0Z",
  "M-5.5-9.5h11L11 0 5.5 9.5h-11L-11 0Z",
  "M0-12 10-4V9H-10V-4Z",
  "M-7-9H7L11 9H-11Z",
  "M-6-10H6v4h4V6H6v4H-6V6h-4V-6h4Z",
] as const;
const UNOWNED = "M-4-9.5h8L9.5-4v8L4 9.5h-8L-9.5 4v-8Z";

/** The players, in order of their seats. */
export const SeatsContext = createContext<readonly SeatOffer[]>([]);

function useSeat(player: string | null): number {
  return use(SeatsContext).findIndex(({ name }) => name === player);
}

export function usePlayerLabel(): (player: string) => string {
  const seats = use(SeatsContext);
  return (player) => seats.find(({ name }) => name === player)?.label ?? player;
}

export function usePlayerColour(player: string | null): string {
  const seat = useSeat(player);
  const look = use(SeatsContext)[seat]?.look ?? {};
  return colourOf(look) ?? (seat < 0 ? "var(--text-faint)" : `var(--player-${(seat % SHAPES.length) + 1})`);
}

interface TokenShapeProps {
  readonly player: string | null;
  /** Shown where there is no icon. */
  readonly text?: string;
  /** A piece's. Without one, a token that has a text takes its player's icon. */
  readonly look?: LookView;
}

/** For use inside a drawing. A piece with a colour of its own keeps its owner's as a rim. */
export function TokenShape({ player, text, look }: TokenShapeProps): ReactNode {
  const seat = useSeat(player);
  const shape = seat < 0 ? UNOWNED : SHAPES[(seat + Math.floor(seat / SHAPES.length)) % SHAPES.length];
  const [owners, own] = [usePlayerColour(player), colourOf(look ?? {})];
  const icon = (look ?? (text ? use(SeatsContext)[seat]?.look : undefined))?.icon;
  const drawn = useOutline(icon) !== undefined;
  return (
    <g className="token-shape" style={tinted(own ?? owners)}>
      <path
        className="token-body"
        d={shape}
        style={own && seat >= 0 ? { stroke: owners, strokeWidth: 2.2 } : undefined}
      />
      <IconShape name={icon} size={14.5} />
      {text && !drawn && <text fontSize={[12, 9, 7][[...text].length - 1] ?? 5.5}>{text}</text>}
    </g>
  );
}

/** Pieces that share an icon are told apart by the number that ends their names. */
export function PieceShape({ piece, numbered }: { readonly piece: PieceView; readonly numbered: boolean }): ReactNode {
  const number = useOutline(piece.look.icon) && numbered ? /\s(\d{1,2})$/.exec(piece.label)?.[1] : undefined;
  return (
    <>
      <TokenShape player={piece.owner} text={initials(piece.label)} look={piece.look} />
      {number && (
        <g className="token-number" transform="translate(8.4 5.8)">
          <circle r={3.9} />
          <text fontSize={number.length > 1 ? 4.8 : 6}>{number}</text>
        </g>
      )}
    </>
  );
}

export function Token({ size = 14, ...shape }: TokenShapeProps & { readonly size?: number }): ReactNode {
  return (
    <svg className="token" width={size} height={size} viewBox="-12 -12 24 24" aria-hidden>
      <TokenShape {...shape} />
    </svg>
  );
}

export function PieceToken({ piece, size }: { readonly piece: PieceView; readonly size: number }): ReactNode {
  return <Token player={piece.owner} text={initials(piece.label)} look={piece.look} size={size} />;
}

export function PlayerName({ player }: { readonly player: string }): ReactNode {
  return (
    <span className="player-name">
      <Token player={player} />
      {usePlayerLabel()(player)}
    </span>
  );
}

export function Badges({ look }: { readonly look: LookView }): ReactNode {
  return [...new Set(look.badges)].map((badge) => (
    <span key={badge} className="badge">
      {badge}
    </span>
  ));
}
