import type { Action } from "../bundle/bundle";
import { LEGAL, NO_ACTION, type Program } from "../emit/program";
import { contextIndexes } from "../link/parameters";
import { actionsOf } from "../link/weave";
import { itemAt } from "../problem";
import { asList, asNumber, distinct, equal, type List, type Value } from "../values/value";
import { spaced } from "../values/words";
import type { Machine } from "./machine";
import type { ActionQuestion } from "./position";
import type { Random } from "./random";

export interface Picked {
  readonly action: number;
  readonly values: List;
}

/** The answer to any question: an action for a turn, and a value for anything else. */
export type Answer = Picked | { readonly value: Value };

/** The one option of a stage that is picked blind. The item is drawn by lot as the action begins. */
export const FACE_DOWN = undefined;

/** How to ask the generated code about one action of one turn. The names are by stage. */
interface ActionQueries {
  readonly context: readonly number[];
  readonly can: readonly string[];
  readonly list: readonly string[];
  readonly open: readonly string[];
}

interface TurnMenu {
  readonly actions: readonly number[];
  readonly pick: string;
  /** The entries are indexed by action. */
  readonly entries: (ActionQueries | undefined)[];
}

/** Bots open a menu at every decision that they try, so what depends on the turn alone is worked out once. */
const turnMenus = new WeakMap<Program, TurnMenu[]>();

function turnMenuOf(program: Program, turn: number): TurnMenu {
  let known = turnMenus.get(program);
  if (!known) {
    known = [];
    turnMenus.set(program, known);
  }
  known[turn] ??= { actions: actionsOf(program.weave, turn), pick: `pick${turn}`, entries: [] };
  return known[turn];
}

/** What the player on turn may do, stage by stage, in the position that the machine holds. */
export class Menu {
  readonly actions: readonly number[];
  private readonly turn: TurnMenu;

  constructor(
    private readonly machine: Machine,
    readonly question: ActionQuestion,
  ) {
    this.turn = turnMenuOf(machine.program, question.turn);
    this.actions = this.turn.actions;
  }

  declaration(action: number): Action {
    return itemAt(this.machine.program.weave.bundle.actions, action);
  }

  named(name: string): number | undefined {
    return this.actions.find((action) => this.declaration(action).name === name);
  }

  /** Whether an action that starts with these parameters can be completed. */
  allows(action: number, values: List = []): boolean {
    if (values.includes(FACE_DOWN)) return this.turnedUp(action, values).some((each) => this.allows(action, each));
    return this.ask("can", action, values) === LEGAL;
  }

  /** The options of the next stage, whether or not they can be completed. */
  options(action: number, values: List): List {
    return this.offered("list", action, values);
  }

  openOptions(action: number, values: List): List {
    return this.offered("open", action, values);
  }

  /** The options of the next stage as they really are, face down or not. */
  items(action: number, values: List): List {
    return asList(this.ask("list", action, values));
  }

  /** Whether the player may not see the options of the next stage. */
  isFaceDown(action: number, values: List): boolean {
    const { machine, question } = this;
    if (!machine.program.picks[action]?.[values.length]?.offersSecrets) return false;
    const { knowledge } = machine;
    const [known = values] = values.includes(FACE_DOWN) ? this.turnedUp(action, values) : [];
    return (knowledge.ofList(question, action, known) & knowledge.bitOf(question.player)) === 0;
  }

  /** The items behind a stage that is face down, with equal ones as often as they are there. */
  copies(action: number, values: List): List {
    const [known = values] = this.turnedUp(action, values);
    const offered = this.items(action, known);
    const listed = asList(this.machine.query(`listed${action}_${known.length}`, [...this.contextOf(action), ...known]));
    return listed.filter((item) => offered.some((option) => equal(option, item)));
  }

  /** What may be drawn for the first stage of a whole action that is face down. */
  drawable({ action, values }: Picked): List {
    const stage = values.indexOf(FACE_DOWN);
    return this.copies(action, values.slice(0, stage)).filter((item) => this.allows(action, values.with(stage, item)));
  }

  /** A legal action, with an item drawn for each stage that is face down. */
  drawn({ action, values }: Picked, random: Random): Picked {
    if (!values.includes(FACE_DOWN)) return { action, values };
    const items = this.drawable({ action, values });
    const item = items[items.length > 1 ? random.below(items.length) : 0];
    return this.drawn({ action, values: values.with(values.indexOf(FACE_DOWN), item) }, random);
  }

