import type { ReactNode } from "react";
import { Button, Dialog } from "../../ui/controls/index";

export interface RulePlace {
  readonly path: string;
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

function reveal(mark: HTMLElement | null): void {
  mark?.scrollIntoView({ block: "center" });
}

/** With no editor to jump to, a line of the log opens the rule that wrote it here. */
export function RuleDialog({ place, onClose }: { readonly place: RulePlace; readonly onClose: () => void }): ReactNode {
  const { path, text, start, end } = place;
  return (
    <Dialog
      title={path.slice(path.lastIndexOf("/") + 1)}
      onClose={onClose}
      actions={<Button onClick={onClose}>Close</Button>}
    >
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <pre className="player-rule" tabIndex={0}>
        {text.slice(0, start)}
        <mark ref={reveal}>{text.slice(start, end)}</mark>
        {text.slice(end)}
      </pre>
    </Dialog>
  );
}
