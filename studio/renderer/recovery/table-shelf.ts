import { digestOf } from "../../../runtime/index";
import { BROWSER_STORAGE, GameShelf, type GameStorage } from "../../../table/ui/index";
import { host } from "../host/index";
import { editedFiles, type Project } from "../project/project";
import { shippedGameOf } from "../project/shipped";
import { isUnpacked } from "../project/unpacking";

const HOST_STORAGE: GameStorage = {
  keys: () => host.keptKeys("table"),
  read: async (key) => (await host.kept("table", key))?.text ?? null,
  write: (key, text) => host.keep("table", key, text === null ? null : { text, folder: null }),
  tab: BROWSER_STORAGE.tab,
};

/** Where the table keeps its game: one for each set of rules, which it follows to a new name or folder. */
export class TableShelf extends GameShelf {
  constructor(
    private readonly project: Project,
    onResult: (fault: string | null) => void,
  ) {
    let key = keyOf(project);
    super(HOST_STORAGE, key, onResult);
    project.store.subscribe(() => {
      const earlier = key;
      key = keyOf(project);
      this.moveTo(key);
      if (earlier === project.key && key !== earlier) void this.forget(earlier);
    });
  }

  /** The first release kept some games under other keys, from which they are moved. */
  override async read(slot?: string): Promise<string | null> {
    const [key, former] = [keyOf(this.project), formerKeyOf(this.project)];
    const text = key === former || (await HOST_STORAGE.read(key)) !== null ? null : await HOST_STORAGE.read(former);
    if (text !== null && (await HOST_STORAGE.write(key, text)).ok) await this.forget(former);
    return super.read(slot);
  }

  /** Edits that were never saved go with their window, and so does the game on them. */
  override async close(): Promise<void> {
    await super.close();
    await this.forget(this.project.key);
  }
}

function formerKeyOf({ key, state: { entry, folder } }: Project): string {
  return folder ? `${folder.key}/${entry}` : key;
}

function keyOf(project: Project): string {
  const { entry, folder, files } = project.state;
  // A playtest of a shipped game must not push the designer's own game of it off the shelf.
  if (shippedGameOf(entry) && !isUnpacked(project)) return entry;
  if (folder && !folder.isUploaded) return `${folder.key}/${entry}`;
  // Rules with no folder that we can find again, such as a template, a bundle or an upload, are known again by their text.
  return editedFiles(project.state).length > 0 ? project.key : `text ${digestOf([entry, files.get(entry)?.baseline])}`;
}
