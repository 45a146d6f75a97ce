import { Tooltip as Radix } from "radix-ui";
import type { ReactElement, ReactNode } from "react";

export interface TooltipProps {
  /** With no content there is no tooltip. */
  readonly content: ReactNode;
  readonly children: ReactElement;
}

export function Tooltip({ content, children }: TooltipProps): ReactNode {
  return (
    <Radix.Provider delayDuration={400} disableHoverableContent>
      <Radix.Root>
        <Radix.Trigger asChild>{children}</Radix.Trigger>
        {content && (
          <Radix.Portal>
            <Radix.Content className="tooltip" sideOffset={6} collisionPadding={8}>
              {content}
            </Radix.Content>
          </Radix.Portal>
        )}
      </Radix.Root>
    </Radix.Provider>
  );
}
