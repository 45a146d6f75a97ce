/**
 * Shapes as SVG elements, for a screen or for paper.
 *
 * Invariant: tags and attribute names are ours, and a picture is only ever an `image`, in which a browser runs no
 * script and fetches nothing. Guarded by tests/e2e/faces.test.ts.
 */
import { digestOf } from "../runtime/index";
import type { Box } from "./board/plan";
import { type Colour, cssOf } from "./colours";
import { type GroupShape, type Shape, tidy } from "./shapes";

export interface SvgElement {
  readonly tag: string;
  readonly attributes: Readonly<Record<string, string | number>>;
  readonly children: readonly (SvgElement | string)[];
}

export interface Medium {
  /** Paper has the light colours alone. */
  readonly isPaper: boolean;
  /** An icon's path, on a square of `ICON_SIDE`. */
  outline(icon: string): string | undefined;
  /** A picture, as a `data:` address. */
  picture(art: string): string | undefined;
}

export const ICON_SIDE = 512;

export function viewBoxOf({ x, y, width, height }: Box): string {
  return [x - width / 2, y - height / 2, width, height].map(tidy).join(" ");
}

export function svgOf(shapes: readonly Shape[], medium: Medium): SvgElement[] {
  return shapes.flatMap((shape) => elementsOf(shape, medium));
}

function elementsOf(shape: Shape, medium: Medium): SvgElement[] {
  const paint = (colour: Colour | undefined): string | undefined =>
    colour && (medium.isPaper ? colour[0] : cssOf(colour));
  const common = { class: shape.role, opacity: shape.opacity };
  switch (shape.kind) {
    case "path": {
      const stroke = shape.stroke && {
        stroke: paint(shape.stroke),
        "stroke-width": shape.width ?? 1,
        "stroke-dasharray": shape.dash?.join(" "),
        "stroke-linecap": shape.cap ?? "round",
        "stroke-linejoin": "round",
      };
      const fill = { fill: paint(shape.fill) ?? "none", "fill-opacity": shape.fillOpacity };
      return shape.d === "" ? [] : [element("path", { ...common, d: shape.d, ...fill, ...stroke })];
    }
    case "text": {
      const halo = shape.halo && {
        stroke: paint(shape.halo),
        "stroke-width": shape.size / 4,
        "stroke-linejoin": "round",
        "paint-order": "stroke",
      };
      const attributes = {
        x: shape.x,
        y: shape.y,
        fill: paint(shape.fill),
        "font-size": shape.size,
        "font-weight": shape.isLight ? 400 : 650,
        "text-anchor": shape.anchor ?? "middle",
        "dominant-baseline": "central",
        textLength: shape.length,
      };
      return [element("text", { ...common, ...attributes, ...halo }, [shape.text])];
    }
    case "icon": {
      const { x, y, size, otherwise } = shape;
      const d = medium.outline(shape.name);
      if (d === undefined) return otherwise ? elementsOf(otherwise, medium) : [];
      const transform = `translate(${tidy(x - size / 2)} ${tidy(y - size / 2)}) scale(${size / ICON_SIDE})`;
      return [element("path", { ...common, class: "icon-shape", d, transform, fill: paint(shape.fill) })];
    }
    case "image": {
      const { x, y, width, height } = shape.box;
      const address = medium.picture(shape.art);
      const place = { x: x - width / 2, y: y - height / 2, width, height };
      const preserveAspectRatio = shape.whole ? "xMidYMid meet" : "xMidYMid slice";
      // An SVG with no size of its own would otherwise fit itself into the box.
      const href = address?.startsWith("data:image/svg")
        ? `${address}#svgView(preserveAspectRatio(${encodeURI(preserveAspectRatio)}))`
        : address;
      return href === undefined ? [] : [element("image", { ...common, href, ...place, preserveAspectRatio })];
    }
    case "group":
      return [element("g", { ...common, transform: transformOf(shape) }, clipped(shape, svgOf(shape.shapes, medium)))];
  }
}

function transformOf({ at, turn, scale }: GroupShape): string | undefined {
  const steps = [at && `translate(${tidy(at.x)} ${tidy(at.y)})`, turn && `rotate(${turn})`, scale && `scale(${scale})`];
  return steps.filter(Boolean).join(" ") || undefined;
}

/** Equal paths share an id, so it doesn't matter which of them a page finds first. */
function clipped({ clip }: GroupShape, children: SvgElement[]): SvgElement[] {
  if (clip === undefined || children.length === 0) return children;
  const id = `clip-${digestOf(clip)}`;
  return [
    element("clipPath", { id }, [element("path", { d: clip })]),
    element("g", { "clip-path": `url(#${id})` }, children),
  ];
}

function element(
  tag: string,
  given: Readonly<Record<string, string | number | undefined>>,
  children: SvgElement["children"] = [],
): SvgElement {
  const attributes: Record<string, string | number> = {};
  for (const [name, value] of Object.entries(given))
    if (value !== undefined) attributes[name] = typeof value === "number" ? tidy(value) : value;
  return { tag, attributes, children };
}
