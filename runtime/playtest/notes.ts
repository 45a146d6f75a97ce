import type { Note } from "../views/view";

/** A new move has followed move `moves`. Notes on the moves that it replaces are kept, at the last that still stands. */
export function notesAfterMove(notes: readonly Note[], moves: number): readonly Note[] {
  if (notes.every(({ move }) => move <= moves)) return notes;
  return notes.map((note) => (note.move > moves ? { replaced: note.move, ...note, move: moves } : note));
}

export function noteText({ text, replaced }: Note): string {
  return replaced === undefined ? text : `${text} (on a move ${replaced} that was taken back)`;
}
