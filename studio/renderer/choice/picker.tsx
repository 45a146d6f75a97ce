import "./choice.css";
import { ChevronDown } from "lucide-react";
import { type ReactNode, useId } from "react";
import type { GameChoice, HouseOffer, Offer, SettingOffer } from "../../../table/engine/index";
import { switched, typedFor, withSetting } from "../../../table/ui/start/switching";
import { Button, Checkbox, Popover, Prose, Select } from "../../../ui/controls/index";
import { quoted } from "../../../ui/words";

interface PickerProps {
  readonly offer: Offer;
  readonly choice: GameChoice;
  readonly onChange: (choice: GameChoice) => void;
}

export function Field({ label, children }: { readonly label: string; readonly children: ReactNode }): ReactNode {
  return (
    <div className="choice-field">
      <span>{label}</span>
      {children}
    </div>
  );
}

export function ChoicePicker(props: PickerProps): ReactNode {
  return (
    <>
      <ScenarioPicker {...props} />
      <HousesPicker {...props} />
      <SettingsPicker {...props} />
    </>
  );
}

export function scenarioOptions({ scenarios }: Offer): { value: string; label: string }[] {
  return scenarios.map(({ name, title }) => ({ value: name, label: title || name }));
}

export function ScenarioPicker({ offer, choice, onChange }: PickerProps): ReactNode {
  if (offer.scenario === null) return null;
  return (
    <Field label="Scenario">
      <Select
        label="Scenario"
        value={offer.scenario}
        options={scenarioOptions(offer)}
        onChange={(scenario) => onChange({ ...choice, scenario })}
      />
    </Field>
  );
}

export function HousesPicker({ offer, choice, onChange }: PickerProps): ReactNode {
  return (
    <HouseList
      label="House rules"
      houses={offer.houses}
      isOn={({ on }) => on}
      onSwitch={(house, on) => onChange(switched(choice, house, on))}
    />
  );
}

interface HouseListProps {
  readonly label: string;
  readonly houses: readonly HouseOffer[];
  readonly isOn: (house: HouseOffer) => boolean;
  readonly onSwitch: (house: HouseOffer, on: boolean) => void;
}

export function HouseList({ label, houses, isOn, onSwitch }: HouseListProps): ReactNode {
  if (houses.length === 0) return null;
  const clashing = houses.find(({ clashesWith }) => clashesWith.length > 0);
  return (
    <Drawer
      label={label}
      chosen={houses.filter(isOn).map(({ title, name }) => title || name)}
      otherwise="None"
      fault={clashing ? `${quoted([clashing.title])} can't be played with ${quoted(clashing.clashesWith)}.` : null}
    >
      {houses.map((house) => (
        <div key={house.name} className="choice-item">
          <Checkbox
            checked={isOn(house)}
            disabled={house.neededBy.length > 0 || house.onlyIn !== null}
            onChange={(on) => onSwitch(house, on)}
          >
            {house.title || house.name}
          </Checkbox>
          <small>
            <Prose text={house.doc ?? ""} />
            {house.neededBy.length > 0 && ` Needed by ${quoted(house.neededBy)}.`}
            {house.needs.length > 0 && ` Needs ${quoted(house.needs)}.`}
          </small>
        </div>
      ))}
    </Drawer>
  );
}

export function SettingsPicker({ offer: { settings }, choice, onChange }: PickerProps): ReactNode {
  if (settings.length === 0) return null;
  const faulty = settings.find(({ fault }) => fault !== null);
  return (
    <Drawer
      label="Settings"
      chosen={settings.flatMap(({ name, label }) =>
        typedFor(choice, name) ? `${label} ${typedFor(choice, name)}` : [],
      )}
      otherwise="As usual"
      fault={faulty ? `${faulty.label}: ${faulty.fault}` : null}
    >
      {settings.map((setting) => (
        <Setting
          key={setting.name}
          setting={setting}
          text={typedFor(choice, setting.name) ?? ""}
          onType={(text) => onChange(withSetting(choice, setting.name, text))}
        />
      ))}
    </Drawer>
  );
}

interface SettingProps {
  readonly setting: SettingOffer;
  readonly text: string;
  readonly onType: (text: string) => void;
}

function Setting({ setting: { label, doc, usual, fault }, text, onType }: SettingProps): ReactNode {
  const id = useId();
  return (
    <div className="choice-setting">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        className="input"
        spellCheck={false}
        placeholder={usual}
        value={text}
        aria-invalid={fault !== null}
        onChange={(event) => onType(event.target.value)}
      />
      <small data-fault={fault !== null}>
        <Prose text={fault ?? doc ?? ""} />
      </small>
    </div>
  );
}

interface DrawerProps {
  readonly label: string;
  readonly chosen: readonly string[];
  readonly otherwise: string;
  readonly fault: string | null;
  readonly children: ReactNode;
}

/** A button that says what is chosen, and opens the list to choose from. */
function Drawer({ label, chosen, otherwise, fault, children }: DrawerProps): ReactNode {
  const summary = chosen.join(", ") || otherwise;
  const trigger = (
    <Button className="select" aria-label={`${label}: ${summary}`}>
      <span className="select-value">{chosen.length > 1 ? `(${chosen.length}) ${summary}` : summary}</span>
      <ChevronDown size={14} aria-hidden />
    </Button>
  );
  return (
    <Field label={label}>
      <Popover trigger={trigger} label={label}>
        <div className="choice-list">{children}</div>
      </Popover>
      {fault !== null && (
        <small data-fault>
          <Prose text={fault} />
        </small>
      )}
    </Field>
  );
}
