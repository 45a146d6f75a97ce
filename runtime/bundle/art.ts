/** The designer's pictures. Each is one of a bundle's sources, whose text is a `data:` address. */
import type { Source } from "./bundle";
import { digestOf } from "./digest";

const ADDRESS = /^data:image\/(?:png|jpeg|webp|svg\+xml);base64,/;

export function isArtPath(path: string): boolean {
  return /\.(?:png|jpe?g|webp|svg)$/i.test(path);
}

/** Anything else, such as an address on the network in a forged bundle, is never drawn. */
export function isArt({ path, text }: Source): boolean {
  return isArtPath(path) && ADDRESS.test(text);
}

/** A text names a picture from the folder of its own file, so this gives each one whose path ends that way. */
export function artNamed(sources: readonly Source[], name: string): Source[] {
  const ending = `/${name.replaceAll("\\", "/").replace(/^(?:\.\.?\/)+/, "")}`.normalize();
  return sources.filter((source) => isArt(source) && `/${source.path}`.normalize().endsWith(ending));
}

const keys = new WeakMap<readonly Source[], Map<string, string | undefined>>();

/** What a view calls the picture of that name. It changes with the picture, so a screen may keep what it has fetched. */
export function artKey(sources: readonly Source[], name: string): string | undefined {
  const known = keys.get(sources) ?? new Map<string, string | undefined>();
  keys.set(sources, known);
  if (!known.has(name)) {
    const [source] = artNamed(sources, name).sort((a, b) => a.path.length - b.path.length);
    known.set(name, source && `${source.path}#${digestOf(source.text)}`);
  }
  return known.get(name);
}

/** The `data:` address of the picture that a view calls so. */
export function artIn(sources: readonly Source[], key: string): string | undefined {
  const wanted = key.slice(0, key.lastIndexOf("#"));
  return sources.find((source) => source.path === wanted && isArt(source) && key.endsWith(`#${digestOf(source.text)}`))
    ?.text;
}
