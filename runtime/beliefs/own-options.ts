/** A player's options and refusals are among their observations. They tell something only where they hang on a secret. */
import type { Program } from "../emit/program";
import { actionsOf } from "../link/weave";
import type { Machine } from "../machine/machine";
import { FACE_DOWN, Menu } from "../machine/menu";
import type { ActionQuestion } from "../machine/position";
import { RulesError } from "../problem";
import { contentKey, type List } from "../values/value";

/** Nobody reads through more of an action's options than this. */
const MOST_OPTIONS = 200;

const doubtfulActions = new WeakMap<Program, (readonly number[] | undefined)[]>();

/** The actions of a turn whose options or requirements may read a secret. */
export function actionsOnSecrets({ program }: Machine, { turn }: ActionQuestion): readonly number[] {
  const known = doubtfulActions.get(program) ?? [];
  if (known.length === 0) doubtfulActions.set(program, known);
  known[turn] ??= actionsOf(program.weave, turn).filter((action) => program.secrecy?.menuReadsSecret(action));
  return known[turn];
}

/** Whether the options of the player who is asked may hang on something that they can't see. */
export function optionsTell(machine: Machine, question: ActionQuestion): boolean {
  const { knowledge, pieces } = machine;
  const asked = 1 << pieces.seatOf(question.player);
  if (question.audiences?.some((audience) => !(audience & asked))) return true;
  const doubtful = actionsOnSecrets(machine, question);
  if (doubtful.length === 0) return false;
  const menu = new Menu(machine, question);
  try {
    const [, audience] = knowledge.watching(() => {
      for (const action of doubtful)
        if (menu.allows(action) && menu.declaration(action).parameters.length > 0) menu.openOptions(action, []);
    });
    return !(audience & asked);
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    return false;
  }
}

/** Each option, with the reason why it is refused. Their order says nothing. */
export function ownOptions(machine: Machine, question: ActionQuestion): List {
  const menu = new Menu(machine, question);
  return menu.actions.flatMap((action) => {
    const stages = menu.declaration(action).parameters.length;
    const notes: string[] = [];
    // A whole stage is taken or left, since the order within one may be hidden.
    for (let picks: List[] = [[]]; picks.length > 0 && notes.length + picks.length <= MOST_OPTIONS; ) {
      const next: List[] = [];
      for (const values of picks) {
        const refusal = menu.refusal(action, values);
        const options = refusal === null && values.length < stages ? menu.options(action, values) : [];
        const backs = options.includes(FACE_DOWN) ? menu.copies(action, values).length : null;
        notes.push(contentKey([action, values, refusal, backs ?? options.length]));
        for (const option of options) next.push([...values, option]);
      }
      picks = next;
    }
    return notes.sort();
  });
}
