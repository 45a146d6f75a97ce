/** The trained bots of each game, as the text of a `.bots` file. Where they can't be kept or read, they train again. */
import { createStore, get, set, type UseStore } from "idb-keyval";
import { readTrainings, type Training, withTrainings, writeTrainings } from "../../../runtime/index";

let store: UseStore | undefined;

function shelf(): UseStore {
  store ??= createStore("rulewright.bots.v1", "kept");
  return store;
}

export async function keptBots(game: string): Promise<Training[]> {
  try {
    const text = await get<string>(game, shelf());
    return text === undefined ? [] : readTrainings(text, game);
  } catch {
    return [];
  }
}

export async function keepBots(game: string, fresh: readonly Training[]): Promise<void> {
  try {
    await set(game, writeTrainings(withTrainings(await keptBots(game), fresh)), shelf());
  } catch {
    // The run that trained them goes on all the same.
  }
}
