import { Undo2 } from "lucide-react";
import { type ClipboardEvent, type KeyboardEvent, type ReactNode, useId, useState } from "react";
import type { Format, Tunable } from "../../../compiler/index";
import type { Tuner } from "./tuner";

const WIDTH = { least: 3, most: 44 };

interface CellProps {
  readonly tuner: Tuner;
  readonly value: Tunable;
  readonly id?: string;
  /** This is called when several cells are pasted here. */
  readonly onPaste?: (text: string) => void;
}

/** Edits one value. What is typed counts on Enter, or on leaving the cell. */
export function Cell({ tuner, value, id, onPaste }: CellProps): ReactNode {
  const [draft, setDraft] = useState<{ readonly text: string; readonly state: "typed" | "sent" | "refused" } | null>(
    null,
  );
  const listId = useId();
  const shown = draft?.text ?? value.text;
  async function send(typed: string | null): Promise<void> {
    const sent = { text: typed ?? value.usual ?? "", state: "sent" } as const;
    setDraft(sent);
    const isMade = await tuner.apply([{ kind: "value", value, typed }]);
    setDraft((now) => (now !== sent ? now : isMade ? null : { ...sent, state: "refused" }));
  }
  function commit(): void {
    if (draft?.state !== "typed") return;
    if (draft.text === value.text) setDraft(null);
    else void send(draft.text);
  }
  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    const arrow = options.length === 0 && { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const step = event.key === "Enter" ? (event.shiftKey ? -1 : 1) : arrow;
    if (event.key === "Escape") {
      setDraft(null);
      tuner.store.setState({ refusal: null });
    }
    if (!step) return;
    event.preventDefault();
    if (!moveFocus(event.currentTarget, step)) commit();
  }
  function paste(event: ClipboardEvent): void {
    const text = event.clipboardData.getData("text/plain");
    if (!onPaste || !/[\t\n]/.test(text.trim())) return;
    event.preventDefault();
    setDraft(null);
    onPaste(text);
  }

  const options = optionsOf(value.format);
  const shared = {
    id,
    "aria-label": value.label,
    "aria-invalid": draft?.state === "refused",
    onKeyDown,
    onPaste: paste,
  };
  return (
    <span className="tune-cell" data-tuned={value.usual !== null} data-format={value.format.kind}>
      {value.format.kind === "yesNo" ? (
        <input
          {...shared}
          type="checkbox"
          checked={(draft?.state === "sent" ? shown : value.text) === "yes"}
          onChange={({ target }) => void send(target.checked ? "yes" : "no")}
        />
      ) : (
        <input
          {...shared}
          spellCheck={false}
          autoComplete="off"
          style={{ width: `calc(${Math.min(WIDTH.most, Math.max(WIDTH.least, shown.length))}ch + 18px)` }}
          title={shown.length > WIDTH.most ? shown : undefined}
          list={options.length > 0 ? listId : undefined}
          value={shown}
          data-typing={draft?.state === "typed"}
          onChange={({ target }) => setDraft({ text: target.value, state: "typed" })}
          onFocus={({ target }) => target.select()}
          onBlur={commit}
        />
      )}
      {options.length > 0 && draft && (
        <datalist id={listId}>
          {options.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
      )}
      {value.usual !== null && (
        <button
          type="button"
          className="tune-usual"
          aria-label={`Put ${value.label} back to ${value.usual}`}
          title={`Put it back to ${value.usual}`}
          onClick={() => void send(null)}
        >
          <Undo2 size={11} aria-hidden />
          <span>{value.usual}</span>
        </button>
      )}
    </span>
  );
}

function optionsOf(format: Format): string[] {
  if (format.kind === "optional") return optionsOf(format.item);
  return format.kind === "row" ? format.rows.map(({ name }) => name) : [];
}

/** Goes to the same column of the next or previous row. It says whether there is one. */
function moveFocus(from: HTMLElement, step: number): boolean {
  const cell = from.closest("td");
  const row = step > 0 ? cell?.parentElement?.nextElementSibling : cell?.parentElement?.previousElementSibling;
  const next = cell && row?.children[cell.cellIndex]?.querySelector("input");
  next?.focus();
  return !!next;
}
