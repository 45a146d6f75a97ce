import type { Rule } from "../bundle/bundle";
import type { Type } from "../bundle/code";
import { BOOL, INT, PLAYER } from "../bundle/types";
import { HEADER } from "../link/layout";
import { contextIndexes, parametersOf } from "../link/parameters";
import { CHOOSES, ROLLS } from "../link/summary";
import { actionsOf } from "../link/weave";
import { itemAt } from "../problem";
import { quietly } from "./expressions";
import { wantMenu } from "./menus";
import type { Output } from "./output";
import { ASK_AGAIN, LOG_NUMBER, NO_ACTION, TRY_ENDINGS } from "./program";
import { callRoutine, tryEndings } from "./routines";
import { ALL, CONTROL, SEEN } from "./tracking";
import type { Writer } from "./writer";

const NOTHING: Type = { kind: "nothing" };

/** The body of a turn: the player takes actions until one ends it, or none is legal. */
export function takeTurn(w: Writer, index: number, turn: Extract<Rule, { kind: "turn" }>): void {
  const { out } = w;
  const { at } = turn;
  w.topic = "turn";
  const menu = wantMenu(out, index);
  const player = w.copy(quietly(w, turn.by), PLAYER);
  const context = [player, ...turn.parameters.map((parameter) => w.local(parameter.id))];
  const outerPlayer = w.copy(`S[${HEADER.onTurn}]`, PLAYER);
  const site = out.site(at, { name: turn.name });
  const { tracking } = w;
  const audiences = [ALL, ...turn.parameters.map(({ id }) => tracking?.audienceOf(id) ?? ALL)];
  const asking = audiences.every((each) => each === ALL) ? `[${context}]` : `[${context}],[${audiences}]`;
  // Everyone sees who is asked, whatever brought the turn about.
  const openUp = (): void => void (tracking && w.do(`${CONTROL}=${SEEN}=${ALL}`));
  const outerControl = tracking?.copy(CONTROL, "control");
  w.do(`M.openTurn(${site},${player})`);
  const depth = w.traced ? w.copy(`T.turn(${site},${player})`, LOG_NUMBER) : null;

  w.labelled("loop", (loop) => {
    w.do(`S[${HEADER.onTurn}]=${player}`);
    let picked: string;
    if (out.variant.pauses) {
      w.trace("T.quiet++");
      const open = w.copy(`${menu.any}(d+1,${context})`, BOOL);
      w.trace("T.quiet--");
      openUp();
      w.if(`!${open}`, () => w.jump("break", loop));
      picked = w.invoke(CHOOSES, INT, at, [], () => `M.decide(${index},${asking})`);
      w.if(`${picked}===${ASK_AGAIN}`, () => w.jump("continue", loop));
      if (out.variant.lasting) {
        w.if(`${picked}===${TRY_ENDINGS}`, () => {
          tryEndings(w, at);
          w.jump("continue", loop);
        });
      }
    } else picked = w.copy(`${menu.pick}(d+1,${context},M.botFor(${player}))`, INT);
    w.if(`${picked}===${NO_ACTION}`, () => w.jump("break", loop));
    w.if(`!M.beginAction(${picked})`, () => w.leave("undefined"));

    const ended = w.copy("false", BOOL);
    w.catching(ended, () => {
      for (const action of actionsOf(out.weave, index)) {
        const { context: seen, parameters } = itemAt(out.weave.bundle.actions, action);
        const values = [
          ...contextIndexes(turn, seen).map((from, to) => [itemAt(context, from), itemAt(seen, to).type] as const),
          ...parameters.map(({ item }, stage) => [`M.picked[${stage}]`, item.type] as const),
        ];
        w.if(`${picked}===${action}`, () => {
          const question = `M.actionQuestion(${index},${asking})`;
          drawFaceDown(w, question, action);
          if (taintedPlaces(out, action).length > 0) w.do(`O.beginsAction(${question},${action})`);
          w.do(callRoutine(w, { kind: "action", index: action }, NOTHING, at, values));
          if (w.around.catcher) w.jump("break", w.around.catcher.label);
        });
      }
    });
    openUp();
    w.catching(ended, () => tryEndings(w, at));
    if (out.variant.lasting) w.if("M.haltsHere()", () => w.leave("undefined"));
    w.if(turn.once ? "true" : ended, () => w.jump("break", loop));
  });
  w.do(`S[${HEADER.onTurn}]=${outerPlayer}`);
  if (outerControl) w.do(`${CONTROL}=${outerControl}`);
  w.trace(`T.leaveTurn(${site},${depth})`);
}

/** Draws an item for each parameter that was picked blind. Nobody observes the lot. */
function drawFaceDown(w: Writer, question: string, action: number): void {
  const plans = w.out.picks[action] ?? [];
  if (!plans.some(({ offersSecrets }) => offersSecrets)) return;
  const { parameters } = itemAt(w.out.weave.bundle.actions, action);
  // The machine's `picked` doesn't outlast a pause.
  const picks = parameters.map(({ item }, stage) =>
    w.copy(`M.picked[${stage}]`, { kind: "optional", inner: item.type }),
  );
  for (const [stage, { item, list }] of parameters.entries()) {
    if (!plans[stage]?.offersSecrets) continue;
    const pick = itemAt(picks, stage);
    w.if(`${pick}===undefined`, () => {
      const items = w.copy(`O.drawable(${question},${action},[${picks}])`, list.type);
      const site = w.out.site(list.at, { type: item.type });
      w.do(`${SEEN}=0`);
      w.set(pick, `${items}[${w.invoke(ROLLS, INT, list.at, [], () => `M.lot(${site},${items})`)}]`);
      w.do(`${SEEN}=${ALL}`);
    });
  }
  for (const [stage, pick] of picks.entries()) w.do(`M.picked[${stage}]=${pick}`);
}

/** The places, among an action's context and parameters, of those that may be hidden from someone. */
export function taintedPlaces({ weave, secrecy }: Output, index: number): number[] {
  const locals = parametersOf(weave, { kind: "action", index });
  return locals.flatMap(({ id }, place) => (secrecy?.isTaintedVariable(id) ? [place] : []));
}
