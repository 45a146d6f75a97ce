import { ArrowLeft, ChevronDown, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ActionView, Shown, Waiting } from "../../../runtime/index";
import { capitalised } from "../../../runtime/index";
import { titleOf } from "../../../scene/index";
import { Button, Prose } from "../../../ui/controls/index";
import { anyOf } from "../../../ui/words";
import type { Branch, Frame } from "../../engine/index";
import { Icon } from "../parts/icons";
import { Badges, PieceToken } from "../parts/token";
import { useTable, useTableState } from "../state/context";
import { isOpen, plainStart } from "../state/draft";
import { Heading } from "./heading";
import { OfferButton, Options } from "./options";
import { StageForm } from "./stage-form";

/** Up to this many actions stand in one row, the refused ones among them. */
const SHORT_LIST = 7;
const THINGS: ReadonlyMap<Shown["kind"], string> = new Map([
  ["piece", "piece"],
  ["cell", "place"],
  ["edge", "edge"],
]);

interface Entry {
  readonly action: ActionView;
  readonly branch: Branch;
}

interface ActingProps {
  readonly waiting: Extract<Waiting, { kind: "action" }>;
  readonly frame: Frame;
}

export function Acting({ waiting, frame }: ActingProps): ReactNode {
  const { session } = useTable();
  const draft = useTableState((state) => state.drafts.at(-1));
  const entries = (draft ?? frame).branches.flatMap((branch) => {
    const action = waiting.actions.find(({ name }) => name === branch.action);
    return action ? [{ action, branch }] : [];
  });
  const meant = draft ? draft.action : plainStart(frame)?.action;
  const named = entries.find(({ action }) => action.name === meant);
  // Passing is the commonest click, so it keeps one place however long the list is.
  const pinned = entries.length > 1 ? entries.find(({ action }) => action.name === "pass") : undefined;
  const back = (
    <Button
      variant="quiet"
      icon={ArrowLeft}
      title="Backspace goes back; Escape starts over"
      onClick={() => session.back()}
    >
      Back
    </Button>
  );
  const trail = [
    ...(named ? [capitalised(named.action.label)] : []),
    ...(draft?.picks ?? []).map(({ value }) => titleOf(value)),
  ];

  return (
    <>
      <Heading player={waiting.player} tools={draft ? back : pinned && <ActionButtons entries={[pinned]} />}>
        {trail.length > 0 ? trail.join(" › ") : capitalised(waiting.turn)}
      </Heading>
      <div className="ask-body">
        <Actors about={waiting.about} />
        {named ? (
          <Stage key={frame.moves} stage={draft?.picks.length ?? 0} {...named} />
        ) : (
          <ActionList entries={entries.filter((entry) => entry !== pinned)} />
        )}
        {!named && <Hint />}
      </div>
    </>
  );
}

/** The crew member, say, whose turn it is. */
function Actors({ about }: { readonly about: readonly Shown[] }): ReactNode {
  const pieces = useTableState((state) => state.frame?.view.pieces);
  if (about.length === 0) return null;
  return (
    <p className="ask-actors">
      {about.map((value) => {
        const piece = pieces?.find(({ id }) => "id" in value && id === value.id);
        return (
          <span key={value.text}>
            {piece && <PieceToken piece={piece} size={28} />}
            {capitalised(value.text)}
            {piece && <Badges look={piece.look} />}
          </span>
        );
      })}
    </p>
  );
}

function Hint(): ReactNode {
  const { targets, idle } = useTableState((state) => state.lights);
  const pieces = useTableState((state) => state.frame?.view.pieces);
  const kinds = new Set(
    [...targets].flatMap(([id, { option }]) => {
      const isDrawn =
        option.value.kind !== "piece" ||
        pieces?.some((piece) => piece.id === id && (!piece.isCard || piece.cell !== null));
      return isOpen(option) && isDrawn ? (THINGS.get(option.value.kind) ?? []) : [];
    }),
  );
  if (kinds.size === 0) return null;
  return <p className="ask-hint">{`Or click a lit ${anyOf([...kinds])}${idle ? " first" : ""}.`}</p>;
}

function Stage({ stage, action, branch }: Entry & { readonly stage: number }): ReactNode {
  const { session } = useTable();
  const hint = action.doc && (
    <p className="ask-hint">
      <Prose text={action.doc} />
    </p>
  );
  if (stage >= (action.form ?? Infinity))
    return (
      <>
        <StageForm key={stage} action={action} branch={branch} />
        {hint}
      </>
    );
  return (
    <>
      <p className="ask-prompt">
        {capitalised(action.stages[stage] ?? "")}?
        {action.stages.length > 1 && <span className="ask-step">{`${stage + 1} of ${action.stages.length}`}</span>}
      </p>
      <Options key={stage} options={branch.options ?? []} onPick={(option) => void session.pick(option)} />
      {hint}
    </>
  );
}

function ActionList({ entries }: { readonly entries: readonly Entry[] }): ReactNode {
  const [showsRefused, setShowsRefused] = useState(false);
  if (entries.length <= SHORT_LIST) return <ActionButtons entries={entries} />;

  const open = entries.filter(({ branch }) => isOpen(branch));
  const refused = entries.filter(({ branch }) => !isOpen(branch));
  const sections = [...new Set(open.map(({ action }) => action.section))];
  return (
    <>
      {open.length <= 2 * SHORT_LIST || sections.length === 1 ? (
        <ActionButtons entries={open} />
      ) : (
        <div className="ask-sections">
          {sections.map((section) => (
            <div key={section}>
              <h4>{section ?? "Other"}</h4>
              <ActionButtons entries={open.filter(({ action }) => action.section === section)} />
            </div>
          ))}
        </div>
      )}
      {refused.length > 0 && (
        <button
          type="button"
          className="ask-more"
          aria-expanded={showsRefused}
          onClick={() => setShowsRefused(!showsRefused)}
        >
          {showsRefused ? <ChevronDown size={12} aria-hidden /> : <ChevronRight size={12} aria-hidden />}
          {refused.length} not possible now
        </button>
      )}
      {showsRefused && (
        <ul className="ask-refused">
          {refused.map(({ action, branch }) => (
            <li key={action.name} title={action.doc ?? undefined}>
              <strong>{capitalised(action.label)}</strong> {branch.refusal}
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

function ActionButtons({ entries }: { readonly entries: readonly Entry[] }): ReactNode {
  const { session } = useTable();
  return (
    <div className="ask-buttons">
      {entries.map(({ action, branch }) => (
        <OfferButton
          key={action.name}
          doc={action.doc}
          refusal={branch.refusal}
          onClick={() => void session.chooseAction(branch)}
          onPointerEnter={() => session.pointAction(isOpen(branch) ? action.name : null)}
          onPointerLeave={() => session.pointAction(null)}
          onFocus={() => session.pointAction(isOpen(branch) ? action.name : null)}
          onBlur={() => session.pointAction(null)}
        >
          <Icon name={action.look.icon} />
          {capitalised(action.label)}
        </OfferButton>
      ))}
    </div>
  );
}
