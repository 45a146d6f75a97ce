import { memo, type ReactNode } from "react";
import { type Brush, brushOf, isBlank, type Patch, type Picture } from "../../../../compiler/index";
import {
  CELL,
  type Colour,
  colourOf,
  type Ends,
  group,
  INKS,
  icon,
  mixed,
  path,
  rounded,
  type Shapes,
  seatColour,
  squareOf,
  strokesOf,
  TOKEN_SCALE,
  text,
  tokenShape,
} from "../../../../scene/index";
import { Drawn as Shown } from "../../../../table/ui/parts/drawn";
import { brushKey } from "../../../worker/brush-key";
import type { MapLooks, SymbolLook } from "../../../worker/map-looks";

const UNKNOWN: Colour = ["#c0292f", "#ff8a85"];

export interface Drawn {
  readonly picture: Picture;
  readonly looks: MapLooks;
}

type Place = Pick<Patch, "of" | "x" | "y">;

/** The box of a cell or an edge, measured in cells. An edge is a bar of that thickness. */
export function boxOf({ of, x, y }: Place, thickness: number): Record<"x" | "y" | "width" | "height", number> {
  if (of === "cell") return { x: x - 0.95, y: y - 0.95, width: 0.9, height: 0.9 };
  const [width, height] = of === "top" ? [1 + thickness, thickness] : [thickness, 1 + thickness];
  return { x: x - 1 - thickness / 2, y: y - 1 - thickness / 2, width, height };
}

interface MarkProps extends Drawn {
  readonly place: Place;
  readonly symbol: string;
  /** A symbol that no legend has gets no brush. */
  readonly brush: Brush | undefined;
}

/** A symbol as the table draws it. One with no look has one of the players' colours, or is a wall if it is a plain line. */
function shapesOf({ picture, looks, place, symbol, brush }: MarkProps): Shapes {
  const look: SymbolLook = (brush && looks.get(brushKey(brush))) ?? {};
  const plain = brush ? seatColour(picture.brushes.indexOf(brush)) : UNKNOWN;
  const corner = { x: (place.x - 1) * CELL, y: (place.y - 1) * CELL };
  if (place.of !== "cell") {
    const style = look.style ?? (brush?.symbols.some((each) => "|-".includes(each)) ? "wall" : null);
    const ends: Ends = [
      corner,
      place.of === "top" ? { ...corner, x: corner.x + CELL } : { ...corner, y: corner.y + CELL },
    ];
    return strokesOf(style ?? "door", [ends], style ? colourOf(look) : plain);
  }
  const at = { x: corner.x + CELL / 2, y: corner.y + CELL / 2 };
  const square = rounded(squareOf(CELL, at), 0);
  if (look.isHole) return path(square, { fill: INKS.rim, stroke: INKS.rim });
  if (look.piece) {
    const { seat, colour } = look.piece;
    const seats = Array.from({ length: seat + 1 }, (_, each) => ({ name: `${each}`, label: "", look: { colour } }));
    const token = tokenShape(seats, {
      player: `${seat}`,
      text: symbol,
      look: { icon: look.icon, ...(seat < 0 && { colour }) },
    });
    return group({ at, scale: TOKEN_SCALE * 1.15 }, token);
  }
  const own = colourOf(look);
  const fill = own ? mixed(own, INKS.text, 0.25) : plain;
  return [
    path(square, { fill: own ?? plain, opacity: own ? 0.5 : 0.2 }),
    icon(look.icon, { ...at, size: CELL * 0.76, fill, otherwise: text(symbol, { ...at, size: CELL * 0.62, fill }) }),
  ];
}

/** The painter counts in cells. */
function InCells({ shapes }: { readonly shapes: Shapes }): ReactNode {
  return <Shown shapes={group({ scale: 1 / CELL }, shapes)} />;
}

export function Mark(props: MarkProps): ReactNode {
  return <InCells shapes={shapesOf(props)} />;
}

export const MapMarks: (props: Drawn) => ReactNode = memo(function MapMarks({ picture, looks }: Drawn): ReactNode {
  const { width, height, patches } = picture;
  const across = Array.from({ length: height + 1 }, (_, y) => `M0 ${y}h${width}`);
  const down = Array.from({ length: width + 1 }, (_, x) => `M${x} 0v${height}`);
  const marks = patches.toReversed().map((place) => {
    const brush = brushOf(picture, place);
    return (brush || !isBlank(place)) && shapesOf({ picture, looks, place, symbol: place.symbol, brush });
  });
  return (
    <>
      <path className="map-grid" d={[...across, ...down].join("")} />
      <InCells shapes={marks} />
    </>
  );
});
