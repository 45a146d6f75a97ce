import { type ReactNode, useState } from "react";
import type { OptionView } from "../../../runtime/index";
import { capitalised } from "../../../runtime/index";
import { Button } from "../../../ui/controls/index";

/** Up to this many numbers are buttons. */
const FEW_NUMBERS = 12;

export interface Run {
  readonly least: number;
  readonly most: number;
}

/** The ends of a long list of consecutive numbers, in either order. Null for any other list. */
export function runOf(options: readonly OptionView[]): Run | null {
  const numbers = options.map(({ value }) => (value.kind === "number" ? value.value : Number.NaN));
  const [first = Number.NaN, last = Number.NaN] = [numbers[0], numbers.at(-1)];
  const step = Math.sign(last - first);
  const isRun =
    numbers.length > FEW_NUMBERS && step !== 0 && numbers.every((each, place) => each === first + step * place);
  return isRun ? { least: Math.min(first, last), most: Math.max(first, last) } : null;
}

interface NumberFieldProps extends Run {
  readonly options: readonly OptionView[];
  readonly onPick: (option: OptionView, index: number) => void;
}

export function NumberField({ least, most, options, onPick }: NumberFieldProps): ReactNode {
  const [text, setText] = useState(
    () => (options.find(({ refusal }) => refusal === null) ?? options[0])?.value.text ?? "",
  );
  const index = options.findIndex(
    ({ value }) => value.kind === "number" && text !== "" && value.value === Number(text),
  );
  const option = options[index];
  const obstacle = option ? option.refusal : `type a whole number from ${least} to ${most}`;
  const field = { min: least, max: most, value: text };
  return (
    <form
      className="ask-number"
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        if (option && obstacle === null) onPick(option, index);
      }}
    >
      <input
        className="input"
        type="number"
        aria-label={`A number from ${least} to ${most}`}
        aria-invalid={obstacle !== null}
        {...field}
        onChange={(event) => setText(event.target.value)}
      />
      <input type="range" aria-hidden tabIndex={-1} {...field} onChange={(event) => setText(event.target.value)} />
      <Button type="submit" variant="primary" disabled={obstacle !== null}>
        Confirm
      </Button>
      <p className={obstacle === null ? "ask-hint" : "ask-obstacle"} role="status">
        {capitalised(obstacle ?? `from ${least} to ${most}`)}
      </p>
    </form>
  );
}
