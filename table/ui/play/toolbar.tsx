import { Gavel, Pause, Play, Redo2, RotateCcw, SlidersHorizontal, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import type { View } from "../../../runtime/index";
import { capitalised, counted } from "../../../runtime/index";
import { IconButton, Tooltip } from "../../../ui/controls/index";
import { allOf } from "../../../ui/words";
import type { Frame } from "../../engine/index";
import { useTable, useTableState } from "../state/context";
import { Menu } from "./menu";

export function Toolbar({ frame }: { readonly frame: Frame }): ReactNode {
  const { session } = useTable();
  const paused = useTableState((state) => state.paused);
  const correcting = useTableState((state) => state.correcting);
  const { view, houses, scenario, setup, seed } = frame;
  const settings = Object.entries(setup.settings).map(([name, text]) => `${name} = ${text}`);
  const about = (
    <>
      {scenario && <div>Scenario: {scenario}</div>}
      <div>{houses.length > 0 ? `House rules: ${allOf(houses)}` : "No house rules"}</div>
      {settings.length > 0 && <div>Settings: {allOf(settings)}</div>}
      <div>Seed: {seed ?? "shown when the game is over"}</div>
    </>
  );

  return (
    <header className="play-bar">
      <Tooltip content={about}>
        <button type="button" className="play-title" onClick={() => void session.openSetup()}>
          <strong>{scenario ?? view.title}</strong>
          {houses.length > 0 && <span className="play-houses">+ {counted(houses.length, "house rule")}</span>}
        </button>
      </Tooltip>
      <span className="play-phases">{phasesOf(view).join(" › ")}</span>
      {frame.refereeing && (
        <IconButton
          icon={Gavel}
          label="Correct the game"
          aria-pressed={correcting}
          onClick={() => session.setCorrecting(!correcting)}
        />
      )}
      {setup.bots.length > 0 && frame.deciding !== null && (
        <IconButton
          icon={paused ? Play : Pause}
          label={paused ? "Let the bots play" : "Pause the bots"}
          onClick={() => session.setPaused(!paused)}
        />
      )}
      <IconButton icon={Undo2} label="Undo" aria-disabled={!frame.canUndo} onClick={() => void session.undo()} />
      <IconButton icon={Redo2} label="Redo" aria-disabled={!frame.canRedo} onClick={() => void session.redo()} />
      <IconButton icon={RotateCcw} label="Restart" onClick={() => void session.restart()} />
      <IconButton icon={SlidersHorizontal} label="Set up a new game" onClick={() => void session.openSetup()} />
      <Menu frame={frame} />
    </header>
  );
}

/** A phase's heading in the log also says which one it is: "Round: 3". */
function phasesOf({ phases, log }: View): string[] {
  return phases.map((phase) => {
    const heading = log.findLast(({ kind, text }) => kind === "phase" && text.split(":")[0] === phase);
    return capitalised(heading?.text ?? phase);
  });
}
