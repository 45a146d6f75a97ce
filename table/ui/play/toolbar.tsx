import { Gavel, Pause, Play, Redo2, RotateCcw, SlidersHorizontal, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import type { LogLine, View } from "../../../runtime/index";
import { capitalised, counted } from "../../../runtime/index";
import { IconButton, Tooltip } from "../../../ui/controls/index";
import { allOf } from "../../../ui/words";
import type { Frame } from "../../engine/index";
import { useTable, useTableState } from "../state/context";
import { Menu } from "./menu";

const HEADINGS: ReadonlySet<LogLine["kind"]> = new Set(["phase", "turn", "action"]);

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

/** A phase's heading in the log also says which one it is, as "Round: 3" does. */
function phasesOf({ phases, log }: View): string[] {
  const open: string[] = [];
  for (let [place, depth] = [log.length - 1, Number.POSITIVE_INFINITY]; place >= 0 && depth > 0; place--) {
    const line = log[place];
    if (!line || line.depth >= depth || !HEADINGS.has(line.kind)) continue;
    depth = line.depth;
    if (line.kind === "phase") open.unshift(line.text);
  }
  return phases.map((phase, level) => capitalised(open[level] ?? phase));
}
