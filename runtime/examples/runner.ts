/** Runs one example. Its own function calls in here for each statement, and the game runs in between. */
import type { Play, Span } from "../bundle/code";
import { ASK_AGAIN, NO_ACTION, type Site } from "../emit/program";
import { SIGNAL } from "../emit/signal";
import type { ExampleHost } from "../machine/driver";
import type { LogEntry } from "../machine/entry";
import { FRESH_TRACER } from "../machine/log-book";
import type { Answerers, Machine } from "../machine/machine";
import { Menu, type Picked, takeAction } from "../machine/menu";
import type { Stack } from "../machine/position";
import { exploreTest } from "../odds/expected-chance";
import { explore } from "../odds/explore";
import type { OddsTask, Stage } from "../odds/steps";
import { damaged, fault, itemAt } from "../problem";
import { add, sameFraction, toNumber, writeFraction, ZERO } from "../values/fraction";
import { asList, type List, type Value } from "../values/value";
import { Script } from "./script";

const NO_STACK: Stack = { frames: [], question: null };

export class ExampleRunner implements ExampleHost {
  readonly log: LogEntry[] = [];
  private readonly script: Script;
  private readonly answerers: Answerers;
  /** What waits for an action: the flow, and above it any turn that a direct call has opened. */
  private stacks: Stack[] = [];
  private flow: "waiting" | "due" | "started" = "waiting";
  /** The lowest stack is the setup's, which the flow follows with no line of the example in between. */
  private inSetup: boolean = false;
  /** The example's statement that is running. */
  reached: Span | null = null;

  constructor(private readonly machine: Machine) {
    const script = new Script(machine);
    this.script = script;
    this.answerers = { chance: script, chooser: (choice, lone) => (lone === undefined ? script.choose(choice) : lone) };
  }

  run(index: number): void {
    const { machine } = this;
    machine.load(machine.blank);
    machine.driver.example = this;
    machine.answerers = this.answerers;
    machine.tracer.restore(FRESH_TRACER);
    try {
      machine.start(`example${index}`);
      this.reached = null;
      this.script.refuseLeftovers();
    } finally {
      this.log.push(...machine.tracer.take());
    }
  }

  promise(site: number): void {
    this.script.add(this.machine.site(site), () => this.machine.query(`answer${site}`, []));
  }

  setUp(): void {
    this.machine.start("setup");
    this.machine.refuseStrayEndTurn();
    this.stopped();
    this.inSetup = this.stacks.length > 0;
    if (!this.inSetup) this.script.fix();
  }

  reach(site: number): void {
    this.reached = this.machine.site(site).at;
  }

  give(site: number, value: Value): void {
    this.script.add(this.machine.site(site), () => value);
  }

  startFlow(): void {
    if (this.flow === "waiting") this.flow = "due";
    this.look();
    // The example may have changed the position so that the turn at hand has nothing left to do.
    if (this.menu()?.isOpen === false) this.answer(() => this.machine.resume(ASK_AGAIN));
    this.look();
  }

  look(): void {
    if (this.flow !== "due" || this.stacks.length > 0 || this.machine.isOver) return;
    this.flow = "started";
    this.machine.start("flow");
    this.machine.refuseStrayEndTurn();
    this.stopped();
  }

  play(site: number, values: List): void {
    const picked = this.legal(this.machine.site(site), values, this.menu());
    this.answer(() => takeAction(this.machine, picked));
  }

  expectRefused(index: number, values: List): void {
    const site = this.machine.site(index);
    if (typeof this.attempt(site, values, this.menu()) !== "string")
      throw fault("This action is legal here, though the example expects it to be refused.", site.at);
  }

  expect(index: number, holds: boolean, sides: List): void {
    if (holds) return;
    const { at, types } = this.machine.site(index);
    const [left, right] = sides.map((side, position) => this.machine.names.source(side, itemAt(types, position)));
    throw fault(
      left === undefined
        ? "This is false."
        : `This is false: the left side is ${left}, and the right side is ${right}.`,
      at,
    );
  }

  expectLogged(index: number, text: string, wanted: boolean): void {
    const { at } = this.machine.site(index);
    this.log.push(...this.machine.tracer.take());
    const sentences = this.log.filter(({ line }) => line.kind === "say").map(({ line }) => line.text);
    const found = sentences.find((sentence) => sentence.includes(text));
    if (wanted === (found !== undefined)) return;
    if (found !== undefined) throw fault(`The rules have logged this: "${found}"`, at);
    const last = sentences.at(-1);
    const hint = last === undefined ? "No `log` has run yet." : `The last thing that they logged is "${last}"`;
    throw fault(`The rules have not logged "${text}".`, at, hint);
  }

