import { Play, Square } from "lucide-react";
import type { MouseEvent, ReactNode } from "react";
import { useStore } from "zustand";
import { labelOf } from "../../../runtime/index";
import { botOf } from "../../../table/engine/bots";
import type { Offer } from "../../../table/engine/index";
import { BOTS } from "../../../table/ui/parts/bots";
import { Button, Radios, Select } from "../../../ui/controls/index";
import { Field, HouseList, HousesPicker, ScenarioPicker, SettingsPicker, scenarioOptions } from "../choice/picker";
import { type Offered, useOffer } from "../choice/use-offer";
import type { Session } from "../shell/session";
import {
  type Filled,
  type Form,
  fill,
  learns,
  obstacleOnOtherSide,
  overridesIn,
  PRECISIONS,
  planOf,
  searches,
} from "./form";

const COMPARINGS = [
  { value: "houses", label: "House rules, off and on" },
  { value: "scenarios", label: "Two scenarios" },
  { value: "setting", label: "A setting over a range" },
  { value: "tuning", label: "Values that meet a goal" },
  { value: "nothing", label: "Nothing: the game as it is" },
] as const;

const BALANCE_BOTS = [
  ...BOTS,
  { value: "trained", label: "Trained", doc: "This bot first learns the game by playing itself, and needs no advice." },
] as const;

export function FormPane({ session, offered }: { readonly session: Session; readonly offered: Offered }): ReactNode {
  const { balance, checker, chooser } = session;
  const { offer, settled } = offered;
  const form = useStore(balance.store, (state) => state.form);
  const isRunning = useStore(balance.store, ({ progress }) => progress !== "idle");
  const rules = useStore(checker.store, ({ good }) => good);
  const filled = fill(form, offer, rules?.ownHouses ?? []);
  const plan = planOf(form, filled, offer);
  const change = (part: Partial<Form>): void => balance.change(part);
  const shared = { session, offer };
  const { comparing, tested, setting } = filled;
  const others: Offer = {
    ...offer,
    houses: offer.houses.filter((house) => comparing !== "houses" || !tested.includes(house)),
    settings: offer.settings.filter((each) => comparing !== "setting" || each !== setting),
  };
  // The other side may bring players of its own, or be unable to have what this one has.
  const base = useStore(chooser.store).choice;
  const otherScenario = comparing === "scenarios" ? filled.rival?.name : null;
  const tried = comparing === "houses" ? tested.map(({ name }) => name) : [];
  const ranged = comparing === "setting" && setting ? { [setting.name]: otherThan(setting.usual, plan) } : {};
  const asked = {
    ...base,
    scenario: otherScenario ?? offer.scenario,
    houses: [...base.houses, ...tried],
    without: base.without.filter((name) => !tried.includes(name)),
    // A setting that is varied overrides a house rule just as a typed one does.
    settings: { ...base.settings, ...ranged },
  };
  const varied = useOffer(checker, asked);
  const seats = new Map([...offer.players, ...(varied?.offer.players ?? [])].map((seat) => [seat.name, seat]));
  const obstacle = typeof plan === "string" ? plan : varied && obstacleOnOtherSide(filled, offer, varied.offer);
  const canRun = typeof plan !== "string" && !obstacle && settled !== null && !!varied?.settled;
  const run = ({ detail }: MouseEvent): void => {
    // The second click of a double click would land on Stop, or on Run again.
    if (detail > 1) return;
    if (isRunning) balance.stop();
    else if (rules && canRun) void balance.start(rules, plan, offer.title);
  };

  return (
    <div className="sided-side">
      <div className="choice-form balance-form">
        <h2>Compare</h2>
        <Radios
          label="Compare"
          value={comparing}
          options={COMPARINGS.map((each) => ({ ...each, disabled: !filled.possible.includes(each.value) }))}
          onChange={(next) => change({ comparing: next })}
        />
        {comparing === "scenarios" && <ScenarioPicker {...shared} />}
        <Varied offer={offer} filled={filled} change={change} />
        {comparing === "tuning" && (
          <>
            <div className="balance-numbers">
              <label>
                Settings or cells, one on each line
                <textarea
                  className="input"
                  rows={3}
                  spellCheck={false}
                  value={filled.dials}
                  onChange={({ target }) => change({ dials: target.value })}
                />
              </label>
            </div>
            <div className="balance-numbers">
              <label>
                Goal
                <input
                  className="input"
                  spellCheck={false}
                  value={form.goals}
                  onChange={({ target }) => change({ goals: target.value })}
                />
              </label>
            </div>
            <small>
              Such as “even”, or “{offer.players[0]?.name} = 50%, actions &lt; 40”. A measure can be named too.
            </small>
          </>
        )}
        {overridesIn(filled, varied?.offer ?? offer).map((note) => (
          <small key={note} data-tone="warning">
            {note}
          </small>
        ))}
        {offer.scenarios.length + others.houses.length + others.settings.length > 0 && <h2>In every game</h2>}
        {comparing !== "scenarios" && <ScenarioPicker {...shared} />}
        <HousesPicker {...shared} offer={others} />
        <SettingsPicker {...shared} offer={others} />
        <h2>Bots</h2>
        {[...seats.values()].map(({ name, label }) => (
          <Field key={name} label={label}>
            <Select
              label={`Bot for ${label}`}
              value={botOf(form.bots, name)}
              options={BALANCE_BOTS}
              onChange={(bot) => change({ bots: { ...form.bots, [name]: bot } })}
            />
          </Field>
        ))}
        {learns(form) && (
          <>
            <div className="balance-numbers">
              <Typed label="Effort of training" text={form.effort} onType={(effort) => change({ effort })} />
            </div>
            <small>At 2 the bots practise twice as long. What they learn is kept for the next run.</small>
          </>
        )}
        {searches(form) && (
          <>
            <div className="balance-numbers">
              <Typed label="Strength of Search" text={form.strength} onType={(strength) => change({ strength })} />
            </div>
            <small>At 2 it thinks twice as long about each move.</small>
          </>
        )}
      </div>
      <div className="choice-form balance-start">
        <Field label="How sure?">
          <Select
            label="How sure?"
            value={form.precision}
            options={PRECISIONS}
            onChange={(precision) => change({ precision })}
          />
        </Field>
        <div className="balance-numbers">
          {form.precision === "games" && (
            <Typed
              label={comparing === "nothing" ? "Games" : "Games of each"}
              text={form.games}
              onType={(games) => change({ games })}
            />
          )}
          <Typed label="Seed" text={form.seed} onType={(seed) => change({ seed })} />
        </div>
        {obstacle && <small>{obstacle}</small>}
        <Button
          variant={isRunning ? "plain" : "primary"}
          icon={isRunning ? Square : Play}
          disabled={!isRunning && !canRun}
          onClick={run}
        >
          {isRunning ? "Stop the run" : "Run"}
        </Button>
      </div>
    </div>
  );
}

