import { type ComponentProps, type ReactNode, useEffect, useState } from "react";
import type { OptionView, Shown } from "../../../runtime/index";
import { capitalised, counted } from "../../../runtime/index";
import { commonNamesake, isTile, nameBeside, titleOf } from "../../../scene/index";
import { Button, Tooltip } from "../../../ui/controls/index";
import { Back, Face } from "../cards/card";
import { useZoom } from "../cards/zoom";
import { colourOf } from "../parts/colours";
import { Icon } from "../parts/icons";
import { tipFor } from "../parts/tip";
import { PieceToken } from "../parts/token";
import { Value } from "../parts/value";
import { useTable, useTableState } from "../state/context";
import { idOf, isOpen } from "../state/draft";
import { NumberField, runOf } from "./number-field";

/** Past this many options, refused ones are left to the board and the sheets, and squares to the board. */
const FEW = 12;
/** Past this many options, a filter is offered. */
const MANY = 40;

interface OfferButtonProps extends ComponentProps<"button"> {
  readonly doc: string | null;
  readonly refusal: string | null;
  readonly hasTip?: boolean;
}

/** A refused one can still be reached and pressed, so that it can say why. */
export function OfferButton({ doc, refusal, hasTip = true, onFocus, ...button }: OfferButtonProps): ReactNode {
  return (
    <Tooltip content={hasTip && tipFor(doc, refusal)}>
      <Button
        className="ask-button"
        aria-disabled={refusal !== null}
        aria-description={refusal ?? undefined}
        onFocus={(event) => {
          onFocus?.(event);
          // A new question puts the focus here by itself, and a tooltip would cover that question.
          if (event.relatedTarget === null) event.preventDefault();
        }}
        {...button}
      />
    </Tooltip>
  );
}

interface OptionLabelProps {
  readonly value: Shown;
  /** What all the options are called after, which none need repeat. */
  readonly holder?: string;
}

export function OptionLabel({ value, holder }: OptionLabelProps): ReactNode {
  if (value.kind === "bool") return value.value ? "Yes" : "No";
  if (value.kind === "none") return "None";
  if (value.kind === "hidden")
    return (
      <>
        <Back look={undefined} />
        {value.text}
      </>
    );
  if (value.kind === "piece") return <PieceLabel {...value} text={nameBeside(holder, value.text)} />;
  if (value.kind === "edge") return capitalised(value.text.replace(/^the /, ""));
  if (value.kind === "row" || value.kind === "cell") return <Value value={{ ...value, text: titleOf(value) }} />;
  if (value.kind !== "roll") return <Value value={value} />;
  const [only, ...others] = value.dice;
  return (
    <>
      <Value value={value} />
      {only && others.length === 0 && <span aria-hidden>{only.die}</span>}
    </>
  );
}

function PieceLabel({ id, text, look }: Extract<Shown, { id: string }>): ReactNode {
  const piece = useTableState((state) => state.frame?.view.pieces.find((each) => each.id === id));
  return (
    <>
      {piece && (piece.cell !== null || piece.owner !== null) ? (
        <PieceToken piece={piece} size={18} />
      ) : (
        <Icon name={look?.icon} colour={look && colourOf(look)} />
      )}
      {text}
    </>
  );
}

interface OptionsProps {
  readonly options: readonly OptionView[];
  /** The places of the options that are ticked. It is given only where several may be picked. */
  readonly ticked?: readonly number[];
  readonly onPick: (option: OptionView, index: number) => void;
}

export function Options(props: OptionsProps): ReactNode {
  const run = props.ticked ? null : runOf(props.options);
  return run ? <NumberField key={`${run.least} ${run.most}`} {...run} {...props} /> : <OptionButtons {...props} />;
}

function OptionButtons({ options, ticked, onPick }: OptionsProps): ReactNode {
  const { session } = useTable();
  const [filter, setFilter] = useState("");
  const [listsAll, setListsAll] = useState(false);
  useEffect(() => () => session.point(null), [session]);
  const pieces = useTableState((state) => state.frame?.view.pieces);
  const labels = options.map(({ value }) => value.text);
  const holder = commonNamesake(labels, pieces ?? []);

  const all = options.map((option, index) => ({ option, index }));
  const open = all.filter(({ option }) => isOpen(option));
  const onBoard = open.length > FEW && open.every(({ option }) => ["cell", "edge"].includes(option.value.kind));
  const listed = listsAll || all.length <= FEW ? all : onBoard ? [] : open;
  const matching = listed.filter(({ option }) => option.value.text.toLowerCase().includes(filter.trim().toLowerCase()));

  return (
    <>
      {listed.length > MANY && (
        <input
          className="input"
          aria-label="Find an option"
          placeholder="Find…"
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
      )}
      {listed.length === 0 && (
        <p className="table-muted">
          {open[0]?.option.edge
            ? "Click a lit edge."
            : "Click a lit place, or reach it with the arrow keys on the board."}
        </p>
      )}
      <div className="ask-buttons">
        {matching.slice(0, MANY * 3).map(({ option, index }) => (
          <OptionButton
            key={`${option.key} ${index}`}
            option={option}
            holder={holder}
            isTicked={ticked?.includes(index)}
            onPick={() => onPick(option, index)}
          />
        ))}
      </div>
      {matching.length > MANY * 3 && <p className="ask-hint">{matching.length - MANY * 3} more: type to find them.</p>}
      {listed.length < all.length && (
        <button type="button" className="ask-more" onClick={() => setListsAll(true)}>
          List all {counted(all.length, "option")}
        </button>
      )}
    </>
  );
}

interface OptionButtonProps {
  readonly option: OptionView;
  readonly holder: string | undefined;
  readonly isTicked: boolean | undefined;
  readonly onPick: () => void;
}

/** Pointing at a card's button shows the card, in place of a tooltip. */
function OptionButton({ option, holder, isTicked, onPick }: OptionButtonProps): ReactNode {
  const { session } = useTable();
  const { value, refusal } = option;
  const zoom = useZoom(value, refusal);
  const look = "look" in value ? value.look : undefined;
  const tile = useTableState(({ drafts }) => tileIn(drafts.at(-1)?.picks ?? []));
  const isTurn = tile !== undefined && value.kind === "number" && value.value % 30 === 0;
  const isCard = look !== undefined && (look.face !== undefined || isTile(look));
  return (
    <span className="ask-option" {...(isCard && zoom.handlers)}>
      <OfferButton
        doc={value.kind === "row" ? value.doc : null}
        refusal={refusal}
        hasTip={!isCard}
        aria-pressed={isTicked}
        onClick={() => zoom.wasHeld() || onPick()}
        onPointerEnter={() => session.point(idOf(option))}
        onPointerLeave={() => session.point(null)}
        onFocus={() => session.point(idOf(option))}
        onBlur={() => session.point(null)}
      >
        {isCard && isTile(look) && <Face card={value} />}
        {isTurn && <Face card={{ ...tile, look: { ...tile.look, facing: value.value } }} />}
        <OptionLabel value={value} holder={holder} />
      </OfferButton>
      {zoom.large}
    </span>
  );
}

/** Once a tile is picked, a number of degrees is most likely the way to turn it. */
function tileIn(picks: readonly OptionView[]): Extract<Shown, { kind: "row" } | { id: string }> | undefined {
  return picks.flatMap(({ value }) => ("look" in value && value.look && isTile(value.look) ? [value] : []))[0];
}
