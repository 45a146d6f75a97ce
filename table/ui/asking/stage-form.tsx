/** Asks the remaining stages of an action at once, where they are numbers that belong together, as a trade's are. */
import { type ReactNode, useEffect, useState } from "react";
import { type ActionView, capitalised, type OptionView } from "../../../runtime/index";
import { titleOf } from "../../../scene/index";
import { Button } from "../../../ui/controls/index";
import type { Branch } from "../../engine/index";
import { useTable } from "../state/context";
import { isOpen, keysOf } from "../state/draft";

interface Row {
  readonly options: readonly OptionView[];
  readonly chosen: OptionView;
}

interface StageFormProps {
  readonly action: ActionView;
  readonly branch: Branch;
}

export function StageForm({ action, branch }: StageFormProps): ReactNode {
  const { session } = useTable();
  const [wanted, setWanted] = useState<ReadonlyMap<number, string>>(new Map());
  const [form, setForm] = useState<{ readonly wanted: typeof wanted; readonly rows: readonly Row[] } | null>(null);
  const first = branch.picks.length;

  // What a stage offers depends on those above it, so each keeps its value only while that is legal.
  useEffect(() => {
    let isCurrent = true;
    void (async () => {
      const rows: Row[] = [];
      for (let { options } = branch; options && isCurrent; ) {
        const open = options.filter(isOpen);
        const chosen =
          open.find(({ key }) => key === wanted.get(rows.length)) ?? nearest(open, wanted.get(rows.length));
        if (!chosen) return;
        rows.push({ options, chosen });
        const keys = keysOf([...branch.picks, ...rows.map((row) => row.chosen)]);
        const next = await session.attempt((api) => api.branches(action.name, keys));
        options = (next?.ok && next.value[0]?.options) || null;
      }
      if (isCurrent) setForm({ wanted, rows });
    })();
    return () => {
      isCurrent = false;
    };
  }, [session, action.name, branch, wanted]);

  const rows = form?.rows ?? [];
  const isReady = form?.wanted === wanted && first + rows.length === action.stages.length;
  return (
    <form
      className="ask-form"
      aria-label={capitalised(action.label)}
      onSubmit={(event) => {
        event.preventDefault();
        const keys = keysOf([...branch.picks, ...rows.map(({ chosen }) => chosen)]);
        if (isReady) void session.play({ kind: "action", action: action.name, keys });
      }}
    >
      {rows.map(({ options, chosen }, place) => (
        <label key={String(place)}>
          <span>{capitalised(action.stages[first + place] ?? "")}</span>
          <select
            className="input"
            value={form?.wanted === wanted ? chosen.key : (wanted.get(place) ?? chosen.key)}
            onChange={({ target }) =>
              setWanted(new Map([...rows.map((row, each) => [each, row.chosen.key] as const), [place, target.value]]))
            }
          >
            {options.map(({ key, value, refusal }, index) => (
              <option
                key={`${key} ${String(index)}`}
                value={key}
                disabled={refusal !== null}
                title={refusal ?? undefined}
              >
                {titleOf(value)}
              </option>
            ))}
          </select>
        </label>
      ))}
      <Button type="submit" variant="primary" disabled={!isReady}>
        {capitalised(action.label)}
      </Button>
    </form>
  );
}

/** The legal number nearest to the one that was wanted, or else the first legal option. */
function nearest(open: readonly OptionView[], wanted: string | undefined): OptionView | undefined {
  const gap = ({ value }: OptionView): number =>
    value.kind === "number" ? Math.abs(value.value - Number(wanted)) || 0 : 0;
  return open.toSorted((a, b) => gap(a) - gap(b))[0];
}
