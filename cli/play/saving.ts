import { type PlaytestFile, playtestFileOf, writePlaytest } from "../../compiler/index";
import type { Playtest } from "../../runtime/index";
import { writeText } from "../files";

const LEAST_MILLISECONDS_BETWEEN = 1000;
/** A long game takes longer to write, so it is written less often. */
const PLAY_PER_SAVE = 10;

/** Keeps a game in its file. Writing all of it after each of many quick moves would take the square of their number. */
export class SavedGame {
  private isBehind: boolean = true;
  private due: number = 0;

  constructor(
    readonly file: string,
    private readonly folder: string,
    private readonly playtest: Playtest,
    private readonly bots: PlaytestFile["bots"],
  ) {}

  /** Notes that the game has changed, and writes it if the last time was a while ago. */
  async changed(): Promise<void> {
    this.isBehind = true;
    if (performance.now() >= this.due) await this.catchUp();
  }

  async catchUp(): Promise<void> {
    if (!this.isBehind) return;
    const started = performance.now();
    await writeText(this.file, this.folder, writePlaytest(playtestFileOf(this.playtest, this.bots)));
    this.isBehind = false;
    const ended = performance.now();
    this.due = ended + Math.max(LEAST_MILLISECONDS_BETWEEN, PLAY_PER_SAVE * (ended - started));
  }
}
