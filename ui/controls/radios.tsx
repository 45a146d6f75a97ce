import { RadioGroup } from "radix-ui";
import type { ReactNode } from "react";

export interface RadiosProps<T extends string> {
  /** Screen readers call the group by this name. */
  readonly label: string;
  readonly value: T;
  readonly options: readonly { readonly value: T; readonly label: string; readonly disabled?: boolean }[];
  readonly onChange: (value: T) => void;
}

export function Radios<T extends string>({ label, value, options, onChange }: RadiosProps<T>): ReactNode {
  const pick = (picked: string): void => onChange(options.find((option) => option.value === picked)?.value ?? value);
  return (
    <RadioGroup.Root className="radios" aria-label={label} value={value} onValueChange={pick}>
      {options.map((option) => (
        <RadioGroup.Item className="radio" key={option.value} value={option.value} disabled={option.disabled}>
          {option.label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
