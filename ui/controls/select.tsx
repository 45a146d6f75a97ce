import { Check, ChevronDown } from "lucide-react";
import { Select as Radix } from "radix-ui";
import type { ReactNode } from "react";

export interface SelectProps<T extends string> {
  /** Screen readers call the list by this name. */
  readonly label: string;
  readonly value: T;
  /** No value may be empty. */
  readonly options: readonly { readonly value: T; readonly label: string }[];
  readonly onChange: (value: T) => void;
  readonly disabled?: boolean;
  readonly className?: string;
}

export function Select<T extends string>(props: SelectProps<T>): ReactNode {
  const { label, value, options, onChange, disabled = false, className = "" } = props;
  const pick = (picked: string): void => {
    const option = options.find((each) => each.value === picked);
    if (option) onChange(option.value);
  };
  return (
    <Radix.Root value={value} onValueChange={pick} disabled={disabled}>
      <Radix.Trigger
        className={`button button-plain select ${className}`}
        aria-label={label}
        title={options.find((option) => option.value === value)?.label}
      >
        <span className="select-value">
          <Radix.Value />
        </span>
        <ChevronDown size={14} aria-hidden />
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content className="popover select-list" position="popper" sideOffset={4} collisionPadding={8}>
          <Radix.Viewport>
            {options.map((option) => (
              <Radix.Item key={option.value} value={option.value} className="select-item">
                <Radix.ItemText>{option.label}</Radix.ItemText>
                <Radix.ItemIndicator asChild>
                  <Check size={14} aria-hidden />
                </Radix.ItemIndicator>
              </Radix.Item>
            ))}
          </Radix.Viewport>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
