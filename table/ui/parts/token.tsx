import { createContext, memo, type ReactNode, use } from "react";
import type { LookView, PieceView } from "../../../runtime/index";
import { cssOf, initials, playerColour, type Seats, type Token as TokenProps, tokenShape } from "../../../scene/index";
import { Drawn } from "./drawn";

export const SeatsContext = createContext<Seats>([]);

export function usePlayerLabel(): (player: string) => string {
  const seats = use(SeatsContext);
  return (player) => seats.find(({ name }) => name === player)?.label ?? player;
}

export function usePlayerColour(player: string | null): string {
  return cssOf(playerColour(use(SeatsContext), player));
}

export const Token = memo(function Token({ size = 14, ...token }: TokenProps & { readonly size?: number }): ReactNode {
  return (
    <svg className="token" width={size} height={size} viewBox="-12 -12 24 24" aria-hidden>
      <Drawn shapes={tokenShape(use(SeatsContext), token)} />
    </svg>
  );
});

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
