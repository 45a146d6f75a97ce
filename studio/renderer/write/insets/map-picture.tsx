import { memo, type ReactNode } from "react";
import { type Brush, brushOf, isBlank, type Patch, type Picture } from "../../../../compiler/index";
import type { EdgeStyle } from "../../../../runtime/index";
import { colourOf } from "../../../../table/ui/parts/colours";
import { IconShape, useOutline } from "../../../../table/ui/parts/icons";
import { brushKey } from "../../../worker/brush-key";
import type { MapLooks, SymbolLook } from "../../../worker/map-looks";

const COLOURS = 7;
const EDGES: Readonly<Record<EdgeStyle, { readonly colour: string; readonly thickness: number }>> = {
  wall: { colour: "var(--text)", thickness: 0.12 },
  low: { colour: "var(--text-faint)", thickness: 0.07 },
  door: { colour: "var(--map-door)", thickness: 0.24 },
  doorway: { colour: "var(--map-door)", thickness: 0.07 },
};

export interface Drawn {
  readonly picture: Picture;
  readonly looks: MapLooks;
}

type Place = Pick<Patch, "of" | "x" | "y">;

/** In cells. An edge is a bar of that thickness. */
export function boxOf({ of, x, y }: Place, thickness: number): Record<"x" | "y" | "width" | "height", number> {
  if (of === "cell") return { x: x - 0.95, y: y - 0.95, width: 0.9, height: 0.9 };
  const [width, height] = of === "top" ? [1 + thickness, thickness] : [thickness, 1 + thickness];
  return { x: x - 1 - thickness / 2, y: y - 1 - thickness / 2, width, height };
}

interface MarkProps extends Drawn {
  readonly place: Place;
  readonly symbol: string;
  /** Undefined for a symbol that no legend has. */
  readonly brush: Brush | undefined;
}

/** A symbol as the table draws it. One with no look has one of the players' colours, or is a wall if it is a plain line. */
export function Mark({ picture, looks, place, symbol, brush }: MarkProps): ReactNode {
  const look: SymbolLook = (brush && looks.get(brushKey(brush))) ?? {};
  const hasIcon = useOutline(look.icon) !== undefined;
  const plain = brush ? `var(--player-${(picture.brushes.indexOf(brush) % COLOURS) + 1})` : "var(--danger)";
  if (place.of !== "cell") {
    const style = look.style ?? (brush?.symbols.some((each) => "|-".includes(each)) ? "wall" : null);
    const { colour, thickness } = style ? EDGES[style] : { colour: plain, thickness: 0.24 };
    return <rect {...boxOf(place, thickness)} rx={0.05} fill={colourOf(look) ?? colour} />;
  }
  const [x, y] = [place.x - 0.5, place.y - 0.5];
  if (look.isHole) return <rect className="map-hole" x={x - 0.5} y={y - 0.5} width={1} height={1} />;
  const { piece } = look;
  const owners = piece && piece.seat >= 0 ? `var(--player-${(piece.seat % 8) + 1})` : undefined;
  const tint = colourOf(piece ?? look) ?? owners;
  return (
    <g fill={tint ? `color-mix(in srgb, ${tint} ${piece ? 65 : 25}%, var(--text))` : plain}>
      <rect {...boxOf(place, 0)} rx={piece ? 0.3 : 0.12} fill={tint} fillOpacity={tint && !piece ? 0.5 : 0.2} />
      {hasIcon ? (
        <IconShape className="map-icon" name={look.icon} size={0.76} x={x} y={y} />
      ) : (
        <text x={x} y={y + 0.22}>
          {symbol}
        </text>
      )}
    </g>
  );
}

export const MapMarks: (props: Drawn) => ReactNode = memo(function MapMarks({ picture, looks }: Drawn): ReactNode {
  const { width, height, patches } = picture;
  const across = Array.from({ length: height + 1 }, (_, y) => `M0 ${y}h${width}`);
  const down = Array.from({ length: width + 1 }, (_, x) => `M${x} 0v${height}`);
  return (
    <>
      <path className="map-grid" d={[...across, ...down].join("")} />
      {patches.toReversed().map((patch) => {
        const brush = brushOf(picture, patch);
        if (!brush && isBlank(patch)) return null;
        return (
          <Mark key={patch.offset} picture={picture} looks={looks} place={patch} symbol={patch.symbol} brush={brush} />
        );
      })}
    </>
  );
});
