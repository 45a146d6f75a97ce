import type { Move, OptionView } from "../../../runtime/index";
import type { Branch, Setup } from "../../engine/index";
import type { FrameCall } from "./connection";
import { type Draft, isOpen, type Progress, type Stager, withName, withPick, withTarget } from "./draft";
import { GameSession } from "./game-session";
import { asksBot } from "./lights";
import type { Pace, TableState } from "./state";
import { meaningOf } from "./touching";

export class TableSession extends GameSession {
  private sought: number | null = null;

  referee(on: boolean): Promise<void> {
    return this.change((api) => api.referee(on), { correcting: on, inspected: null });
  }

  setCorrecting(correcting: boolean): void {
    this.update({ correcting, placing: null, drafts: [], inspected: null });
  }

  place(placing: TableState["placing"]): void {
    this.update({ placing });
  }

  play(move: Move): Promise<void> {
    return this.advance(() => Promise.resolve({ move }));
  }

  playBot(): Promise<void> {
    const { frame } = this.state;
    return this.queue(async (connection) => {
      if (this.state.frame === frame) this.show(await connection.frame((api) => api.playBot()));
    });
  }

  undo(): Promise<void> {
    return this.travel((api) => api.undo());
  }

  redo(): Promise<void> {
    return this.travel((api) => api.redo());
  }

  /** While the slider is dragged, only its latest place counts. */
  seek(moves: number): Promise<void> {
    this.sought = moves;
    return this.travel(
      (api) => api.seek(moves),
      () => this.sought === moves,
    );
  }

  liftCurtain(): Promise<void> {
    return this.change((api) => api.liftCurtain());
  }

  seatBots(bots: readonly string[], minds?: Setup["minds"]): Promise<void> {
    return this.change((api) => api.seatBots(bots, minds));
  }

  chooseAction(branch: Branch): Promise<void> {
    if (!isOpen(branch)) return this.refuse(branch.refusal);
    return this.advance((draft, stager) => withName(draft, branch.action, stager));
  }

  pick(option: OptionView): Promise<void> {
    if (!isOpen(option)) return this.refuse(option.refusal);
    if (this.state.frame?.view.waiting.kind !== "action") return this.play({ kind: "pick", keys: [option.key] });
    return this.advance((draft, stager) => withPick(draft, option, stager));
  }

  /** A click on a card that only this action picks from where it lies. */
  pickFor(action: string, id: string): Promise<void> {
    return this.advance((draft, stager) => withTarget(draft, id, action, stager));
  }

  /** Takes in hand what is being dragged, and says whether it did. It doesn't where that alone would make a move. */
  async lift(id: string, action?: string): Promise<boolean> {
    if (this.state.frame?.view.waiting.kind !== "action") return false;
    await this.advance(async (draft, stager) => {
      const progress = await withTarget(draft, id, action ?? draft.action, stager);
      return "draft" in progress ? progress : { refusal: null };
    });
    return this.state.lights.picked.has(id);
  }

  /** A click on a piece, a cell, an edge or a card, on the board or on its sheet. */
  async touch(id: string): Promise<void> {
    const { frame, correcting, placing } = this.state;
    if (!frame) return;
    if (placing) {
      this.place(null);
      return placing(frame.view.pieces.find((piece) => piece.id === id)?.cell ?? id);
    }
    if (correcting) return this.inspect(id);
    const { ticks, cancels, inspects, picks } = meaningOf(id, frame, this.state);
    if (ticks !== undefined) this.tick(ticks);
    if (cancels) this.cancel();
    if (inspects !== undefined) this.inspect(inspects);
    if (picks) await this.pick(picks);
  }

  /** A second time, it lets the piece go. */
  inspect(id: string | null): void {
    this.update({ inspected: id === this.state.inspected ? null : id });
  }

  tick(index: number): void {
    const { frame, ticked } = this.state;
    const waiting = frame?.view.waiting;
    if (waiting?.kind !== "some") return;
    const refusal = waiting.options[index]?.refusal ?? null;
    if (refusal !== null) this.update({ refusal });
    else this.update({ ticked: ticked.includes(index) ? ticked.filter((each) => each !== index) : [...ticked, index] });
  }

  back(): void {
    this.update({ drafts: this.state.drafts.slice(0, -1), refusal: null });
  }

  cancel(): void {
    this.update({ drafts: [], ticked: [], refusal: null, inspected: null, placing: null });
  }

  point(pointed: string | null): void {
    if (pointed !== this.state.pointed) this.update({ pointed });
  }

  pointAction(pointedAction: string | null): void {
    this.update({ pointedAction });
  }

  setPaused(paused: boolean): void {
    this.update({ paused, faults: [] });
  }

  setWriting(writing: TableState["writing"]): void {
    this.update({ writing });
  }

  setPace(pace: Pace): void {
    this.update({ pace });
  }

  async refuse(refusal: string | null): Promise<void> {
    this.update({ refusal });
  }

  /** A bot would at once overwrite the moves that were undone, so it waits to be told. */
  private travel(call: FrameCall, isWanted: () => boolean = () => true): Promise<void> {
    return this.queue(async (connection) => {
      if (!isWanted()) return;
      const frame = await connection.frame(call);
      this.show(frame, asksBot(frame) && frame.canRedo ? { paused: true } : {});
    });
  }

  private advance(step: (draft: Draft, stager: Stager) => Promise<Progress>): Promise<void> {
    const { asked } = this;
    return this.queue(async (connection) => {
      const { frame, drafts } = this.state;
      if (!frame || this.asked !== asked) return;
      const { waiting } = frame.view;
      const progress = await step(drafts.at(-1) ?? { action: null, picks: [], branches: frame.branches }, {
        actions: waiting.kind === "action" ? waiting.actions : [],
        branches: (action, keys) => connection.ask((api) => api.branches(action, keys)),
      });
      if (this.asked !== asked) return;
      if ("refusal" in progress) this.update(progress);
      else if ("draft" in progress)
        this.update({ drafts: [...drafts, progress.draft], refusal: null, inspected: null, pointedAction: null });
      else
        this.show(await connection.frame((api) => api.play(frame.question, progress.move)), {
          trail: this.state.preview?.path ?? [],
          previous: null,
          inspected: null,
          pointedAction: null,
        });
    });
  }
}
