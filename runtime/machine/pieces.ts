import { BOARD_KIND, isFixture, PLAYER_KIND } from "../bundle/bundle";
import type { Span } from "../bundle/code";
import { LIMITS } from "../limits";
import { EVERYONE, HEADER, type KindLayout, NO_WORD, PIECE, playerAt, REMOVED } from "../link/layout";
import { damaged, fault, itemAt, LimitError, problem } from "../problem";
import { asList, asNumber, equal, type List } from "../values/value";
import { grouped } from "../values/words";
import { covered, Occupancy } from "./boards/occupancy";
import type { Machine } from "./machine";

/** Makes, finds and removes the pieces in a machine's memory, and knows who has seen each. */
export class Pieces {
  /** The site of the state or the line of setup that is running, and the one under which each piece was made. */
  building: number | null = null;
  readonly births = new Map<number, number>();

  constructor(private readonly machine: Machine) {}

  kindOf(piece: number): number {
    return this.machine.word(piece + PIECE.kind);
  }

  layoutOf(piece: number): KindLayout {
    return itemAt(this.machine.layout.kinds, this.kindOf(piece));
  }

  /** The pieces of a kind that are in play, in order of creation. */
  members(kind: number): readonly number[] {
    return asList(this.machine.values[kind]).map(asNumber);
  }

  /** Every piece that was ever spawned, in order of creation. */
  *spawned(): Generator<number> {
    const { machine } = this;
    for (let piece = machine.firstSpawned; piece < machine.wordCount; ) {
      const isBoard = this.kindOf(piece) === BOARD_KIND;
      if (!isBoard) yield piece;
      piece = isBoard ? machine.boards.grid(piece).end : piece + this.layoutOf(piece).words;
    }
  }

  /** Every player, also one who was removed. */
  get players(): number[] {
    return this.machine.layout.players.map((_, seat) => playerAt(this.machine.layout, seat));
  }

  seatOf(player: number): number {
    return this.machine.word(player + PIECE.serial) - 1;
  }

  /** A piece whose fields are not yet set, and which isn't yet among its kind. */
  allocate(kind: number, origin: number, site: number): number {
    const { machine } = this;
    if (machine.word(itemAt(machine.layout.kinds, kind).counter) >= LIMITS.pieces) {
      const message = `This makes more than ${grouped(LIMITS.pieces)} pieces of one kind in a game.`;
      throw new LimitError(problem(message, machine.site(site).at, "Look for a loop that never stops spawning."));
    }
    this.makeRoom(kind, 1, site);
    const piece = this.allocateMany(kind, 1);
    machine.words[piece + PIECE.origin] = origin;
    if (this.building !== null) this.births.set(piece, this.building);
    return piece;
  }

  /** Throws if the position can't hold that many more. */
  makeRoom(kind: number, count: number, site: number): void {
    const { machine } = this;
    const { words, values } = itemAt(machine.layout.kinds, kind);
    if (machine.wordCount + machine.valueCount + (words + values) * count > LIMITS.held)
      throw tooMuchHeld(machine.site(site).at);
  }

  /** Allocates several pieces, and gives the first. */
  allocateMany(kind: number, count: number): number {
    const { machine } = this;
    const { words: size, values, counter } = itemAt(machine.layout.kinds, kind);
    const first = machine.reserve(size * count);
    const { words } = machine;
    words.fill(NO_WORD, first, machine.wordCount);
    for (let piece = first; piece < machine.wordCount; piece += size) {
      words[piece + PIECE.kind] = kind;
      words[piece + PIECE.seenBy] = 0;
      words[piece + PIECE.serial] = words[counter] = machine.word(counter) + 1;
      words[piece + PIECE.values] = machine.valueCount;
      for (let slot = 0; slot < values; slot++) machine.values[machine.valueCount++] = undefined;
    }
    return first;
  }

  enlist(site: number, piece: number): void {
    // A field's first value may spawn a piece of the same kind, which then joins first though it is younger.
    this.changeLists(site, piece, (members) =>
      members.toSpliced(members.findLastIndex((other) => asNumber(other) < piece) + 1, 0, piece),
    );
    this.machine.knowledge.observer?.piece("spawn", piece);
    this.machine.tracer.spawns(site, piece);
  }

  isRemoved(piece: number): boolean {
    return (this.machine.word(piece + PIECE.seenBy) & REMOVED) !== 0;
  }

