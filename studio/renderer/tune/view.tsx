import "./tune.css";
import { CircleAlert, Hourglass, Redo2, SearchX, SlidersHorizontal, Undo2, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useDeferredValue, useEffect, useMemo, useState } from "react";
import { useStore } from "zustand";
import type { TunableGroup } from "../../../compiler/index";
import { Button, Empty, IconButton, Prose } from "../../../ui/controls/index";
import { Faults, NoRulesYet } from "../choice/faults";
import { ChoicePicker } from "../choice/picker";
import { useChoice } from "../choice/use-offer";
import type { Session } from "../shell/session";
import { Group } from "./groups";
import { HousePane } from "./house-pane";
import { search } from "./search";

interface TuneProps {
  readonly session: Session;
  readonly visible: boolean;
}

/** While the view is out of sight it keeps its place, and does no work. */
export default function TuneView({ session, visible }: TuneProps): ReactNode {
  const { tuner, checker, chooser } = session;
  const { groups, faults, refusal, house, undos, redos } = useStore(tuner.store);
  const { good, hasErrors } = useStore(checker.store);
  const { choice } = useStore(chooser.store);
  const offer = useChoice(session)?.offer;
  const [typed, setTyped] = useState("");
  const query = useDeferredValue(typed);
  const found = useMemo(() => search(groups ?? [], query), [groups, query]);
  useEffect(() => {
    if (visible && good) void tuner.refresh();
  }, [tuner, visible, good, choice, house]);
  const shown = useMemo(
    () => found.map((each) => <Group key={each.group.name} tuner={tuner} found={each} choice={choice} />),
    [tuner, found, choice],
  );
  if (!offer) return <NoRulesYet session={session} />;

  function onKeyDown(event: KeyboardEvent): void {
    const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
    const isTyping = event.target instanceof Element && event.target.matches('[data-typing="true"], .choice-list *');
    if (isTyping || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    tuner[key === "y" || event.shiftKey ? "redo" : "undo"]();
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the keys of the controls inside it.
    <div className="sided tune" onKeyDown={onKeyDown}>
      <div className="sided-side">
        <div className="choice-form">
          <ChoicePicker session={session} offer={offer} />
        </div>
        <nav className="tune-contents" aria-label="Tables and forms">
          {found.map(({ group }) => (
            <button key={group.name} type="button" data-tuned={isTuned(group)} onClick={() => turnTo(group)}>
              {group.title}
            </button>
          ))}
        </nav>
      </div>
      <section className="sided-main tune-main" aria-label="Values">
        <div className="tune-bar">
          <input
            className="input tune-search"
            aria-label="Search the values"
            placeholder="Search, as in “weapon damage”"
            value={typed}
            data-typing={typed !== ""}
            onChange={({ target }) => setTyped(target.value)}
          />
          <IconButton icon={Undo2} label="Undo" disabled={undos.length === 0} onClick={() => tuner.undo()} />
          <IconButton icon={Redo2} label="Redo" disabled={redos.length === 0} onClick={() => tuner.redo()} />
        </div>
        {hasErrors && (
          <p className="choice-warning">
            The rules have errors, so nothing can be changed here yet.
            <Button onClick={() => session.project.setView("write")}>Go to the editor</Button>
          </p>
        )}
        <div key={query} className="tune-groups" inert={hasErrors}>
          <Faults session={session} faults={faults} />
          {!groups && faults.length === 0 && <Empty icon={Hourglass} title="Listing the values…" />}
          {groups?.length === 0 && (
            <Empty icon={SlidersHorizontal} title="Nothing to tune yet">
              Settings, tables, dice and defaults are listed here.
            </Empty>
          )}
          {groups && groups.length > 0 && found.length === 0 && <Empty icon={SearchX} title="Nothing matches" />}
          {shown}
        </div>
        {refusal !== null && (
          <p className="choice-fault tune-refusal" role="alert">
            <CircleAlert size={15} aria-hidden />
            <span>
              <Prose text={`Nothing was changed. ${refusal}`} />
            </span>
            <IconButton icon={X} label="Dismiss" onClick={() => tuner.store.setState({ refusal: null })} />
          </p>
        )}
      </section>
      <HousePane session={session} offer={offer} visible={visible} />
    </div>
  );
}

function isTuned(group: TunableGroup): boolean {
  return group.kind === "form"
    ? group.entries.some(({ value }) => value.usual !== null)
    : group.rows.some(({ status, cells }) => status !== "usual" || cells.some((cell) => cell && cell.usual !== null));
}

function turnTo({ name }: TunableGroup): void {
  const group = document.querySelector(`.tune-group[data-group="${CSS.escape(name)}"]`);
  group?.scrollIntoView();
  group?.querySelector("input")?.focus({ preventScroll: true });
}
