import "./asking.css";
import "./odds.css";
import { type ReactNode, useEffect, useRef } from "react";
import { capitalised } from "../../../runtime/index";
import type { Frame } from "../../engine/index";
import { useTable, useTableState } from "../state/context";
import { asksBot } from "../state/lights";
import { Acting } from "./acting";
import { ChooseOne, ChooseSome, Share, TypeAnswer } from "./choices";
import { BotMoving, Curtain, Result } from "./interludes";
import { Odds } from "./odds";
import { OwnDice } from "./own-dice";

export type Device = "pointer" | "keyboard";

/** Whatever the game waits for now. */
export function Asking({ frame, device }: { readonly frame: Frame; readonly device: Device }): ReactNode {
  const { session } = useTable();
  const refusal = useTableState((state) => state.refusal);
  const drafts = useTableState((state) => state.drafts);
  const hasPrevious = useTableState((state) => state.previous !== null);
  const panel = useRef<HTMLElement>(null);

  // A pressed button often leaves the page. The focus then stays with the question, but is never taken from elsewhere.
  useEffect(() => {
    const { activeElement, body } = document;
    if (activeElement !== body && activeElement !== panel.current) return;
    const first = panel.current?.querySelector<HTMLElement>(
      ".ask-body :is(input, button):not([aria-disabled=true], :disabled)",
    );
    // On a touch screen, a field that has the focus brings up a keyboard.
    const isTyped =
      first instanceof HTMLInputElement && first.form !== null && !matchMedia("(pointer: coarse)").matches;
    (((device === "keyboard" || isTyped) && first) || panel.current)?.focus({ preventScroll: true });
    if (isTyped) first.select();
  });

  return (
    <section
      ref={panel}
      className="ask"
      aria-label="Next move"
      tabIndex={-1}
      data-staging={drafts.length > 0 || undefined}
    >
      <Question frame={frame} />
      {refusal !== null && (
        <p className="ask-refusal" role="alert">
          {capitalised(refusal)}
        </p>
      )}
      <Odds view={frame.view} />
      {hasPrevious && (
        <p className="ask-foot">
          <button type="button" className="table-link" onClick={() => void session.bringBackPrevious()}>
            Go back to the last game
          </button>
        </p>
      )}
    </section>
  );
}

function Question({ frame }: { readonly frame: Frame }): ReactNode {
  const { waiting } = frame.view;
  if (waiting.kind === "over") return <Result result={waiting} frame={frame} />;
  if (frame.curtain !== null) return <Curtain player={frame.curtain} />;
  if (waiting.kind === "other" || asksBot(frame)) return <BotMoving player={waiting.player} frame={frame} />;
  switch (waiting.kind) {
    case "action":
      return <Acting waiting={waiting} frame={frame} />;
    case "one":
      return <ChooseOne choice={waiting} />;
    case "dice":
      return <OwnDice key={frame.view.log.length} roll={waiting} />;
    case "text":
      return <TypeAnswer key={frame.moves} choice={waiting} />;
    case "some":
      return <ChooseSome choice={waiting} />;
    case "share":
      return <Share key={`${frame.moves} ${waiting.points} ${waiting.options.length}`} choice={waiting} />;
  }
}
