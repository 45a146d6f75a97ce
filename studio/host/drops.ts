/** Takes the files that are dropped anywhere on the page. Left alone, a browser would leave the page to show them. */
export function onFilesDropped(listener: (transfer: DataTransfer) => void): void {
  const take = (event: Event): void => {
    // A script can make up a drop, but not a trusted one.
    if (!event.isTrusted || !(event instanceof DragEvent) || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") listener(event.dataTransfer);
    else {
      event.dataTransfer.dropEffect = "copy";
      // The drop goes to this element even if a redraw removes it first, and then the window hears nothing.
      event.target?.addEventListener("drop", take);
    }
  };
  for (const type of ["dragenter", "dragover", "drop"] as const) window.addEventListener(type, take, { capture: true });
}

/** Picks the rules among several files that are dropped together, or else a bundle or a playtest. */
export function gameAmongFiles<Named extends { readonly name: string }>(files: readonly Named[]): Named | undefined {
  return (
    files.find(({ name }) => /\.rules$/i.test(name)) ?? files.find(({ name }) => /\.(?:json|playtest)$/i.test(name))
  );
}

export const NOT_RULES = "Only a `.rules` file, a bundle or a playtest can be dropped here.";
