import "./balance.css";
import { GraduationCap, Hourglass, Scale, SlidersHorizontal } from "lucide-react";
import { memo, type ReactNode, useEffect } from "react";
import { useStore } from "zustand";
import { Empty } from "../../../ui/controls/index";
import { Faults, NoRulesYet, OldRulesNote } from "../choice/faults";
import { useChoice } from "../choice/use-offer";
import type { Session } from "../shell/session";
import { gamesIn } from "./figures";
import { FormPane } from "./form-pane";
import { markNeverRan } from "./marks";
import { Report } from "./report";

export default memo(function BalanceView({ session }: { readonly session: Session }): ReactNode {
  const { progress, done, run, faults } = useStore(session.balance.store);
  const offered = useChoice(session);
  const finished = progress === "idle" && run && gamesIn(run.results) > 0 ? run : null;
  useEffect(() => (finished ? markNeverRan(session.project, finished) : undefined), [session, finished]);
  if (!offered) return <NoRulesYet session={session} />;
  return (
    <div className="sided">
      <FormPane session={session} offered={offered} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <section className="sided-main balance" aria-label="Findings" tabIndex={0}>
        <OldRulesNote session={session} />
        <Faults session={session} faults={faults} />
        {progress === "preparing" ? (
          <Empty icon={Hourglass} title="Seating the bots…" />
        ) : progress === "training" ? (
          <Empty icon={GraduationCap} title="The bots are learning the game…">
            <progress aria-label="Training" value={done} />
          </Empty>
        ) : progress === "tuning" ? (
          <Empty icon={SlidersHorizontal} title="Trying values…">
            <progress aria-label="Tuning" value={done} />
          </Empty>
        ) : run ? (
          <Report session={session} run={run} isPlaying={progress === "playing"} />
        ) : (
          <Empty icon={Scale} title="Is it fair?">
            Pick what to compare, and press Run. Bots play each side on the same seeds, and the answer appears here.
          </Empty>
        )}
      </section>
    </div>
  );
});
