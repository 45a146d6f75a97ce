/** Answers chance and choices from an example's `rolls` and `picks`. */
import type { Type } from "../bundle/code";
import { itemType, required } from "../bundle/types";
import type { Site } from "../emit/program";
import { type ChoiceQuestion, describeAnswers, isOpen, isOrdered, validAnswer } from "../machine/choices";
import type { Machine } from "../machine/machine";
import type { Chance } from "../machine/random";
import { fault, problem, RulesError } from "../problem";
import type { Die } from "../values/dice";
import { RolledDie } from "../values/roll";
import { asNumber, distinct, isList, type List, type Value } from "../values/value";
import { counted, listed } from "../values/words";

interface Given {
  readonly site: Site;
  get(): Value;
}

export class Script implements Chance {
  private readonly queues: Readonly<Record<"rolls" | "picks", Given[]>> = { rolls: [], picks: [] };

  constructor(private readonly machine: Machine) {}

  add(site: Site, get: () => Value): void {
    this.queues[site.statement?.kind === "rolls" ? "rolls" : "picks"].push({ site, get });
  }

  /** Evaluates the answers that were only promised. */
  fix(): void {
    for (const queue of Object.values(this.queues)) {
      for (const [index, { site, get }] of queue.entries()) {
        const value = get();
        queue[index] = { site, get: () => value };
      }
    }
  }

  face(die: Die, asking: Site): number {
    const given = this.next("rolls", `the face of a ${die.name}`, asking);
    const face = asNumber(given.get());
    if (!die.shows(face)) throw misfit(`A ${die.name} has no face ${face}.`, given, asking);
    return face;
  }

  lot(options: List, asking: Site): number {
    const [upcoming] = this.queues.picks;
    // Where every item is the same there is nothing to pick, though an example may name it all the same.
    if (
      distinct(options).length === 1 &&
      !(upcoming && this.find(options, asking.type, upcoming.get(), upcoming.site.type) >= 0)
    )
      return 0;
    const given = this.next("picks", "what is drawn", asking);
    const index = this.find(options, asking.type, given.get(), given.site.type);
    if (index >= 0) return index;
    const offered = listed(
      distinct(options)
        .slice(0, 12)
        .map((option) => this.machine.names.text(option, asking.type)),
      "or",
    );
    throw misfit(`${this.written(given)} can't be drawn here.`, given, asking, `It can be ${offered}.`);
  }

  choose(choice: ChoiceQuestion): Value {
    const { site, optionType, prompt } = choice;
    if (isOrdered(choice) && distinct(choice.options).length === 1 && !this.upcomingFits(choice)) return choice.options;
    const given = this.next("picks", `the answer to "${prompt}"`, site);
    const answer = validAnswer(choice, this.resolve(choice, given));
    if (answer !== undefined) return answer;
    const offered = describeAnswers(choice, (option) => this.machine.names.text(option, optionType));
    throw misfit(`${this.written(given)} is not an answer to "${prompt}".`, given, site, `It takes ${offered}.`);
  }

  private upcomingFits(choice: ChoiceQuestion): boolean {
    const [upcoming] = this.queues.picks;
    return upcoming !== undefined && validAnswer(choice, this.resolve(choice, upcoming)) !== undefined;
  }

  refuseLeftovers(): void {
    for (const [name, noun] of [
      ["rolls", "roll"],
      ["picks", "pick"],
    ] as const) {
      const queue = this.queues[name];
      if (queue[0])
        throw fault(`This example leaves ${counted(queue.length, noun)} unused, from here on.`, queue[0].site.at);
    }
  }

  private next(queue: "rolls" | "picks", wanted: string, asking: Site): Given {
    const given = this.queues[queue].shift();
    if (given) return given;
    throw fault(
      `This example needs ${wanted} here, and has no \`${queue}\` left.`,
      asking.at,
      `Add it to a \`${queue}\` line.`,
    );
  }

  private resolve(choice: ChoiceQuestion, given: Given): Value {
    const { kind, options, optionType } = choice;
    const value = given.get();
    const { type } = given.site;
    if (kind === "share" || isOpen(choice)) return value;
    if (kind === "one") return options[this.find(options, optionType, value, type)];
    const left = [...options];
    return (isList(value) ? value : [value]).map((item) => {
      const index = this.find(left, optionType, item, isList(value) ? itemType(type) : type);
      return index < 0 ? undefined : left.splice(index, 1)[0];
    });
  }

  /** Rows match by name, and a rolled die by its face. */
  private find(options: List, optionType: Type, value: Value, type: Type): number {
    if (required(type).kind === "int" && options.some((option) => option instanceof RolledDie)) {
      return options.findIndex((option) => option instanceof RolledDie && option.value === value);
    }
    const key = this.machine.keys.key(value, type);
    return options.findIndex((option) => this.machine.keys.key(option, optionType) === key);
  }

  private written(given: Given): string {
    return `\`${this.machine.names.source(given.get(), given.site.type)}\``;
  }
}

function misfit(message: string, given: Given, asking: Site, hint?: string): RulesError {
  return new RulesError({
    ...problem(message, given.site.at, hint),
    related: [{ at: asking.at, label: "it is wanted here" }],
  });
}
