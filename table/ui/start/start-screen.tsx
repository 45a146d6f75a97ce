import "./start.css";
import { FolderOpen, Play } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { SEED_FORMS, seedFrom } from "../../../runtime/index";
import { Button, Prose } from "../../../ui/controls/index";
import type { Frame, Offer, Setup } from "../../engine/index";
import { useOpening } from "../keeping/use-opening";
import { FaultList, Notice } from "../parts/notice";
import { SeatsContext } from "../parts/token";
import { useTable, useTableState } from "../state/context";
import { Houses, Scenarios, Seats, Settings } from "./choices";
import { obstacleIn } from "./switching";

export function StartScreen(): ReactNode {
  const { session, save } = useTable();
  const open = useOpening();
  const offer = useTableState((state) => state.offer);
  const faults = useTableState((state) => state.faults);
  const hasGame = useTableState((state) => state.frame !== null);
  const hasUnreadableGame = useTableState((state) => state.hasUnreadableGame);
  const isChanged = useTableState(
    ({ frame, offer }) => frame !== null && offer !== null && canApply(offer.setup, frame),
  );
  const [seed, setSeed] = useState(useTableState((state) => String(state.seed ?? "")));
  const seedId = useId();
  const obstacle = isSeed(seed) ? offer && obstacleIn(offer) : `A seed is ${SEED_FORMS}.`;
  const shownFaults = faults.length > 0 ? faults : (offer?.faults ?? []);
  const blocked = !offer || obstacle !== null || offer.faults.length > 0;

  return (
    <form
      className="start"
      aria-label="New game"
      onSubmit={(event) => {
        event.preventDefault();
        if (!blocked) void session.start();
      }}
    >
      {hasUnreadableGame && (
        <Notice tone="warning">
          The game that was kept here is damaged, or comes from a newer Rulewright. A new game will replace it.
        </Notice>
      )}
      <div className="start-scroll">{offer && <Choices offer={offer} />}</div>
      {(shownFaults.length > 0 || obstacle) && (
        <Notice tone="danger">{shownFaults.length > 0 ? <FaultList faults={shownFaults} /> : obstacle}</Notice>
      )}
      <footer className="start-foot">
        <label htmlFor={seedId} title="The same seed and the same moves give the same dice.">
          Seed
        </label>
        <input
          id={seedId}
          className="input"
          inputMode="numeric"
          placeholder="random"
          value={seed}
          aria-invalid={!isSeed(seed)}
          onChange={({ target: { value } }) => {
            setSeed(value);
            session.typeSeed(seedFrom(value));
          }}
        />
        {save && !hasGame && (
          <Button variant="quiet" icon={FolderOpen} aria-label="Open a playtest…" onClick={open}>
            <span>
              Open<span className="start-wide"> a playtest</span>…
            </span>
          </Button>
        )}
        {isChanged && (
          <Button disabled={blocked} onClick={() => void session.applySetup()}>
            Apply to this game
          </Button>
        )}
        {hasGame && <Button onClick={() => session.closeSetup()}>Back to the game</Button>}
        <Button type="submit" variant="primary" icon={Play} disabled={blocked}>
          Start game
        </Button>
      </footer>
    </form>
  );
}

function Choices({ offer }: { readonly offer: Offer }): ReactNode {
  const hasScenarios = offer.scenarios.length > 0;
  return (
    <SeatsContext value={offer.players}>
      <div className="start-page">
        <header>
          <h2>{offer.title}</h2>
          {offer.doc && (
            <p>
              <Prose text={offer.doc} />
            </p>
          )}
        </header>
        <div className="start-column">
          {hasScenarios ? <Scenarios offer={offer} /> : <Seats offer={offer} />}
          {offer.settings.length > 0 && <Settings offer={offer} />}
        </div>
        <div className="start-column">
          {hasScenarios && <Seats offer={offer} />}
          <Houses offer={offer} />
        </div>
      </div>
    </SeatsContext>
  );
}

/** Whether the game in progress could go on with these other house rules or settings. */
function canApply(setup: Setup, { setup: played, deciding }: Frame): boolean {
  const choice = ({ houses, without, settings }: Setup): string => JSON.stringify([houses, without, settings]);
  return deciding !== null && setup.scenario === played.scenario && choice(setup) !== choice(played);
}

function isSeed(text: string): boolean {
  return text.trim() === "" || seedFrom(text) !== null;
}
