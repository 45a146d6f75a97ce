/**
 * Who observes what, as the rules run. Generated code knows it as `O`. The log, views, "Why?" and bots all ask here.
 *
 * Invariant: whether a player is in an audience never depends on anything that they have not observed. All that lasts
 * over a pause is in the position. Guarded by tests/properties/secrets.test.ts.
 */

import { EVERYONE, HEADER, ONLOOKER, playerAt, variableSlot } from "../link/layout";
import { contextIndexes } from "../link/parameters";
import type { SecretSink } from "../link/secrecy/sinks";
import { itemAt } from "../problem";
import { asList, asNumber, equal, type List, type Value } from "../values/value";
import type { ChoiceQuestion } from "./choices";
import type { Machine } from "./machine";
import { Menu } from "./menu";
import type { PileRef } from "./piles/store";
import type { ActionQuestion } from "./position";

/** Hears of what players observe besides rolls, draws and answers. It is set by those who imagine other games. */
export interface Observer {
  /** Reports a write to a field or, with no holder, to a state. */
  wrote(index: number, holder: number | null, old: Value, next: Value, audience: number): void;
  said(site: number, parts: List): void;
  piece(what: "spawn" | "remove" | "audience", piece: number): void;
  read(holder: number | null, audience: number): void;
  /** A pile has changed, or who knows its items has. `Piles.seen` gives what each player now sees of it. */
  pile(pile: PileRef): void;
  /** `show` has shown a value, of the site's type. */
  shown(site: number, value: Value, audience: number): void;
  /** Until now, all that happened in a `together` was observed only by those of `Together.round`. */
  endsTogether(): void;
}

/** In generated code an audience has its sign bit set too. A sink without it holds answers back. */
const ALL = -1;
const SIGN = 1 << 31;
const OPEN_ANSWER = { audience: EVERYONE, isFaceDown: false, isPrivate: false };

export class Knowledge {
  observer: Observer | null = null;
  /** Who sees every secret that has been read since `watching` began. */
  private allReads: number = EVERYONE;
  /** What a caller hands to the function that it is about to call, which takes it at once. */
  private readonly given: number[] = [];
  private sink: number = ALL;

  constructor(private readonly machine: Machine) {}

  /** Who knows that the rules have come this way. */
  get control(): number {
    return this.whole(this.machine.word(HEADER.control));
  }

  /** Who observes the roll or draw that is being made, or knows the value that is being worked out. */
  get audience(): number {
    return this.whole(this.machine.word(HEADER.control) & this.machine.word(HEADER.seen));
  }

  bitOf(player: number): number {
    return 1 << this.machine.pieces.seatOf(player);
  }

  /** Who sees a field of a piece, or with no piece a state, as things stand. */
  seersOfVariable(index: number, piece: number | null): number {
    const { fields, states } = this.machine.program.weave.bundle;
    if (piece === null) return itemAt(states, index).secret || itemAt(states, index).isMemory ? 0 : EVERYONE;
    const { secret, pile } = itemAt(fields, index);
    if (pile) return this.machine.piles.audience([index, piece]);
    return secret ? this.machine.pieces.audience(piece, index) : EVERYONE;
  }

  /** Gives the result of some work, and who sees every secret that it read. */
  watching<Result>(work: () => Result): [Result, number] {
    const outer = this.allReads;
    this.allReads = EVERYONE;
    try {
      return [work(), this.allReads];
    } finally {
      this.allReads &= outer;
    }
  }

  /** The rules read something that only these players know. */
  reads(audience: number, holder: number | null = null): void {
    const { words } = this.machine;
    words[HEADER.seen] = (words[HEADER.seen] ?? ALL) & audience;
    this.allReads &= audience;
    this.observer?.read(holder, audience);
  }

  /** The rules bring out something that only these players knew, without reading it. */
  uncovers(audience: number): void {
    this.allReads &= audience;
  }

  /** A piece is about to be revealed, or to change hands. */
  uncoversPiece(piece: number): void {
    for (const field of this.machine.pieces.layoutOf(piece).fields) this.uncovers(this.seersOfVariable(field, piece));
  }