/** One of the values tried that isn't the one that the rules give. */
function otherThan(usual: string, plan: ReturnType<typeof planOf>): string {
  return (typeof plan === "string" ? [] : plan.sides).find(({ label }) => label !== usual)?.label ?? usual;
}

interface VariedProps {
  readonly offer: Offer;
  readonly filled: Filled;
  readonly change: (part: Partial<Form>) => void;
}

function Varied({ offer, filled: { comparing, tested, rival, setting, values }, change }: VariedProps): ReactNode {
  if (comparing === "houses") {
    const othersThan = (name: string): string[] => tested.flatMap((house) => (house.name === name ? [] : house.name));
    return (
      <HouseList
        label="Try"
        houses={offer.houses.map((house) => ({ ...house, clashesWith: [] }))}
        isOn={({ name }) => tested.some((house) => house.name === name)}
        onSwitch={({ name }, on) => change({ tested: [...othersThan(name), ...(on ? [name] : [])] })}
      />
    );
  }
  if (comparing === "scenarios" && rival) {
    const options = scenarioOptions(offer).filter(({ value }) => value !== offer.scenario);
    return (
      <Field label="And">
        <Select
          label="Other scenario"
          value={rival.name}
          options={options}
          onChange={(next) => change({ rival: next })}
        />
      </Field>
    );
  }
  if (comparing !== "setting" || !setting) return null;
  const type = (next: typeof values): void => change({ setting: setting.name, values: next });
  return (
    <>
      <Field label="Setting">
        <Select
          label="Setting"
          value={setting.name}
          options={offer.settings.map(({ name, label }) => ({ value: name, label }))}
          onChange={(next) => change({ setting: next, values: null })}
        />
      </Field>
      <div className="balance-numbers">
        {"list" in values ? (
          <label>
            Values, one on each line
            <textarea
              className="input"
              rows={3}
              spellCheck={false}
              value={values.list}
              onChange={({ target }) => type({ list: target.value })}
            />
          </label>
        ) : (
          (["from", "to", "step"] as const).map((part) => (
            <Typed
              key={part}
              label={labelOf(part)}
              text={values[part]}
              onType={(text) => type({ ...values, [part]: text })}
            />
          ))
        )}
      </div>
    </>
  );
}

interface TypedProps {
  readonly label: string;
  readonly text: string;
  readonly onType: (text: string) => void;
}

function Typed({ label, text, onType }: TypedProps): ReactNode {
  return (
    <label>
      {label}
      <input className="input" inputMode="numeric" value={text} onChange={({ target }) => onType(target.value)} />
    </label>
  );
}
