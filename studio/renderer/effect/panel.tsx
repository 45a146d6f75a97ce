import "./effect.css";
import { Scale } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useStore } from "zustand";
import { counted } from "../../../runtime/index";
import type { Offer } from "../../../table/engine/index";
import { Button, Prose } from "../../../ui/controls/index";
import { allOf } from "../../../ui/words";
import type { Effect } from "../../worker/effects";
import { fill, planOf } from "../balance/form";
import { Faults } from "../choice/faults";
import { useOffer } from "../choice/use-offer";
import type { Session } from "../shell/session";
import type { EffectState } from "./effects";
import { InstanceCard } from "./instance";

const FEW = { instances: 2, values: 6, actions: 8 };

interface PanelProps {
  readonly session: Session;
  readonly house: string;
  /** While the panel is out of sight, it does no work. */
  readonly visible: boolean;
}

/** What a house rule does in real positions, without it and with it. */
export function EffectPanel({ session, house, visible }: PanelProps): ReactNode {
  const { effects, checker, chooser } = session;
  const rules = useStore(checker.store, ({ good }) => good);
  const hasErrors = useStore(checker.store, (state) => state.hasErrors);
  const { choice } = useStore(chooser.store);
  const state = useStore(effects.store);
  const [showsAll, setShowsAll] = useState(false);
  const offered = useOffer(checker, choice);
  useEffect(() => {
    if (!visible || !rules) return undefined;
    effects.follow({ rules, choice, house });
    return () => effects.pause();
  }, [effects, rules, choice, house, visible]);

  const { effect, faults, progress }: Omit<EffectState, "house"> =
    state.house === house ? state : { effect: null, faults: [], progress: "outdated" };
  // Each action's largest comes before any action's second.
  const instances = [0, 1].flatMap((rank) => effect?.actions.flatMap((action) => action.instances[rank] ?? []) ?? []);
  const values = effect?.atStart ?? [];
  const hasMore = instances.length > FEW.instances || values.length > FEW.values;
  return (
    <section className="effect" aria-label="Its effect" data-outdated={hasErrors || progress === "outdated"}>
      <header>
        <h3>Its effect</h3>
        <Button
          icon={Scale}
          disabled={!offered?.settled || faults.length > 0}
          onClick={() => offered && askBalance(session, offered.offer, house)}
        >
          Who wins more?
        </Button>
      </header>
      <Faults session={session} faults={faults} />
      {effect?.overridden && <p className="choice-warning">{effect.overridden}</p>}
      <p className="odds-note">
        {effect && <Prose text={summaryOf(effect)} />}{" "}
        <span role="status">{(progress === "outdated" || progress === "searching") && "Bots are playing…"}</span>
        {progress === "paused" && (
          <button type="button" onClick={() => void effects.search()}>
            Look further
          </button>
        )}
      </p>
      {values.length > 0 && (
        <table className="effect-start">
          <caption>At the start of one game</caption>
          <tbody>
            {values.slice(0, showsAll ? undefined : FEW.values).map(({ label, was, now }) => (
              <tr key={label}>
                <th scope="row">{label}</th>
                <td>
                  {was} → <strong>{now}</strong>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {instances.some(({ refused }) => !refused) && (
        <p className="odds-key">
          <span>Without it</span> <span>With it</span>
        </p>
      )}
      {instances.slice(0, showsAll ? undefined : FEW.instances).map((instance) => (
        <InstanceCard key={`${instance.game} ${instance.moveNumber} ${instance.move}`} instance={instance} />
      ))}
      <p className="odds-note">
        {hasMore && (
          <button type="button" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? "Show less" : "Show all"}
          </button>
        )}
      </p>
    </section>
  );
}

function summaryOf({ actions, between, games, obstacle, isDone, atStart }: Effect): string {
  const touched = actions.filter(({ isTouched }) => isTouched).map(({ label }) => label.toLowerCase());
  const named = touched.length > FEW.actions ? [counted(touched.length, "action")] : touched;
  const parts = [...named, ...(between ? ["what happens between actions"] : [])];
  if (parts.length === 0)
    return atStart.length > 0 ? "It changes the setup, and no action." : "It touches no action that is in play here.";
  const total = (key: "compared" | "differing"): number => actions.reduce((sum, action) => sum + action[key], 0);
  const [compared, differing] = [total("compared"), total("differing")];
  const tried = `${counted(compared, "move")} tried in ${counted(games, "game")} of bots`;
  const found =
    differing > 0
      ? `${differing} of ${tried} came out differently. The largest differences are shown.`
      : compared > 0
        ? `None of ${tried} came out differently.`
        : isDone
          ? "No position could be compared."
          : "";
  return [`It touches ${allOf(parts)}.`, found, differing === 0 ? (obstacle ?? "") : ""].join(" ");
}

function askBalance({ balance, checker, project }: Session, offer: Offer, house: string): void {
  const rules = checker.store.getState().good;
  balance.change({ comparing: "houses", tested: [house] });
  const { form } = balance.store.getState();
  const plan = planOf(form, fill(form, offer, []), offer);
  project.setView("balance");
  if (rules && typeof plan !== "string") void balance.start(rules, plan, offer.title);
}