  /** Settles who observes the answer to the choice that is being put. `faces` are those who know its options. */
  ofAnswer(player: number, faces: number): Pick<ChoiceQuestion, "audience" | "isFaceDown" | "isPrivate"> {
    const { words, program } = this.machine;
    if (!program.secrecy) return OPEN_ANSWER;
    const chooser = this.bitOf(player);
    const isFaceDown = (faces & chooser) === 0;
    const others = this.audience;
    const audience = isFaceDown ? others : this.whole(others | chooser);
    words[HEADER.seen] = audience;
    return { audience, isFaceDown, isPrivate: this.whole((others & faces) | chooser) !== EVERYONE };
  }

  /** A new run starts where everyone knows everything. */
  reset(): void {
    const { words } = this.machine;
    words[HEADER.control] = words[HEADER.seen] = this.sink = ALL;
    if (this.given.length > 0) this.given.length = 0;
  }

  /** Who observes each of the parameters that are picked so far. */
  ofPicks(question: ActionQuestion, action: number, values: List): number[] {
    const plans = this.machine.program.picks[action];
    if (!plans) return values.map(() => EVERYONE);
    const { known, audiences, ids } = this.contextOf(question, action);
    const picker = this.bitOf(question.player);
    return values.map((value, stage) => {
      const { secrets, isPublished, hasSecretOptions, offersSecrets } = itemAt(plans, stage);
      const listed =
        hasSecretOptions && !isPublished ? this.ofList(question, action, values.slice(0, stage)) : EVERYONE;
      const kept =
        hasSecretOptions && !isPublished ? this.ofQuery(`kept${action}_${stage}`, [...known, value]) : EVERYONE;
      const reached = secrets.reduce((audience, sink) => {
        const root = sink.piece?.root;
        const place = root?.kind === "local" ? ids.indexOf(root.id) : -1;
        return audience & this.seersOfSink(sink, known[place]) & (audiences[place] ?? EVERYONE);
      }, listed & kept);
      const isBlind = offersSecrets && (listed & picker) === 0;
      const audience = isPublished ? EVERYONE : this.whole(isBlind ? reached & ~picker : reached | picker);
      known.push(value);
      audiences.push(audience);
      return audience;
    });
  }

  /** Who knows the list from which an action's next parameter is picked. */
  ofList(question: ActionQuestion, action: number, values: List): number {
    const { known, audiences, ids } = this.contextOf(question, action);
    const plan = this.machine.program.picks[action]?.[values.length];
    if (!plan?.hasSecretOptions) return EVERYONE;
    const earlier = plan.variables.some((id) => ids.indexOf(id) >= known.length)
      ? this.ofPicks(question, action, values)
      : [];
    const inputs = [...audiences, ...earlier].filter((_, place) => plan.variables.includes(itemAt(ids, place)));
    return inputs.reduce((a, b) => a & b, this.ofQuery(`listed${action}_${values.length}`, [...known, ...values]));
  }

  /** Who knows the parameter at that place of the function that is just beginning. */
  ofParameter(place: number): number {
    return this.whole(this.given[place] ?? ALL);
  }

  // For generated code.

  readsVariable(index: number, piece: number | null): void {
    this.reads(this.seersOfVariable(index, piece) | this.glimpsers(index, piece), piece);
  }

  /** Until the next action is taken, those who were shown a secret know it wherever the rules read it unchanged. */
  glimpse(index: number, piece: number | null, audience: number): void {
    const { values, layout } = this.machine;
    values[layout.glimpses] = [...this.glimpses, [index, piece, audience, this.valueOf(index, piece)]];
  }

  private get glimpses(): List {
    return asList(this.machine.values[this.machine.layout.glimpses] ?? []);
  }

  private glimpsers(index: number, piece: number | null): number {
    if (this.machine.values[this.machine.layout.glimpses] === undefined) return 0;
    const shown = this.glimpses.map(asList).filter((each) => each[0] === index && each[1] === piece);
    return shown.reduce(
      (all, [, , audience, value]) => (equal(value, this.valueOf(index, piece)) ? all | Number(audience) : all),
      0,
    );
  }

  /** The rules look at this field of every piece that has it. */
  readsEach(field: number): void {
    const { pieces, program } = this.machine;
    for (const piece of pieces.members(itemAt(program.weave.bundle.fields, field).of)) this.readsVariable(field, piece);
  }

