import { useEffect, useState } from "react";
import { useStore } from "zustand";
import type { GameChoice, Offer } from "../../../table/engine/index";
import type { Checker } from "../analysis/checker";
import type { Session } from "../shell/session";

export interface Offered {
  readonly offer: Offer;
  /** The choice, less whatever the rules no longer have. Null until the offer has caught up with the last change. */
  readonly settled: GameChoice | null;
}

/** What the last good rules offer for the game's one choice. It is null until they first compile. */
export function useChoice({ checker, chooser }: Session): Offered | null {
  return useOffer(checker, useStore(chooser.store).choice);
}

/** What the last good rules offer for a choice. Null until they first compile. */
export function useOffer(checker: Checker, choice: GameChoice): Offered | null {
  // The table is read as part of the whole state: the remote is a proxy, which React would take for a function or a promise.
  const { table, revision } = useStore(checker.store);
  const [answer, setAnswer] = useState<{ asked: string; revision: number; offer: Offer } | null>(null);
  // An equal choice is the same question, even in a new object.
  const asked = JSON.stringify(choice);
  useEffect(() => {
    let wanted = revision > 0;
    if (wanted)
      void table.offer({ ...JSON.parse(asked), bots: [] }).then((outcome) => {
        if (wanted && outcome.ok) setAnswer({ asked, revision, offer: outcome.value });
      });
    return () => {
      wanted = false;
    };
  }, [table, revision, asked]);
  if (!answer) return null;
  return {
    offer: answer.offer,
    settled: answer.asked === asked && answer.revision === revision ? answer.offer.setup : null,
  };
}
