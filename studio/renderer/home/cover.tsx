import type { ReactNode } from "react";
import type { SvgElement } from "../../../scene/index";
import { nodeOf } from "../../../table/ui/parts/drawn";

/** Each game is set up and drawn when the studio is built, since the home screen can't wait for that. */
const COVERS = import.meta.glob<SvgElement>("../../../rulesets/*/README.md", {
  query: "?cover",
  import: "default",
  eager: true,
});

export function Cover({ name }: { readonly name: string }): ReactNode {
  const cover = COVERS[`../../../rulesets/${name}/README.md`];
  return (
    <div className="game-cover" aria-hidden>
      {cover && nodeOf(cover)}
    </div>
  );
}
