import type { GameShelf } from "../../../table/ui/index";
import { host } from "../host/index";
import type { Project, ProjectState } from "../project/project";
import { shippedGameOf } from "../project/shipped";
import { isUnpacked } from "../project/unpacking";
import { Keeper } from "./keeper";

/** Where the table keeps its game in progress: one for each game, which it follows to a new name or folder. */
export class TableShelf implements GameShelf {
  private readonly project: Project;
  private readonly keeper: Keeper;
  private key: string;
  private game: () => object | null = () => null;

  constructor(project: Project, onResult: (fault: string | null) => void) {
    this.project = project;
    this.key = this.keyOf(project.state);
    this.keeper = new Keeper(() => {
      const game = this.game();
      return host.keep("table", this.key, game && { text: JSON.stringify(game), folder: null });
    }, onResult);
    project.store.subscribe((state) => this.moveTo(this.keyOf(state)));
  }

  async read(): Promise<string | null> {
    return (await host.kept("table", this.key))?.text ?? null;
  }

  write(game: () => object | null): void {
    this.game = game;
    this.keeper.changed();
  }

  flush(): Promise<void> {
    return this.keeper.flush();
  }

  /** Rules that were never saved go with their window, and so does their game. */
  async close(): Promise<void> {
    if (this.key === this.project.key) this.write(() => null);
    await this.flush();
    this.keeper.cancel();
  }

  private keyOf({ entry, folder }: ProjectState): string {
    // A playtest of a shipped game must not push the designer's own game of it off the shelf.
    if (shippedGameOf(entry) && !isUnpacked(this.project)) return entry;
    return folder ? `${folder.key}/${entry}` : this.project.key;
  }

  private moveTo(key: string): void {
    if (key === this.key) return;
    if (this.key === this.project.key) void host.keep("table", this.key, null);
    this.key = key;
    this.keeper.changed();
  }
}
