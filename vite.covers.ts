/** For the build: draws a shipped game's opening position, as Home shows it. */
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { compile } from "./compiler/compile";
import { Playtest } from "./runtime/index";
import { coverScene, type SvgElement, svgOf, viewBoxOf } from "./scene/index";

export function coverOf(rulesets: string, game: string): SvgElement {
  const { bundle } = compile(`@${game}/${game}.rules`, (path) => {
    const file = join(rulesets, path.slice(1));
    return existsSync(file) ? readFileSync(file, "utf8") : undefined;
  });
  if (!bundle) throw new Error(`The shipped game ${game} has errors.`);
  const set: { icons: Record<string, { body: string }> } = createRequire(import.meta.url)(
    "@iconify-json/game-icons/icons.json",
  );
  const { box, shapes } = coverScene(Playtest.start(bundle, {}, 1).view(null));
  const outline = (name: string): string | undefined => set.icons[name]?.body.split('"')[3];
  const children = svgOf(shapes, { isPaper: false, outline, picture: () => undefined });
  return { tag: "svg", attributes: { viewBox: viewBoxOf(box) }, children };
}
