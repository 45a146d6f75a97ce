/** The controls for the game's one choice, as each view of the studio shows them. */
import "./choice.css";
import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { capitalised } from "../../../runtime/index";
import { choiceInWords, settingInWords } from "../../../table/engine/choice-words";
import type { HouseOffer, Offer } from "../../../table/engine/index";
import { overridingNote, switched, typedFor } from "../../../table/ui/start/switching";
import { Button, Popover, Prose, Select } from "../../../ui/controls/index";
import { quoted } from "../../../ui/words";
import type { Session } from "../shell/session";
import { HouseItems, type HouseItemsProps, SettingItems } from "./items";
import { useChoice } from "./use-offer";

interface PickerProps {
  readonly session: Session;
  readonly offer: Offer;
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

/** The whole choice behind one button, for a view with little room. */
export function ChoiceButton({ session }: { readonly session: Session }): ReactNode {
  const offer = useChoice(session)?.offer;
  if (!offer || offer.scenarios.length + offer.houses.length + offer.settings.length === 0) return null;
  const summary = capitalised(choiceInWords(offer, offer.setup).join(", ")) || "The usual game";
  const trigger = (
    <Button className="select choice-button" title={summary} aria-label={`${WHOLE_CHOICE}: ${summary}`}>
      <span className="select-value">{summary}</span>
      <ChevronDown size={14} aria-hidden />
    </Button>
  );
  return (
    <Popover trigger={trigger} label={WHOLE_CHOICE} align="end">
      <div className="choice-list">
        <ScenarioPicker session={session} offer={offer} />
        {offer.houses.length > 0 && <h2>House rules</h2>}
        <DisplacedNote session={session} />
        <HouseItems {...ticking(session, offer)} />
        {offer.settings.length > 0 && <h2>Settings</h2>}
        <SettingItems chooser={session.chooser} settings={offer.settings} />
      </div>
    </Popover>
  );
}

const WHOLE_CHOICE = "Scenario, house rules and settings";

export function scenarioOptions({ scenarios }: Offer): { value: string; label: string }[] {
  return scenarios.map(({ name, title }) => ({ value: name, label: title || name }));
}

export function ScenarioPicker({ session: { chooser }, offer }: PickerProps): ReactNode {
  if (offer.scenario === null) return null;
  return (
    <Field label="Scenario">
      <Select
        label="Scenario"
        value={offer.scenario}
        options={scenarioOptions(offer)}
        onChange={(scenario) => chooser.choose({ ...chooser.current, scenario })}
      />
    </Field>
  );
}

function ticking({ chooser }: Session, { houses }: Offer): HouseItemsProps {
  return {
    houses,
    isOn: ({ on }) => on,
    onSwitch: (house, on) => chooser.choose(switched(chooser.current, house, on)),
  };
}

export function HousesPicker({ session, offer }: PickerProps): ReactNode {
  return (
    <HouseList label="House rules" {...ticking(session, offer)}>
      <DisplacedNote session={session} />
    </HouseList>
  );
}

function DisplacedNote({ session }: { readonly session: Session }): ReactNode {
  return useStore(session.chooser.store).displaced.map(({ name, title, reason }) => (
    <small key={name} data-tone="warning" role="status">
      <Prose text={`${quoted([title])} was switched off. ${reason}`} />
    </small>
  ));
}

interface HouseListProps extends HouseItemsProps {
  readonly label: string;
  readonly children?: ReactNode;
}

export function HouseList({ label, children, ...items }: HouseListProps): ReactNode {
  const { houses, isOn } = items;
  if (houses.length === 0) return null;
  const clashing = houses.find(({ clashesWith }: HouseOffer) => clashesWith.length > 0);
  return (
    <Field label={label}>
      <Drawer label={label} chosen={houses.filter(isOn).map(({ title, name }) => title || name)} otherwise="None">
        <HouseItems {...items} />
      </Drawer>
      {clashing && (
        <small data-tone="danger">{`${quoted([clashing.title])} can't be played with ${quoted(clashing.clashesWith)}.`}</small>
      )}
      {children}
    </Field>
  );
}

export function SettingsPicker({ session: { chooser }, offer: { settings } }: PickerProps): ReactNode {
  const { choice } = useStore(chooser.store);
  if (settings.length === 0) return null;
  const chosen = settings.flatMap((setting) => {
    const text = typedFor(choice, setting.name);
    return text === undefined ? [] : capitalised(settingInWords(setting, text));
  });
  return (
    <Field label="Settings">
      <Drawer label="Settings" chosen={chosen} otherwise="As usual">
        <SettingItems chooser={chooser} settings={settings} />
      </Drawer>
      {settings.map((setting) => {
        const note = setting.fault ?? overridingNote(setting);
        return (
          note !== null && (
            <small key={setting.name} data-tone={setting.fault === null ? "warning" : "danger"}>
              <Prose text={`${capitalised(setting.label)}: ${note}`} />
            </small>
          )
        );
      })}
    </Field>
  );
}

interface DrawerProps {
  readonly label: string;
  readonly chosen: readonly string[];
  readonly otherwise: string;
  readonly children: ReactNode;
}

/** A button that says what is chosen, and opens the list to choose from. */
function Drawer({ label, chosen, otherwise, children }: DrawerProps): ReactNode {
  const summary = chosen.join(", ") || otherwise;
  const trigger = (
    <Button className="select" aria-label={`${label}: ${summary}`}>
      <span className="select-value">{chosen.length > 1 ? `(${chosen.length}) ${summary}` : summary}</span>
      <ChevronDown size={14} aria-hidden />
    </Button>
  );
  return (
    <Popover trigger={trigger} label={label}>
      <div className="choice-list">{children}</div>
    </Popover>
  );
}
