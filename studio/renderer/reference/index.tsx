import { lazy, type ReactNode, Suspense } from "react";
import { createStore, useStore } from "zustand";
import type { MenuCommand } from "../../host/host";

const Reference = lazy(async () => ({ default: (await import("./reference")).Reference }));

/** Once opened, the reference stays in the page, and so keeps its place. */
const shown = createStore<"not yet" | "open" | "closed">(() => "not yet");
/** The place is an object, so that going to the same address again scrolls again. */
const place = createStore(() => ({ address: "language.md" }));
let opener: Element | null = null;

export function openReferenceAt(address: string): void {
  place.setState({ address });
  if (shown.getState() !== "open") toggleReference();
}

export function toggleReference(): void {
  const opening = shown.getState() !== "open";
  if (opening) opener = document.activeElement;
  else if (opener instanceof HTMLElement) opener.focus();
  shown.setState(opening ? "open" : "closed", true);
}

export function ReferencePane(): ReactNode {
  const state = useStore(shown);
  const here = useStore(place);
  if (state === "not yet") return null;
  return (
    <Suspense>
      <Reference open={state === "open"} place={here} onGo={openReferenceAt} onClose={toggleReference} />
    </Suspense>
  );
}

/** While the reference is being read, the Edit menu must not reach the rules behind it. Says whether it took the command. */
export function editInReference(command: MenuCommand): boolean {
  const focused = document.activeElement;
  const pane = focused?.closest(".reference");
  if (!pane) return false;
  if (command !== "find" && command !== "replace") return !(focused instanceof HTMLInputElement);
  pane.querySelector("input")?.select();
  return true;
}
