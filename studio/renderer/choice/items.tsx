/** The rows of a list of house rules or settings. */
import { type ReactNode, useId } from "react";
import { useStore } from "zustand";
import { capitalised } from "../../../runtime/index";
import type { HouseOffer, SettingOffer } from "../../../table/engine/index";
import {
  houseNote,
  isYes,
  overriddenNote,
  overridingNote,
  typedFor,
  withSetting,
  withYesNo,
} from "../../../table/ui/start/switching";
import { Checkbox, Prose } from "../../../ui/controls/index";
import type { Chooser } from "./chooser";

export interface HouseItemsProps {
  readonly houses: readonly HouseOffer[];
  readonly isOn: (house: HouseOffer) => boolean;
  readonly onSwitch: (house: HouseOffer, on: boolean) => void;
}

export function HouseItems({ houses, isOn, onSwitch }: HouseItemsProps): ReactNode {
  return houses.map((house) => (
    <div key={house.name} className="choice-item">
      <Checkbox
        checked={isOn(house)}
        disabled={house.neededBy.length > 0 || house.barred !== null}
        onChange={(on) => onSwitch(house, on)}
      >
        {house.title || house.name}
      </Checkbox>
      <Note text={`${house.doc ?? ""} ${houseNote(house)}`.trim()} />
      <Note tone="warning" text={overriddenNote(house)} />
    </div>
  ));
}

interface SettingItemsProps {
  readonly chooser: Chooser;
  readonly settings: readonly SettingOffer[];
}

export function SettingItems({ chooser, settings }: SettingItemsProps): ReactNode {
  return settings.map((setting) => <Setting key={setting.name} chooser={chooser} setting={setting} />);
}

function Setting({ chooser, setting }: { readonly chooser: Chooser; readonly setting: SettingOffer }): ReactNode {
  const { name, label, doc, usual, fault } = setting;
  const { choice } = useStore(chooser.store);
  const id = useId();
  const notes = (
    <>
      <Note tone={fault === null ? undefined : "danger"} text={fault ?? doc} />
      <Note tone="warning" text={overridingNote(setting)} />
    </>
  );
  if (setting.isYesNo && fault === null) {
    return (
      <div className="choice-item">
        <Checkbox checked={isYes(choice, setting)} onChange={(yes) => chooser.choose(withYesNo(choice, setting, yes))}>
          {capitalised(label)}
        </Checkbox>
        {notes}
      </div>
    );
  }
  return (
    <div className="choice-setting">
      <label htmlFor={id}>{capitalised(label)}</label>
      <input
        id={id}
        className="input"
        spellCheck={false}
        placeholder={usual}
        value={typedFor(choice, name) ?? ""}
        aria-invalid={fault !== null}
        onChange={(event) => chooser.choose(withSetting(choice, name, event.target.value))}
      />
      {notes}
    </div>
  );
}

function Note({ text, tone }: { readonly text: string | null; readonly tone?: "warning" | "danger" }): ReactNode {
  return (
    text && (
      <small data-tone={tone}>
        <Prose text={text} />
      </small>
    )
  );
}
