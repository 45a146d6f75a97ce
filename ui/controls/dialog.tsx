import { Dialog as Radix } from "radix-ui";
import type { ReactNode } from "react";

export interface DialogProps {
  readonly title: string;
  readonly description?: ReactNode;
  /** Called on Escape, or a click outside. */
  readonly onClose: () => void;
  /** The row of buttons at its foot. */
  readonly actions?: ReactNode;
  readonly children?: ReactNode;
}

/** A modal dialog, open for as long as it is mounted. */
export function Dialog({ title, description, onClose, actions, children }: DialogProps): ReactNode {
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="dialog-scrim" />
        <Radix.Content className="dialog" {...(description ? {} : { "aria-describedby": undefined })}>
          <Radix.Title className="dialog-title">{title}</Radix.Title>
          {description && <Radix.Description className="dialog-description">{description}</Radix.Description>}
          {children}
          {actions && <div className="dialog-actions">{actions}</div>}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
