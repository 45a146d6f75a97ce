import { StickyNote, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Note, noteText } from "../../../runtime/index";
import { Button, IconButton, Popover } from "../../../ui/controls/index";
import type { Frame } from "../../engine/index";
import { useTable } from "../state/context";

export function Notes({ frame: { notes, moves } }: { readonly frame: Frame }): ReactNode {
  const { session } = useTable();
  const [text, setText] = useState("");
  const keep = (kept: readonly Note[]): void => void session.change((api) => api.setNotes(kept));
  return (
    <Popover label="Notes" align="end" trigger={<IconButton icon={StickyNote} label="Notes" />}>
      <form
        className="table-form table-notes"
        onSubmit={(event) => {
          event.preventDefault();
          keep([...notes, { move: moves, text: text.trim() }].sort((a, b) => a.move - b.move));
          setText("");
        }}
      >
        <div>
          <input
            className="input"
            aria-label={`A note on move ${moves}`}
            placeholder={`A note on move ${moves}`}
            value={text}
            onChange={(event) => setText(event.target.value)}
          />
          <Button type="submit" variant="primary" disabled={text.trim() === ""}>
            Pin it
          </Button>
        </div>
        {notes.map((note, place) => (
          <div key={String(place)}>
            <button type="button" className="table-link" onClick={() => void session.seek(note.move)}>
              Move {note.move}
            </button>
            <span>{noteText(note)}</span>
            <IconButton
              icon={X}
              label={`Delete the note “${note.text}”`}
              onClick={() => keep(notes.toSpliced(place, 1))}
            />
          </div>
        ))}
      </form>
    </Popover>
  );
}