  /** Why an action that starts with these parameters, each of which is on offer, can't be completed; null if it can. */
  refusal(action: number, values: List = []): string | null {
    if (this.allows(action, values)) return null;
    if (values.includes(FACE_DOWN)) return this.refusal(action, this.turnedUp(action, values)[0]);
    const parameter = this.declaration(action).parameters[values.length];
    if (!parameter) return `${this.machine.query(`why${action}`, [...this.contextOf(action), ...values])}`;
    const options = this.items(action, values);
    // The option that gets furthest is the one that the player most likely has in mind.
    const reach = options.slice(0, 200).map((option) => asNumber(this.ask("can", action, [...values, option])));
    if (options.length === 0) return `there is no ${spaced(parameter.item.name)} to choose`;
    return this.refusal(action, [...values, options[reach.indexOf(Math.max(...reach))]]);
  }

  /** Says why a whole action is refused, or gives null if it is legal. Its parameters may be anything. */
  check({ action, values }: Picked): string | null {
    const { name, parameters } = this.declaration(action);
    if (!this.actions.includes(action)) return `\`${name}\` is not part of the turn \`${this.turnName}\``;
    for (const [stage, { item }] of parameters.entries()) {
      const value = values[stage];
      if (this.items(action, values.slice(0, stage)).some((option) => equal(option, value))) continue;
      return `${this.machine.names.text(value, item.type)} is not an option for \`${item.name}\``;
    }
    return this.refusal(action, values);
  }

  /** Picks as the `random` bot does. */
  pickEvenly(bot: Random): Picked | null {
    const { machine } = this;
    const action = this.pickInPlace(bot);
    return action === NO_ACTION
      ? null
      : { action, values: machine.picked.slice(0, this.declaration(action).parameters.length) };
  }

  /** Picks an action evenly, and leaves its parameters in the machine's `picked`. */
  pickInPlace(bot: Random): number {
    const { context } = this.question;
    const given = new Array<Value | Random>(context.length + 1);
    for (let index = 0; index < context.length; index++) given[index] = context[index];
    given[context.length] = bot;
    return asNumber(this.machine.query(this.turn.pick, given));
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
    return this.entry(action).context.map((index) => this.question.context[index]);
  }

  private offered(about: "list" | "open", action: number, values: List): List {
    const options = values.includes(FACE_DOWN)
      ? distinct(this.turnedUp(action, values).flatMap((each) => asList(this.ask(about, action, each))))
      : asList(this.ask(about, action, values));
    return options.length > 0 && this.isFaceDown(action, values) ? [FACE_DOWN] : options;
  }

  /** Every way to put real items in place of those that are face down. */
  private turnedUp(action: number, values: List): List[] {
    return values.reduce<List[]>(
      (starts, value) =>
        starts.flatMap((start) => {
          const items = this.items(action, start);
          return items.flatMap((item) => (value === FACE_DOWN || equal(item, value) ? [[...start, item]] : []));
        }),
      [[]],
    );
  }

  private ask(about: "can" | "list" | "open", action: number, values: List): Value {
    const entry = this.entry(action);
    const known: Value[] = [];
    for (const index of entry.context) known.push(this.question.context[index]);
    for (const value of values) known.push(value);
    return this.machine.query(itemAt(entry[about], values.length), known);
  }

  private entry(action: number): ActionQueries {
    const known = this.turn.entries[action];
    if (known) return known;
    const { context, parameters } = this.declaration(action);
    const named = (about: string): string[] =>
      Array.from({ length: parameters.length + 1 }, (_, stage) => `${about}${action}_${stage}`);
    const turn = itemAt(this.machine.program.weave.bundle.rules, this.question.turn);
    const entry = {
      context: contextIndexes(turn, context),
      can: named("can"),
      list: named("list"),
      open: named("open"),
    };
    this.turn.entries[action] = entry;
    return entry;
  }
}

/** Answers the question at hand with an action that is known to be legal. */
export function takeAction(machine: Machine, { action, values }: Picked): Value {
  machine.picked.splice(0, values.length, ...values);
  return machine.resume(action);
}