  wrote(index: number, piece: number | null, next: Value): void {
    const { machine } = this;
    const old = machine.read(variableSlot(machine.layout, index, piece), piece);
    this.observer?.wrote(index, piece, old, next, this.seersOfVariable(index, piece));
  }

  give(place: number, audience: number): void {
    this.given[place] = audience;
  }

  take(place: number): number {
    const audience = this.given[place] ?? ALL;
    this.given[place] = ALL;
    return audience;
  }

  giveSink(audience: number): void {
    this.sink = audience;
  }

  takeSink(): number {
    const { sink } = this;
    this.sink = ALL;
    return sink;
  }

  among(players: List): number {
    return this.whole(players.reduce((audience: number, player) => audience | this.bitOf(asNumber(player)), 0));
  }

  forAnswer(sink: number): number {
    return sink & SIGN ? sink : 0;
  }

  seersOf(sink: number, root: Value): number {
    return this.seersOfSink(itemAt(this.machine.program.sinks, sink), root) | SIGN;
  }

  drawable(question: ActionQuestion, action: number, values: List): List {
    return new Menu(this.machine, question).drawable({ action, values });
  }

  /** An action is about to be called, with the parameters in the machine's `picked`. */
  beginsAction(question: ActionQuestion, action: number): void {
    const { picked, program } = this.machine;
    const { parameters } = itemAt(program.weave.bundle.actions, action);
    const own = this.ofPicks(question, action, picked.slice(0, parameters.length));
    const all = [...this.contextOf(question, action).audiences, ...own];
    for (const place of itemAt(program.taintedPlaces, action)) this.give(place, itemAt(all, place));
    this.machine.values[this.machine.layout.glimpses] = undefined;
  }

  private contextOf(
    { turn, context, audiences }: ActionQuestion,
    action: number,
  ): { known: Value[]; audiences: number[]; ids: number[] } {
    const { rules, actions } = this.machine.program.weave.bundle;
    const declared = itemAt(actions, action);
    const places = contextIndexes(itemAt(rules, turn), declared.context);
    return {
      known: places.map((place) => context[place]),
      audiences: places.map((place) => (audiences?.[place] ?? ALL) & EVERYONE),
      ids: [...declared.context, ...declared.parameters.map(({ item }) => item)].map(({ id }) => id),
    };
  }

  private ofQuery(name: string, values: List): number {
    const { machine } = this;
    return machine.program.places.has(name) ? this.watching(() => machine.query(name, values))[1] : EVERYONE;
  }

  /** `given` is the value of the path's variable, if it starts from one. */
  private seersOfSink({ piece: path, field, isNew }: SecretSink, given: Value): number {
    const { machine } = this;
    const { layout, pieces, program } = machine;
    if (field === null || (!path && isNew)) return 0;
    if (!path) return this.seersOfEvery(field);
    const { root, fields } = path;
    const seat = root.kind === "player" ? layout.players.indexOf(root.player) : -1;
    const fixed = seat < 0 ? null : playerAt(layout, seat);
    const start = root.kind === "local" ? given : root.kind === "state" ? this.valueOf(root.state, null) : fixed;
    const piece = fields.reduce(
      (holder, link) => (typeof holder === "number" ? this.valueOf(link, holder) : null),
      start,
    );
    if (typeof piece !== "number") return 0;
    // One that is face up now may be turned face down before the secret is written.
    if (!isNew && !program.hidesPieces) return this.seersOfVariable(field, piece);
    return pieces.declaredAudience(pieces.ownerOf(piece), field);
  }

  /** Where nobody can tell beforehand whose field is written, only one who sees that of every piece may know. */
  private seersOfEvery(field: number): number {
    const { pieces, program } = this.machine;
    const members = pieces.members(itemAt(program.weave.bundle.fields, field).of);
    const each = members.map((piece) => pieces.declaredAudience(pieces.ownerOf(piece), field));
    return each.length > 0 ? each.reduce((a, b) => a & b) : 0;
  }

  private valueOf(index: number, piece: number | null): Value {
    return this.machine.read(variableSlot(this.machine.layout, index, piece), piece);
  }

  /** What all players know, an onlooker may know too. */
  whole(audience: number): number {
    const players = (1 << this.machine.layout.players.length) - 1;
    return players !== 0 && (audience & players) === players ? EVERYONE : audience & (players | ONLOOKER);
  }
}
