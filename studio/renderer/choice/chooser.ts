/**
 * The one choice of scenario, house rules and settings, which every view shows and obeys.
 *
 * Invariant: no view keeps a choice of its own. Names that the rules lack for now stay in it, so that cutting and
 * pasting a house rule leaves its tick alone. Guarded by tests/e2e/choice.test.ts.
 */
import { createStore, type StoreApi } from "zustand";
import { layeredOn } from "../../../runtime/index";
import type { GameChoice } from "../../../table/engine/index";
import { selectionOf } from "../../../table/engine/selection";
import type { SharedChoice } from "../../../table/ui/index";
import { USUAL_CHOICE } from "../../../table/ui/start/switching";
import type { Displaced } from "../../worker/clashes";
import type { Checker } from "../analysis/checker";
import type { Project } from "../project/project";
import { NewHouses } from "./new-houses";

/** A game in progress should hear of "50", and not of the "5" that was typed on the way. */
const TYPING_PAUSE = 600;

export interface ChoiceState {
  readonly choice: GameChoice;
  /** The house rules that have just lost their tick to a later one. */
  readonly displaced: readonly Displaced[];
}

export class Chooser implements SharedChoice {
  readonly store: StoreApi<ChoiceState>;
  private readonly listeners = new Set<() => void>();
  private pause: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly checker: Checker,
    private readonly project: Project,
  ) {
    const given = project.state.choice;
    this.store = createStore<ChoiceState>(() => ({ choice: given ?? USUAL_CHOICE, displaced: [] }));
    const newHouses = new NewHouses(given !== null);
    checker.store.subscribe(({ good }, before) => {
      if (!good || good === before.good) return;
      const usedBefore = before.good?.usedWith ?? (given ? good.usedWith : {});
      const isUsedAnew = JSON.stringify(good.usedWith) !== JSON.stringify(usedBefore);
      const layered = isUsedAnew ? { ...this.current, ...layeredOn(selectionOf(this.current), good.usedWith) } : null;
      const choice = newHouses.ticked(layered ?? this.current, good);
      if (choice === this.current) void this.settleClashes();
      else this.choose(choice);
    });
  }

  get current(): GameChoice {
    return this.store.getState().choice;
  }

  choose(choice: GameChoice, displaced: readonly Displaced[] = []): void {
    const isTyping = JSON.stringify(choice.settings) !== JSON.stringify(this.current.settings);
    this.store.setState({ choice, displaced });
    this.project.store.setState({ choice });
    clearTimeout(this.pause);
    this.pause = setTimeout(() => this.announce(), isTyping ? TYPING_PAUSE : 0);
    void this.settleClashes();
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  private announce(): void {
    for (const listener of this.listeners) listener();
  }

  private async settleClashes(): Promise<void> {
    const choice = this.current;
    const displaced = choice.houses.length > 1 ? await this.checker.displaced(choice) : [];
    if (displaced.length === 0 || choice !== this.current) return;
    const houses = choice.houses.filter((house) => !displaced.some(({ name }) => name === house));
    this.choose({ ...choice, houses }, displaced);
  }
}
