import { createElement, Fragment, memo, type ReactNode } from "react";
import { flattened, type Scene, type Shapes, type SvgElement, svgOf, viewBoxOf } from "../../../scene/index";
import { outlineOf, useIcons } from "./icons";
import { usePictures } from "./pictures";

const reactNames = new Map([["class", "className"]]);

function reactName(attribute: string): string {
  const name = reactNames.get(attribute) ?? attribute.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
  reactNames.set(attribute, name);
  return name;
}

export function nodeOf(element: SvgElement | string): ReactNode {
  if (typeof element === "string") return element;
  const props = Object.entries(element.attributes).map(([name, value]) => [reactName(name), value]);
  return createElement(element.tag, Object.fromEntries(props), ...element.children.map(nodeOf));
}

/** A scene's shapes, inside an `svg`. Icons and pictures appear once they have loaded. */
export const Drawn = memo(function Drawn({ shapes }: { readonly shapes: Shapes }): ReactNode {
  useIcons();
  const picture = usePictures();
  const elements = svgOf(flattened(shapes), { isPaper: false, outline: outlineOf, picture });
  return createElement(Fragment, null, ...elements.map(nodeOf));
});

export function Picture({ scene, className }: { readonly scene: Scene; readonly className: string }): ReactNode {
  return (
    <svg className={className} viewBox={viewBoxOf(scene.box)} aria-hidden>
      <Drawn shapes={scene.shapes} />
    </svg>
  );
}
