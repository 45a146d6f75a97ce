import { Minus, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { LIMITS, type Waiting } from "../../../runtime/index";
import { Button, IconButton } from "../../../ui/controls/index";
import { sizesInWords } from "../../../ui/words";
import { isDetail } from "../log/entries";
import { Dice } from "../parts/dice";
import { useTable, useTableState } from "../state/context";
import { idOf } from "../state/draft";
import { Heading } from "./heading";
import { OptionLabel, Options } from "./options";

interface ChoiceProps<Kind extends Waiting["kind"]> {
  readonly choice: Extract<Waiting, { kind: Kind }>;
}

function Prompt({ text }: { readonly text: string }): ReactNode {
  return (
    <p className="ask-prompt" aria-live="polite">
      {text}
    </p>
  );
}

/** A question that comes straight after a roll is most likely about it. */
function RollInQuestion(): ReactNode {
  const dice = useTableState((state) => state.frame?.view.log.findLast((line) => !isDetail(line))?.dice);
  return dice && dice.length > 0 && <Dice dice={dice} size={30} />;
}

export function ChooseOne({ choice }: ChoiceProps<"one">): ReactNode {
  const { session } = useTable();
  return (
    <>
      <Heading player={choice.player}>Choose one</Heading>
      <div className="ask-body">
        <RollInQuestion />
        <Prompt text={choice.prompt} />
        <Options key={choice.prompt} options={choice.options} onPick={(option) => void session.pick(option)} />
      </div>
    </>
  );
}

export function TypeAnswer({ choice }: ChoiceProps<"text">): ReactNode {
  const { session } = useTable();
  const [text, setText] = useState(choice.suggestion);
  return (
    <>
      <Heading player={choice.player}>Type an answer</Heading>
      <form
        className="ask-body"
        onSubmit={(event) => {
          event.preventDefault();
          void session.play({ kind: "text", text: text.trim() || choice.suggestion });
        }}
      >
        <Prompt text={choice.prompt} />
        <input
          className="input"
          aria-label={choice.prompt}
          placeholder={choice.suggestion}
          maxLength={LIMITS.typedText}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <div className="ask-buttons">
          <Button type="submit" variant="primary">
            Answer
          </Button>
        </div>
      </form>
    </>
  );
}

export function ChooseSome({ choice }: ChoiceProps<"some">): ReactNode {
  const { session } = useTable();
  const ticked = useTableState((state) => state.ticked);
  const picked = (choice.ordered ? ticked : ticked.toSorted((a, b) => a - b)).flatMap(
    (index) => choice.options[index] ?? [],
  );
  const keys = picked.map(({ key }) => key);
  return (
    <>
      <Heading player={choice.player}>
        {choice.ordered ? "Pick them all, top first" : `Choose ${sizesInWords(choice.sizes)}`}
      </Heading>
      <div className="ask-body">
        <Prompt text={choice.prompt} />
        <Options
          key={choice.prompt}
          options={choice.options}
          ticked={ticked}
          onPick={(_, index) => session.tick(index)}
        />
      </div>
      <Confirm ready={choice.sizes.includes(keys.length)} onConfirm={() => void session.play({ kind: "pick", keys })}>
        {choice.ordered && keys.length > 0
          ? picked.map(({ value }) => value.text).join(", then ")
          : `${keys.length} chosen`}
      </Confirm>
    </>
  );
}

export function Share({ choice }: ChoiceProps<"share">): ReactNode {
  const { session } = useTable();
  const [amounts, setAmounts] = useState<readonly number[]>(() => choice.options.map(() => 0));
  const left = choice.points - amounts.reduce((sum, amount) => sum + amount, 0);

  return (
    <>
      <Heading player={choice.player}>Share out {choice.points}</Heading>
      <div className="ask-body">
        <RollInQuestion />
        <Prompt text={choice.prompt} />
        {choice.options.map(({ key, value }, index) => {
          const amount = amounts[index] ?? 0;
          const give = (wanted: number): void =>
            setAmounts(amounts.with(index, Math.max(0, Math.min(amount + left, wanted))));
          return (
            <div
              key={`${key} ${String(index)}`}
              className="ask-share"
              onPointerEnter={() => session.point(idOf({ key, value }))}
              onPointerLeave={() => session.point(null)}
            >
              <span>
                <OptionLabel value={value} />
              </span>
              <IconButton
                icon={Minus}
                label={`Less for ${value.text}`}
                aria-disabled={amount === 0}
                onClick={() => give(amount - 1)}
              />
              <input
                className="input"
                inputMode="numeric"
                aria-label={value.text}
                value={amount}
                onChange={(event) => give(Number(event.target.value.replace(/\D/g, "")))}
              />
              <IconButton
                icon={Plus}
                label={`More for ${value.text}`}
                aria-disabled={left === 0}
                onClick={() => give(amount + 1)}
              />
            </div>
          );
        })}
      </div>
      <Confirm ready={left === 0} onConfirm={() => void session.play({ kind: "share", amounts })}>
        {left} left to share
      </Confirm>
    </>
  );
}

interface ConfirmProps {
  readonly ready: boolean;
  readonly onConfirm: () => void;
  readonly children: ReactNode;
}

function Confirm({ ready, onConfirm, children }: ConfirmProps): ReactNode {
  return (
    <div className="ask-confirm">
      <span role="status">{children}</span>
      <Button variant="primary" disabled={!ready} onClick={onConfirm}>
        Confirm
      </Button>
    </div>
  );
}
