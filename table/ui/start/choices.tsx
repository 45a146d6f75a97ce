import { Bot, User } from "lucide-react";
import { RadioGroup } from "radix-ui";
import { type ReactNode, useId } from "react";
import { capitalised } from "../../../runtime/index";
import { Checkbox, Prose } from "../../../ui/controls/index";
import { quoted } from "../../../ui/words";
import { botOf } from "../../engine/bots";
import type { HouseOffer, Offer, SettingOffer } from "../../engine/index";
import { BOTS } from "../parts/bots";
import { Token } from "../parts/token";
import { useTable, useTableState } from "../state/context";
import { AddHouses } from "./add-houses";
import {
  houseNote,
  including,
  isYes,
  overriddenNote,
  overridingNote,
  switched,
  typedFor,
  withSetting,
  withYesNo,
} from "./switching";

interface OfferProps {
  readonly offer: Offer;
}

function Doc({ text }: { readonly text: string | null }): ReactNode {
  return (
    text && (
      <span className="start-doc">
        <Prose text={text} />
      </span>
    )
  );
}

export function Scenarios({ offer }: OfferProps): ReactNode {
  const { session } = useTable();
  return (
    <section>
      <h3 className="table-heading">Scenario</h3>
      <RadioGroup.Root
        className="start-scenarios"
        aria-label="Scenario"
        value={offer.scenario}
        onValueChange={(scenario) => void session.changeSetup({ scenario })}
      >
        {offer.scenarios.map(({ name, title, doc }) => (
          <RadioGroup.Item key={name} value={name}>
            <strong>{title}</strong>
            <Doc text={doc} />
          </RadioGroup.Item>
        ))}
      </RadioGroup.Root>
    </section>
  );
}

export function Seats({ offer }: OfferProps): ReactNode {
  const { session } = useTable();
  const setup = useTableState((state) => state.setup);
  return (
    <section>
      <h3 className="table-heading">Seats</h3>
      {offer.players.map(({ name, label, look }) => (
        <div key={name} className="start-row start-player">
          <span className="player-name">
            <Token player={name} look={look} size={20} />
            {label}
          </span>
          <RadioGroup.Root
            className="start-seat"
            aria-label={label}
            value={setup.bots.includes(name) ? botOf(setup.minds, name) : "person"}
            onValueChange={(seat) => {
              const bot = BOTS.find(({ value }) => value === seat)?.value;
              const minds = bot ? { ...setup.minds, [name]: bot } : setup.minds;
              void session.changeSetup({ bots: including(setup.bots, name, bot !== undefined), minds });
            }}
          >
            <RadioGroup.Item value="person">
              <User size={13} aria-hidden /> Person
            </RadioGroup.Item>
            {BOTS.map(({ value, label, doc }) => (
              <RadioGroup.Item key={value} value={value} title={doc} aria-label={`${label} bot`}>
                <Bot size={13} aria-hidden /> {label}
              </RadioGroup.Item>
            ))}
          </RadioGroup.Root>
        </div>
      ))}
    </section>
  );
}

export function Houses({ offer }: OfferProps): ReactNode {
  const { borrow } = useTable();
  if (offer.houses.length === 0 && !borrow) return null;
  return (
    <section>
      <h3 className="table-heading">House rules</h3>
      {offer.houses.map((house) => (
        <House key={house.name} house={house} />
      ))}
      {borrow && <AddHouses offer={offer} />}
    </section>
  );
}

function House({ house }: { readonly house: HouseOffer }): ReactNode {
  const { session } = useTable();
  const setup = useTableState((state) => state.setup);
  const clashes = house.clashesWith.length > 0;
  const [note, overridden] = [houseNote(house), overriddenNote(house)];
  const turn = (on: boolean): void => void session.changeSetup(switched(setup, house, on));

  return (
    <div className="start-house">
      <Checkbox checked={house.on} disabled={house.neededBy.length > 0 || house.barred !== null} onChange={turn}>
        {house.title}
      </Checkbox>
      <Doc text={house.doc} />
      {note !== "" && <span className="start-note">{note}</span>}
      {overridden !== null && <span className="start-override">{overridden}</span>}
      {clashes && <span className="start-fault">This can’t be played with {quoted(house.clashesWith)}.</span>}
    </div>
  );
}

export function Settings({ offer }: OfferProps): ReactNode {
  return (
    <section className="start-settings">
      <h3 className="table-heading">Settings</h3>
      {offer.settings.map((setting) => (
        <Setting key={setting.name} setting={setting} />
      ))}
    </section>
  );
}

function Setting({ setting }: { readonly setting: SettingOffer }): ReactNode {
  const { name, label, doc, usual, fault } = setting;
  const { session } = useTable();
  const setup = useTableState((state) => state.setup);
  const id = useId();
  const overriding = overridingNote(setting);
  const note = overriding !== null && <span className="start-override">{overriding}</span>;
  if (setting.isYesNo && fault === null) {
    const turn = (yes: boolean): void => void session.changeSetup(withYesNo(setup, setting, yes));
    return (
      <div className="start-house">
        <Checkbox checked={isYes(setup, setting)} onChange={turn}>
          {capitalised(label)}
        </Checkbox>
        <Doc text={doc} />
        {note}
      </div>
    );
  }
  return (
    <div className="start-row" data-long={usual.length > 10 || usual.startsWith("[") || undefined}>
      <label htmlFor={id}>
        {capitalised(label)}
        <Doc text={doc} />
      </label>
      <input
        id={id}
        className="input"
        spellCheck={false}
        placeholder={usual}
        value={typedFor(setup, name) ?? ""}
        aria-invalid={fault !== null}
        aria-describedby={fault === null ? undefined : `${id}-fault`}
        onChange={(event) => void session.changeSetup(withSetting(setup, name, event.target.value))}
      />
      {note}
      {fault !== null && (
        <span id={`${id}-fault`} className="start-fault">
          <Prose text={fault} />
        </span>
      )}
    </div>
  );
}
