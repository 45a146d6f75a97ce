/** What stands in the place of a question while no person is being asked. */

import { Eye, Flag, Handshake, Play, RotateCcw, StepForward, Trophy } from "lucide-react";
import type { ReactNode } from "react";
import type { Waiting } from "../../../runtime/index";
import { capitalised } from "../../../runtime/index";
import { Button, Select } from "../../../ui/controls/index";
import { allOf } from "../../../ui/words";
import { botOf } from "../../engine/bots";
import type { Frame } from "../../engine/index";
import { useSaving } from "../keeping/use-saving";
import { BOTS } from "../parts/bots";
import { Token, usePlayerLabel } from "../parts/token";
import { useTable, useTableState } from "../state/context";
import type { Pace } from "../state/state";
import { Heading } from "./heading";

const PACE_OPTIONS: readonly { value: Pace; label: string }[] = [
  { value: "slow", label: "Slow" },
  { value: "steady", label: "Steady" },
  { value: "fast", label: "Fast" },
];

export function BotMoving({ player, frame }: { readonly player: string; readonly frame: Frame }): ReactNode {
  const { session } = useTable();
  const pace = useTableState((state) => state.pace);
  const held = useTableState((state) => state.paused || state.faults.length > 0) || frame.divergence !== null;
  const { setup } = frame;
  const playOn = (): void => {
    session.setPaused(false);
    void session.playBot();
  };
  const paceControl = (
    <Select label="The bots’ pace" value={pace} options={PACE_OPTIONS} onChange={(next) => session.setPace(next)} />
  );
  return (
    <>
      <Heading player={player} tools={paceControl}>
        {held ? "The bot is waiting" : "The bot is playing…"}
      </Heading>
      {held && (
        <div className="ask-body">
          <div className="ask-buttons">
            <Button icon={Play} onClick={playOn}>
              Play on
            </Button>
            <Button
              icon={StepForward}
              onClick={() => {
                session.setPaused(true);
                void session.playBot();
              }}
            >
              One move
            </Button>
            <Select
              label="Which bot plays this seat"
              value={botOf(setup.minds, player)}
              options={BOTS}
              onChange={(bot) => void session.seatBots(setup.bots, { ...setup.minds, [player]: bot })}
            />
          </div>
        </div>
      )}
    </>
  );
}

export function Curtain({ player }: { readonly player: string }): ReactNode {
  const { session } = useTable();
  const label = usePlayerLabel()(player);
  return (
    <div className="ask-body ask-interlude">
      <h3 role="status">
        <Token player={player} size={20} /> Pass the screen to {label}
      </h3>
      <p className="table-muted">All secrets are covered. The others should look away now.</p>
      <Button variant="primary" icon={Eye} onClick={() => void session.liftCurtain()}>
        Play as {label}
      </Button>
    </div>
  );
}

interface ResultProps {
  readonly result: Extract<Waiting, { kind: "over" }>;
  readonly frame: Frame;
}

export function Result({ result, frame }: ResultProps): ReactNode {
  const { session, write } = useTable();
  const saving = useSaving(frame);
  const labelOf = usePlayerLabel();
  const { winners, lost, ending } = result;
  const Sign = winners.length > 0 ? Trophy : lost ? Flag : Handshake;
  const measures = [
    ...frame.view.players.flatMap(({ label, score }) =>
      typeof score === "number" ? [{ label: `${label}’s score`, value: score }] : [],
    ),
    ...result.measures,
  ];
  return (
    <div className="ask-body ask-interlude ask-result">
      <h3 role="status">
        <Sign size={18} aria-hidden />
        {winners.length > 0 ? `${allOf(winners.map(labelOf))} won` : lost ? "Everyone lost" : "It’s a tie"}
      </h3>
      {ending !== null && <p className="table-muted">{capitalised(ending)}</p>}
      {measures.length > 0 && (
        <dl>
          {measures.map(({ label, value }) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      )}
      <div className="ask-buttons">
        <Button variant="primary" icon={RotateCcw} onClick={() => void session.restart()}>
          Play again
        </Button>
        <Button onClick={() => void session.openSetup()}>Change the setup</Button>
      </div>
      <p className="ask-seed table-muted">
        Seed <code>{frame.seed}</code>
      </p>
      <p className="ask-afterwards">
        {saving && (
          <button type="button" className="table-link" onClick={saving.savePlaytest}>
            Save the playtest…
          </button>
        )}
        {write && frame.view.pieces.length > 0 && (
          <button type="button" className="table-link" onClick={() => session.setWriting("pieces")}>
            Keep these pieces…
          </button>
        )}
      </p>
    </div>
  );
}
