import type { Action } from "../bundle/bundle";
import { LEGAL, NO_ACTION } from "../emit/program";
import { contextIndexes } from "../link/parameters";
import { actionsOf } from "../link/weave";
import { itemAt } from "../problem";
import { asList, asNumber, equal, type List, type Value } from "../values/value";
import { spaced } from "../values/words";
import type { Machine } from "./machine";
import type { ActionQuestion } from "./position";
import type { Random } from "./random";

export interface Picked {
  readonly action: number;
  readonly values: List;
}

/** What the player on turn may do, stage by stage, in the position that the machine holds. */
export class Menu {
  readonly actions: readonly number[];

  constructor(
    private readonly machine: Machine,
    readonly question: ActionQuestion,
  ) {
    this.actions = actionsOf(machine.program.weave, question.turn);
  }

  declaration(action: number): Action {
    return itemAt(this.machine.program.weave.bundle.actions, action);
  }

  named(name: string): number | undefined {
    return this.actions.find((action) => this.declaration(action).name === name);
  }

  /** Whether an action that starts with these parameters can be completed. */
  allows(action: number, values: List = []): boolean {
    return this.ask(`can${action}_${values.length}`, action, values) === LEGAL;
  }

  /** The options of the next stage, whether or not they can be completed. */
  options(action: number, values: List): List {
    return asList(this.ask(`list${action}_${values.length}`, action, values));
  }

  openOptions(action: number, values: List): List {
    return asList(this.ask(`open${action}_${values.length}`, action, values));
  }

  /** Why an action that starts with these parameters, each of which is on offer, can't be completed; null if it can. */
  refusal(action: number, values: List = []): string | null {
    if (this.allows(action, values)) return null;
    const parameter = this.declaration(action).parameters[values.length];
    if (!parameter) return `${this.ask(`why${action}`, action, values)}`;
    const options = this.options(action, values);
    // The option that gets furthest is the one that the player most likely has in mind.
    const reach = options
      .slice(0, 200)
      .map((option) => asNumber(this.ask(`can${action}_${values.length + 1}`, action, [...values, option])));
    if (options.length === 0) return `there is no ${spaced(parameter.item.name)} to choose`;
    return this.refusal(action, [...values, options[reach.indexOf(Math.max(...reach))]]);
  }

  /** The same for a whole action, whose parameters may be anything. */
  check({ action, values }: Picked): string | null {
    const { name, parameters } = this.declaration(action);
    if (!this.actions.includes(action)) return `\`${name}\` is not part of the turn \`${this.turnName}\``;
    for (const [stage, { item }] of parameters.entries()) {
      const value = values[stage];
      if (this.options(action, values.slice(0, stage)).some((option) => equal(option, value))) continue;
      return `${this.machine.names.text(value, item.type)} is not an option for \`${item.name}\``;
    }
    return this.refusal(action, values);
  }

  /** Picks as the `random` bot does. */
  pickEvenly(bot: Random): Picked | null {
    const { machine, question } = this;
    const action = asNumber(machine.query(`pick${question.turn}`, [...question.context, bot]));
    return action === NO_ACTION
      ? null
      : { action, values: machine.picked.slice(0, this.declaration(action).parameters.length) };
  }

  /** Whether the turn still has a legal action besides `pass`. */
  get isOpen(): boolean {
    return this.machine.query(`any${this.question.turn}`, this.question.context) === true;
  }

  get turnName(): string {
    return itemAt(this.machine.program.weave.bundle.rules, this.question.turn).name;
  }

  /** What an action sees besides its parameters: `me`, and those of the turn. */
  contextOf(action: number): List {
    const { machine, question } = this;
    const turn = itemAt(machine.program.weave.bundle.rules, question.turn);
    return contextIndexes(turn, this.declaration(action).context).map((index) => question.context[index]);
  }

  private ask(name: string, action: number, values: List): Value {
    return this.machine.query(name, [...this.contextOf(action), ...values]);
  }
}

/** Answers the question at hand with an action that is known to be legal. */
export function takeAction(machine: Machine, { action, values }: Picked): Value {
  machine.picked.splice(0, values.length, ...values);
  return machine.resume(action);
}