  get winners(): number[] {
    return this.players.filter((_, seat) => this.machine.word(HEADER.winners) & (1 << seat));
  }

  remove(site: number, piece: number): void {
    const { machine } = this;
    if (isFixture(this.kindOf(piece))) throw damaged();
    if (this.isRemoved(piece)) return;
    this.changeLists(site, piece, (members) => members.filter((other) => other !== piece));
    machine.words[piece + PIECE.seenBy] = machine.word(piece + PIECE.seenBy) | REMOVED;
    machine.knowledge.observer?.piece("remove", piece);
    machine.tracer.removes(site, piece);
  }

  /** The pieces of just that kind, removed or not, in order of creation. */
  everMade(kind: number): number[] {
    return [...this.spawned()].filter((piece) => this.kindOf(piece) === kind);
  }

  numbered(site: number, kind: number, number: number): number {
    const made = this.everMade(kind);
    const piece = made[number - 1];
    if (piece === undefined)
      throw fault(
        `There is no number ${number} among the ${made.length} that were made so far.`,
        this.machine.site(site).at,
      );
    return piece;
  }

  occupancy(kind: number): Occupancy {
    return new Occupancy(this.machine, kind);
  }

  covered(piece: number): readonly number[] {
    return covered(this.machine, piece);
  }

  private changeLists(site: number, piece: number, change: (members: List) => List): void {
    const { machine } = this;
    for (const kind of this.layoutOf(piece).ancestry) {
      const members = asList(machine.values[kind]);
      machine.spend(members.length >> 3, site);
      machine.values[kind] = change(members);
    }
    machine.boards.moves++;
  }

  reveal(site: number, piece: number, player: number | null): void {
    const { machine } = this;
    const seers = (): number[] =>
      this.layoutOf(piece).fields.map((field) => machine.knowledge.seersOfVariable(field, piece));
    const before = machine.tracer.isOff ? null : [...seers(), this.audience(piece)];
    if (machine.program.secrecy) machine.knowledge.uncoversPiece(piece);
    this.showTo(piece, machine.word(piece + PIECE.seenBy) | (player === null ? EVERYONE : 1 << this.seatOf(player)));
    if (before && !equal(before, [...seers(), this.audience(piece)]))
      machine.tracer.reveals(site, piece, player, before);
  }

  hide(_site: number, piece: number): void {
    this.showTo(piece, this.machine.word(piece + PIECE.seenBy) & REMOVED);
  }

  private showTo(piece: number, seenBy: number): void {
    const { words, knowledge } = this.machine;
    if (words[piece + PIECE.seenBy] === seenBy) return;
    words[piece + PIECE.seenBy] = seenBy;
    knowledge.observer?.piece("audience", piece);
  }

  revealed(piece: number): boolean {
    return this.audience(piece) === EVERYONE;
  }

  ownerOf(piece: number): number | null {
    if (this.kindOf(piece) === PLAYER_KIND) return piece;
    const { owner } = this.layoutOf(piece);
    const player = owner ? this.machine.word(piece + owner.offset) : NO_WORD;
    return player === NO_WORD ? null : player;
  }

  /** A bit for each who sees this secret field now. With no `field`, it is one that the piece's owner sees. */
  audience(piece: number, field?: number): number {
    const { machine } = this;
    const revealed = machine.word(piece + PIECE.seenBy) & EVERYONE;
    return machine.knowledge.whole(revealed | this.declaredAudience(this.ownerOf(piece), field));
  }

  /** Who sees a secret field of a piece that has not been revealed. */
  declaredAudience(owner: number | null, field?: number): number {
    const { program, knowledge } = this.machine;
    const owners = owner === null ? 0 : 1 << this.seatOf(owner);
    const seenBy = field === undefined ? undefined : program.weave.bundle.fields[field]?.seenBy;
    return knowledge.whole(seenBy === "nobody" ? 0 : seenBy === "others" ? this.allPlayers & ~owners : owners);
  }

  private get allPlayers(): number {
    return (1 << this.machine.layout.players.length) - 1;
  }
}

export function tooMuchHeld(at: Span): LimitError {
  const message = `The game now holds more than ${grouped(LIMITS.held)} fields and list items.`;
  return new LimitError(problem(message, at, "Look for pieces or lists that keep piling up."));
}
