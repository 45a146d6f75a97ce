import type { ReactNode } from "react";
import { PlayerName } from "../parts/token";

interface HeadingProps {
  readonly player: string | null;
  /** The controls at the heading's end. */
  readonly tools?: ReactNode;
  readonly children: ReactNode;
}

export function Heading({ player, tools, children }: HeadingProps): ReactNode {
  return (
    <header className="ask-head">
      <h3 aria-live="polite">
        {player !== null && <PlayerName player={player} />} <span className="table-muted">{children}</span>
      </h3>
      {tools}
    </header>
  );
}
