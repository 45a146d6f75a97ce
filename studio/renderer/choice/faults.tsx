import { CircleAlert, FileWarning, Hourglass } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import type { Fault, SourcePlace } from "../../../table/engine/index";
import { Button, Empty, Prose } from "../../../ui/controls/index";
import type { Texts } from "../../worker/findings";
import { fileName } from "../project/shipped";
import type { Session } from "../shell/session";

interface PlaceProps {
  readonly session: Session;
  readonly place: SourcePlace;
  /** The texts in which the place was found, which may have been edited since. */
  readonly texts: Texts | undefined;
}

export function PlaceLink({ session, place, texts }: PlaceProps): ReactNode {
  return (
    <button type="button" className="place-link" onClick={() => session.project.show(place, texts)}>
      {fileName(place.path)}:{place.line}
    </button>
  );
}

export function Faults({
  session,
  faults,
}: {
  readonly session: Session;
  readonly faults: readonly Fault[];
}): ReactNode {
  const texts = useStore(session.checker.store, ({ good }) => good?.texts);
  return faults.slice(0, 3).map(({ message, hint, places: [place] }) => (
    <p key={`${message} ${place?.start}`} className="choice-fault" role="alert">
      <CircleAlert size={15} aria-hidden />
      <span>
        <Prose text={`${message} ${hint ?? ""} `} />
        {place && <PlaceLink session={session} place={place} texts={texts} />}
      </span>
    </p>
  ));
}

/** Stands in for a view until the rules first compile. */
export function NoRulesYet({ session }: { readonly session: Session }): ReactNode {
  const isStuck = useStore(
    session.checker.store,
    ({ good, progress }) => !good && ["done", "stopped"].includes(progress),
  );
  if (!isStuck) return <Empty icon={Hourglass} title="Reading the rules…" />;
  return (
    <Empty icon={FileWarning} title="The rules must check first">
      <p>This view opens once they have no errors.</p>
      <Button onClick={() => session.project.setView("write")}>Go to the editor</Button>
    </Empty>
  );
}

export function OldRulesNote({ session }: { readonly session: Session }): ReactNode {
  const hasErrors = useStore(session.checker.store, (state) => state.hasErrors);
  return (
    hasErrors && <p className="choice-warning">The rules have errors now. This uses the last ones that had none.</p>
  );
}