  expectChance(index: number, forTest: List, forArguments: List): void {
    const { machine } = this;
    const site = machine.site(index);
    const { statement } = site;
    if (statement?.kind !== "expectChance") throw damaged();
    const stages: Stage[] = [{ begin: () => machine.start(`test${index}`, forTest) }];
    if (statement.after)
      stages.unshift(...this.stagesOfPlay(site, () => asList(machine.query(`arguments${index}`, forArguments))));

    const here = machine.snapshot();
    const tracing = machine.tracer.save();
    this.log.push(...machine.tracer.take());
    const inquiry: OddsTask<Value> = {
      at: site.at,
      from: here,
      mergesAlike: true,
      stages,
      outcomeOf: (value) => ({ key: `${value}`, outcome: value }),
    };
    const { outcomes, unresolved } = statement.after
      ? explore(machine, inquiry)
      : exploreTest(machine, inquiry, statement.test, forTest);
    machine.load(here);
    machine.answerers = this.answerers;
    machine.tracer.restore(tracing);

    const chance = outcomes.reduce((sum, [holds, share]) => (holds ? add(sum, share) : sum), ZERO);
    const expected = { top: BigInt(statement.numerator), bottom: BigInt(statement.denominator) };
    const roughly = `about ${(toNumber(chance) * 100).toPrecision(4)}%`;
    if (unresolved.top !== 0n)
      throw fault(`This chance is ${roughly}, but can't be found exactly, because a loop in it has no bound.`, site.at);
    if (expected.bottom === 0n || !sameFraction(chance, expected)) {
      throw fault(
        `The chance is ${writeFraction(chance)} (${roughly}), not ${expected.top}/${expected.bottom}.`,
        site.at,
      );
    }
  }

  settle(index: number): void {
    const { machine } = this;
    const { at, type } = machine.site(index);
    const { signal } = machine;
    if (type.kind !== "nothing" && type.kind !== "never") {
      const what =
        signal === SIGNAL.pause ? "opens a turn" : signal === SIGNAL.over ? "ends the game" : "ends the turn";
      throw fault(
        `This ${what} before it has a value.`,
        at,
        "Call it on a line of its own, and expect what it leaves behind.",
      );
    }
    this.stopped();
    if (signal === SIGNAL.endTurn && this.stacks.length > 0) this.answer(() => machine.resume(NO_ACTION));
  }

  /** Reaching the action, and then playing it out: its reactions evenly, up to the next action of the game's own. */
  private stagesOfPlay(site: Site, values: () => List): Stage[] {
    const { machine } = this;
    const top = this.stacks.at(-1) ?? NO_STACK;
    const openActions = ({ frames }: Stack): number =>
      frames.filter(({ point }) => itemAt(machine.program.points, point).isOfAction).length;
    const arrive = (): Value => {
      machine.restack(top);
      if (top.question) return machine.resume(ASK_AGAIN);
      return this.flow === "started" || machine.isOver ? undefined : machine.start("flow");
    };
    const play = (): Value => {
      const { question } = machine;
      return takeAction(
        machine,
        this.legal(site, values(), question?.kind === "action" ? new Menu(machine, question) : null),
      );
    };
    const stages = [
      { begin: arrive, stopsHere: () => true },
      { begin: play, stopsHere: () => openActions(machine) <= openActions(top) },
    ];
    if (!this.inSetup || this.stacks.length > 1) return stages;
    const leaveSetup = (): Value => (machine.question || machine.isOver ? undefined : machine.start("flow"));
    return [...stages, { begin: leaveSetup, stopsHere: () => true }];
  }

  private menu(): Menu | null {
    const question = this.stacks.at(-1)?.question;
    return question?.kind === "action" ? new Menu(this.machine, question) : null;
  }

  /** The action, or why it isn't legal. */
  private attempt(site: Site, values: List, menu: Menu | null): Picked | string {
    const play = playOf(site);
    const declared =
      play.action === "pass" ? [] : itemAt(this.machine.program.weave.bundle.actions, play.action).parameters;
    const missing = declared.findIndex(({ item }, stage) => values[stage] === null && item.type.kind !== "optional");
    if (missing >= 0) throw fault("This is `none`, so there is no such action.", itemAt(play.arguments, missing).at);
    if (!menu) return this.machine.isOver ? "the game is over" : "nobody is on turn";
    const action = play.action === "pass" ? menu.actions.find((each) => menu.declaration(each).passes) : play.action;
    if (action === undefined) return `the turn \`${menu.turnName}\` is not \`optional\``;
    return menu.check({ action, values }) ?? { action, values };
  }

  private legal(site: Site, values: List, menu: Menu | null): Picked {
    const picked = this.attempt(site, values, menu);
    if (typeof picked !== "string") return picked;
    const who = menu ? this.machine.names.playerName(menu.question.player) : "Nobody";
    throw fault(`${who} ${menu ? "can't" : "can"} play this: ${picked}.`, site.at);
  }

  /** Answers the topmost stack. Where that finishes, the one below takes a fresh look at what is legal. */
  private answer(respond: () => void): void {
    const { machine } = this;
    machine.restack(this.stacks.pop() ?? NO_STACK);
    respond();
    const finished = machine.signal !== SIGNAL.pause;
    if (this.stacks.length === 0 && this.flow === "started") machine.refuseStrayEndTurn();
    this.stopped();
    if (finished && this.stacks.length > 0) this.answer(() => machine.resume(ASK_AGAIN));
    if (this.inSetup && this.stacks.length === 0) {
      this.inSetup = false;
      this.look();
    }
  }

  /** Takes over from rules that have stopped running, so that the example's own lines can go on. */
  private stopped(): void {
    const { machine } = this;
    if (machine.question) this.stacks.push({ frames: machine.frames, question: machine.question });
    if (machine.isOver) this.stacks = [];
    machine.restack(NO_STACK);
  }
}

function playOf({ statement }: Site): Play {
  const play =
    statement && "play" in statement ? statement.play : statement?.kind === "expectChance" ? statement.after : null;
  if (!play) throw damaged();
  return play;
}
