/** The layers of the scene that nothing lights up. Each is drawn again only when what it shows has changed. */
import { memo, type ReactNode, use } from "react";
import type { AreaView, LinkView } from "../../../runtime/index";
import {
  areaShapes,
  edgeShapes,
  groundShapes,
  linkShapes,
  type MarkedCell,
  markShapes,
  type PlacedPiece,
  type Plan,
} from "../../../scene/index";
import { Drawn } from "../parts/drawn";
import { SeatsContext } from "../parts/token";

interface GroundProps {
  readonly plan: Plan;
  readonly marks: readonly MarkedCell[];
}

export const Ground = memo(function Ground({ plan, marks }: GroundProps): ReactNode {
  return <Drawn shapes={groundShapes(plan, marks)} />;
});

export const CellMarks = memo(function CellMarks({
  plan,
  marks,
  pieces,
}: GroundProps & { readonly pieces: readonly PlacedPiece[] }): ReactNode {
  return <Drawn shapes={markShapes(plan, marks, pieces, use(SeatsContext))} />;
});

interface PlacesProps {
  readonly plan: Plan;
  readonly areas: readonly AreaView[];
  readonly links: readonly LinkView[];
}

export const Places = memo(function Places({ plan, areas, links }: PlacesProps): ReactNode {
  return <Drawn shapes={[areaShapes(plan, areas), linkShapes(plan, links)]} />;
});

export const Edges = memo(function Edges({ plan }: { readonly plan: Plan }): ReactNode {
  return <Drawn shapes={edgeShapes(plan)} />;
});
