import { Dices, PenLine, SlidersHorizontal } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { outline } from "../../../compiler/index";
import type { Offer } from "../../../table/engine/index";
import { Button, Empty, Prose, Select } from "../../../ui/controls/index";
import { EffectPanel } from "../effect/panel";
import type { Session } from "../shell/session";
import { housesIn } from "../write/houses";

/** No house rule has a name with a space in it. */
const ANOTHER = "another one";
/** A new row may leave a `match` without an arm for it, which the designer must hear of here too. */
const MOST_WARNINGS = 2;

interface HousePaneProps {
  readonly session: Session;
  readonly offer: Offer;
  readonly visible: boolean;
}

/** The house rule that the edits go into, as the file has it, with its effect. */
export function HousePane({ session, offer, visible }: HousePaneProps): ReactNode {
  const { project, checker, tuner } = session;
  const house = useStore(tuner.store, (state) => state.house);
  const rules = useStore(checker.store, ({ good }) => good);
  const warnings = useStore(checker.store).findings.filter(({ severity }) => severity === "warning");
  const own = offer.houses.filter(({ name }) => rules?.ownHouses.includes(name));
  const text = (own.length > 0 && rules?.texts.get(rules.entry)) || "";
  const at = housesIn(outline(text), text).find(({ name }) => name === house.name)?.at;
  const options = [
    ...own.map(({ name, title }) => ({ value: name, label: title || name })),
    own.some(({ name }) => name === house.name)
      ? { value: ANOTHER, label: "A new house rule" }
      : { value: house.name, label: `${house.title} (new)` },
  ];
  function pick(value: string): void {
    const picked = own.find(({ name }) => name === value);
    if (picked) tuner.writeInto({ name: picked.name, title: picked.title });
    else if (value === ANOTHER) tuner.startAnother(offer.houses.map(({ name }) => name));
  }
  return (
    <aside className="tune-effect" aria-label="Your house rule">
      <div className="tune-bar">
        <span>Changes go into</span>
        <Select label="Changes go into" value={house.name} options={options} onChange={pick} />
      </div>
      {at && rules ? (
        <div className="tune-house">
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
          <pre tabIndex={0}>
            <code>{text.slice(at.start, at.end)}</code>
          </pre>
          {warnings.slice(0, MOST_WARNINGS).map(({ message }, index) => (
            <p key={String(index)} className="choice-warning">
              <span>
                <Prose text={message} />
              </span>
            </p>
          ))}
          <div className="tune-buttons">
            <Button icon={Dices} onClick={() => project.setView("play")}>
              Play it
            </Button>
            <Button
              icon={PenLine}
              onClick={() => project.show({ ...at, end: at.start, path: rules.entry }, rules.texts)}
            >
              Show it in my file
            </Button>
          </div>
          <EffectPanel session={session} house={house.name} visible={visible} />
        </div>
      ) : (
        <Empty icon={SlidersHorizontal} title="Type over any value">
          Your change becomes a house rule, and its effect appears here. The game itself stays as it is.
        </Empty>
      )}
    </aside>
  );
}
