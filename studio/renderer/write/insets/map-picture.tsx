import { memo, type ReactNode } from "react";
import { type Brush, brushOf, isBlank, type Patch, type Picture } from "../../../../compiler/index";

const COLOURS = 7;

/** Plain lines are walls. Every other symbol has one of the players' colours. */
export function colourOf({ brushes }: Picture, brush: Brush | undefined): string {
  if (!brush) return "var(--danger)";
  if (brush.of === "edge" && brush.symbols.some((symbol) => "|-".includes(symbol))) return "var(--text)";
  return `var(--player-${(brushes.indexOf(brush) % COLOURS) + 1})`;
}

/** In cells. An edge is a bar of that thickness. */
export function boxOf(
  { of, x, y }: Pick<Patch, "of" | "x" | "y">,
  thickness: number,
): Record<"x" | "y" | "width" | "height", number> {
  if (of === "cell") return { x: x - 0.95, y: y - 0.95, width: 0.9, height: 0.9 };
  const [width, height] = of === "top" ? [1 + thickness, thickness] : [thickness, 1 + thickness];
  return { x: x - 1 - thickness / 2, y: y - 1 - thickness / 2, width, height };
}

function Marks({ picture }: { readonly picture: Picture }): ReactNode {
  const { width, height, patches } = picture;
  const across = Array.from({ length: height + 1 }, (_, y) => `M0 ${y}h${width}`);
  const down = Array.from({ length: width + 1 }, (_, x) => `M${x} 0v${height}`);
  const marks = patches.toReversed().map((patch) => {
    const brush = brushOf(picture, patch);
    if (!brush && isBlank(patch)) return null;
    const fill = colourOf(picture, brush);
    if (patch.of !== "cell")
      return <rect key={patch.offset} {...boxOf(patch, fill === "var(--text)" ? 0.12 : 0.24)} rx={0.05} fill={fill} />;
    return (
      <g key={patch.offset} fill={fill}>
        <rect {...boxOf(patch, 0)} rx={0.12} fillOpacity={0.2} />
        <text x={patch.x - 0.5} y={patch.y - 0.28}>
          {patch.symbol}
        </text>
      </g>
    );
  });
  return (
    <>
      <path className="map-grid" d={[...across, ...down].join("")} />
      {marks}
    </>
  );
}

export const MapMarks: (props: { readonly picture: Picture }) => ReactNode = memo(Marks);
