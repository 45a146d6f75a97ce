/** A browser tells only the name of a folder, which many may share. So each is remembered, and given a key of its own. */
import { get, set } from "idb-keyval";
import type { Handle } from "./handles";

/** The format's version is in the key, so that a later release can keep its own beside it. */
const KEY = "rulewright.folders.v1";

/** The first folder of a name has that name as its key, as all had in the first release. */
export async function folderKeyOf(handle: Handle): Promise<string> {
  try {
    const known = (await get<Handle[]>(KEY)) ?? [];
    const namesakes = known.filter(({ name }) => name === handle.name);
    const found = (await Promise.all(namesakes.map((other) => other.isSameEntry(handle)))).indexOf(true);
    if (found < 0) await set(KEY, [...known, handle]);
    const place = found < 0 ? namesakes.length : found;
    // No name has a slash in it.
    return place === 0 ? handle.name : `${handle.name}/${place + 1}`;
  } catch {
    // A browser that stores nothing keeps no games either.
    return handle.name;
  }
}
