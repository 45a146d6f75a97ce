import type { Site } from "../emit/program";
import { type ChoiceQuestion, isOpen, validAnswer } from "../machine/choices";
import type { Machine } from "../machine/machine";
import type { Chance, Random } from "../machine/random";
import type { Die } from "../values/dice";
import { asList, type List, type Value } from "../values/value";
import type { RecordedEvent } from "./record";

type RecordedAnswer = Extract<RecordedEvent, { player: string }>;

/**
 * Answers chance from a generator, and keeps what came up. While a step is replayed, what was recorded under it comes
 * first: missing dice are rolled, and spare ones dropped. The generator moves on either way, so a replayed game goes
 * on as the first would have.
 */
export class Recorder implements Chance {
  private events: RecordedEvent[] = [];
  private recorded: RecordedEvent[] = [];

  constructor(
    private readonly machine: Machine,
    private readonly random: Random,
  ) {}

  replay(events: readonly RecordedEvent[]): void {
    this.recorded = [...events];
  }

  /** The next dice show these faces. */
  load(dice: readonly RecordedEvent[]): void {
    this.recorded.unshift(...dice);
  }

  take(): RecordedEvent[] {
    return this.events.splice(0);
  }

  face(die: Die): number {
    const fresh = this.random.face(die);
    const recorded = this.pull((event) => "die" in event && event.die === die.name);
    const face = recorded && "face" in recorded && die.shows(recorded.face) ? recorded.face : fresh;
    this.events.push({ die: die.name, face });
    return face;
  }

  lot(options: List, { type }: Site): number {
    const identity = (index: number): string => this.machine.keys.identity(options[index], type);
    const fresh = this.random.lot(options);
    const recorded = this.pull((event) => "drawn" in event);
    const wanted = recorded && "drawn" in recorded && recorded.drawn !== identity(fresh) ? recorded.drawn : null;
    const found = wanted === null ? -1 : options.findIndex((_, index) => identity(index) === wanted);
    const index = found < 0 ? fresh : found;
    this.events.push({ drawn: identity(index) });
    return index;
  }

  note(choice: ChoiceQuestion, answer: Value, lone: boolean): void {
    const { names } = this.machine;
    const picked = choice.kind === "one" ? [answer] : asList(answer);
    const keys = picked.map((item) =>
      choice.kind === "share" || isOpen(choice) ? `${item}` : this.machine.keys.identity(item, choice.optionType),
    );
    this.events.push({ player: names.playerName(choice.player), prompt: choice.prompt, answer: keys, lone });
  }

  /** A choice that was settled without asking uses up its recorded answer, if it has one. */
  noteLone(choice: ChoiceQuestion, answer: Value): void {
    this.pull((event) => "prompt" in event && event.prompt === choice.prompt);
    this.note(choice, answer, true);
  }

  /** The recorded answer to a choice: the next with its prompt, or else the player's next one. Undefined if none fits. */
  recordedAnswer(choice: ChoiceQuestion): Value {
    const { names } = this.machine;
    const own = (event: RecordedEvent): event is RecordedAnswer =>
      "player" in event && event.player === names.playerName(choice.player);
    const event = this.pull((it) => own(it) && it.prompt === choice.prompt) ?? this.pull((it) => own(it) && !it.lone);
    if (!event || !own(event)) return undefined;
    if (isOpen(choice)) return validAnswer(choice, event.answer[0]);
    if (choice.kind === "share") return validAnswer(choice, event.answer.map(Number));
    const picked = event.answer.map((key) =>
      choice.options.find((option) => this.machine.keys.identity(option, choice.optionType) === key),
    );
    return validAnswer(choice, choice.kind === "one" ? picked[0] : picked);
  }

  /** Whether the step being replayed has an answer left that a player gave. */
  get hasAnswers(): boolean {
    return this.recorded.some((event) => "player" in event && !event.lone);
  }

  /** Whether the step being replayed has a die left that was rolled. */
  get hasDice(): boolean {
    return this.recorded.some((event) => "die" in event);
  }

  private pull(fits: (event: RecordedEvent) => boolean): RecordedEvent | undefined {
    const index = this.recorded.findIndex(fits);
    return index < 0 ? undefined : this.recorded.splice(index, 1)[0];
  }
}
