/** Turns what a person types into a move, one stage at a time. */
import type { ActionView, Move, OptionView, Seat, Waiting } from "../../runtime/index";
import { firstSentence, type Terminal } from "../terminal";

/** Gives a line that is no command, or null for `back`. */
export type Ask = () => Promise<string | null>;

interface Entry {
  readonly label: string;
  readonly alias: string;
  readonly note: string;
  readonly refusal: string | null;
}

const REFUSALS_SHOWN = 6;
const FEW_NUMBERS = 12;

const entryOf = ({ key, value, refusal }: OptionView): Entry => ({ label: value.text, alias: key, note: "", refusal });
const simplified = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[\s_(),]+/g, " ")
    .trim();

/** "0 to 40", for consecutive numbers. These are typed as they are, not by their place in a list. */
function runOf(entries: readonly Entry[]): string | null {
  const first = Number(entries[0]?.label);
  const isRun = entries.length > FEW_NUMBERS && entries.every(({ label }, place) => label === `${first + place}`);
  return isRun ? `${first} to ${first + entries.length - 1}` : null;
}

export class Menus {
  constructor(
    private readonly terminal: Terminal,
    private readonly ask: Ask,
  ) {}

  /** Gives null if the player went back from the first stage. */
  async move(seat: Seat, waiting: Waiting): Promise<Move | null> {
    switch (waiting.kind) {
      case "action":
        return this.action(
          seat,
          `${waiting.player}: ${[waiting.turn, ...waiting.about.map(({ text }) => text)].join(", ")}`,
          waiting.actions,
        );
      case "one": {
        const option = await this.pick(`${waiting.player}: ${waiting.prompt}`, waiting.options, entryOf);
        return option && { kind: "pick", keys: [option.key] };
      }
      case "text": {
        this.terminal.heading(`${waiting.player}: ${waiting.prompt}`);
        if (waiting.suggestion) this.terminal.say(`Press Enter for "${waiting.suggestion}".`, "dim");
        const text = await this.ask();
        return text === null ? null : { kind: "text", text: text || waiting.suggestion };
      }
      case "some":
        return this.some(waiting);
      case "share":
        return this.share(waiting);
      case "dice":
        return { kind: "dice", faces: null };
      case "other":
      case "over":
        return null;
    }
  }

  private async action(seat: Seat, title: string, actions: readonly ActionView[]): Promise<Move | null> {
    const action = await this.pick(title, actions, ({ label, name, doc, refusal }) => ({
      label,
      alias: name,
      note: firstSentence(doc),
      refusal,
    }));
    if (!action) return null;
    const keys: string[] = [];
    while (keys.length < action.stages.length) {
      const stage = `${action.label}: ${action.stages[keys.length]}`;
      const option = await this.pick(stage, seat.options(action.name, keys), entryOf);
      if (option) keys.push(option.key);
      else if (keys.pop() === undefined) return this.action(seat, title, actions);
    }
    return { kind: "action", action: action.name, keys };
  }

  private list(title: string, entries: readonly Entry[]): void {
    const { terminal } = this;
    const refused = entries.filter(({ refusal }) => refusal !== null);
    terminal.heading(title);
    terminal.table(
      entries.filter(({ refusal }) => refusal === null).map(({ label, note }, index) => [`${index + 1}`, label, note]),
      "r",
    );
    for (const { label, refusal } of refused.slice(0, REFUSALS_SHOWN)) terminal.say(`  -  ${label}: ${refusal}`, "dim");
    const more = refused.length - REFUSALS_SHOWN;
    if (more > 0) terminal.say(`  -  and ${more} more that are refused; \`why\` lists them`, "dim");
  }

  private async pick<Item>(
    title: string,
    items: readonly Item[],
    describe: (item: Item) => Entry,
  ): Promise<Item | null> {
    const entries = items.map((item) => ({ ...describe(item), item }));
    const offered = entries.filter(({ refusal }) => refusal === null);
    const run = runOf(offered);
    const show = (): void => (run ? this.terminal.heading(`${title} (${run})`) : this.list(title, entries));
    show();
    for (;;) {
      const answer = await this.ask();
      if (answer === null) return null;
      const wanted = simplified(answer);
      const named = entries.filter(({ label, alias }) => simplified(label) === wanted || simplified(alias) === wanted);
      const begun = offered.filter(({ label }) => !run && wanted !== "" && simplified(label).startsWith(wanted));
      const entry =
        /^\d+$/.test(answer) && !run
          ? offered[Number(answer) - 1]
          : (named[0] ?? (begun.length === 1 ? begun[0] : undefined));
      if (entry?.refusal === null) return entry.item;
      if (entry) this.terminal.say(`Not now: ${entry.refusal}`, "yellow");
      else if (wanted === "why") {
        if (offered.length === entries.length) this.terminal.say("Nothing is refused.");
        this.terminal.table(entries.flatMap(({ label, refusal }) => (refusal === null ? [] : [[label, refusal]])));
      } else if (wanted === "") show();
      else if (run) this.terminal.say(`Type a number from ${run}, or \`help\`.`, "yellow");
      else this.terminal.say(`Type a number from 1 to ${offered.length}, a name, or \`help\`.`, "yellow");
    }
  }

  private async numbers(instruction: string, fits: (numbers: number[]) => boolean): Promise<number[] | null> {
    for (;;) {
      this.terminal.say(instruction, "yellow");
      const answer = await this.ask();
      if (answer === null) return null;
      const numbers =
        answer === "none" ? [] : answer.split(/[\s,]+/).map((word) => (/^\d+$/.test(word) ? Number(word) : -1));
      if (!numbers.includes(-1) && fits(numbers)) return numbers;
    }
  }

  private async some({
    player,
    prompt,
    options,
    sizes,
    ordered,
  }: Extract<Waiting, { kind: "some" }>): Promise<Move | null> {
    const offered = options.filter(({ refusal }) => refusal === null);
    this.list(`${player}: ${prompt}`, options.map(entryOf));
    const numbers = await this.numbers(
      ordered
        ? "Type all of these numbers, top first, with spaces between them."
        : `Type ${sizes.join(" or ")} of these numbers, with spaces between them${sizes.includes(0) ? "; for 0, type `none`" : ""}.`,
      (picked) =>
        sizes.includes(picked.length) && new Set(picked).size === picked.length && picked.every((n) => offered[n - 1]),
    );
    return numbers && { kind: "pick", keys: numbers.flatMap((n) => offered[n - 1]?.key ?? []) };
  }

  private async share({ player, prompt, options, points }: Extract<Waiting, { kind: "share" }>): Promise<Move | null> {
    this.list(`${player}: ${prompt}`, options.map(entryOf));
    const amounts = await this.numbers(
      `Type ${options.length} numbers that add up to ${points}, one for each in this order.`,
      (given) => given.length === options.length && given.reduce((sum, amount) => sum + amount, 0) === points,
    );
    return amounts && { kind: "share", amounts };
  }
}
