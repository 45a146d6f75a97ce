import type { ReactNode } from "react";
import { capitalised } from "../../../runtime/index";
import { Prose } from "../../../ui/controls/index";

/** What pointing at an option shows: why it is refused, and its rule text. */
export function tipFor(doc: string | null, refusal: string | null | undefined): ReactNode {
  return (
    (doc || refusal) && (
      <>
        {refusal && <strong className="ask-tip">{capitalised(refusal)}</strong>}
        {doc && <Prose text={doc} />}
      </>
    )
  );
}
