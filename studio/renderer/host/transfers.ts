/** Files in a browser that can only upload and download them. */

import { zipSync } from "fflate";
import { download } from "../../../ui/download";
import { isGameFile, Refusal } from "../../host/files";
import type { Bytes, FileWrite, WriteResult } from "../../host/host";
import { bytesOf } from "./handles";

export class UploadedFolder {
  readonly name: string;
  private readonly files: Map<string, File>;

  constructor(name: string, files: Map<string, File>) {
    this.name = name;
    this.files = files;
  }

  /** The files that could be opened as a game. Sheets and bundles beside rules are only read by them. */
  get paths(): string[] {
    return [...this.files.keys()]
      .filter((path) => /\.rules$/i.test(path) || (this.files.size === 1 && !/\.(?:[ct]sv|xlsx|ods)$/i.test(path)))
      .sort();
  }

  async read(path: string): Promise<Bytes | null> {
    const file = this.files.get(path);
    return file ? bytesOf(file) : null;
  }

  /** A browser tells only the name of a picked file, so each replaces the file of that name, in whichever folder. */
  async uploadAgain(): Promise<string[] | null> {
    const picked = await upload("file");
    if (!picked) return null;
    const placed = [...picked.files].map(([name, file]) => {
      const [path = name, other] = [...this.files.keys()].filter((each) => each.split("/").at(-1) === name);
      if (other) throw new Refusal(`This game has several files called ${name}. Open its whole folder again.`);
      return [path, file] as const;
    });
    for (const [path, file] of placed) this.files.set(path, file);
    return placed.map(([path]) => path);
  }

  /** One file at the top is downloaded as it is. Otherwise it takes a zip to keep the names and folders. */
  async download(writes: readonly FileWrite[]): Promise<WriteResult> {
    for (const { path, bytes } of writes) this.files.set(path, new File([bytes], path));
    const [first, ...others] = writes;
    if (first && others.length === 0 && !first.path.includes("/")) download(first.path, first.bytes);
    else {
      const entries: [string, Bytes][] = [];
      for (const [path, file] of this.files) entries.push([`${this.name}/${path}`, await bytesOf(file)]);
      download(`${this.name}.zip`, new Uint8Array(zipSync(Object.fromEntries(entries))));
    }
    return { kind: "written" };
  }
}

export async function upload(what: "file" | "folder"): Promise<UploadedFolder | null> {
  const input = document.createElement("input");
  input.type = "file";
  if (what === "folder") input.webkitdirectory = true;
  else Object.assign(input, { accept: ".rules,.csv,.tsv,.xlsx,.ods,.json,.playtest", multiple: true });
  await new Promise((done) => {
    input.addEventListener("change", done);
    input.addEventListener("cancel", done);
    input.click();
  });
  const picked = [...(input.files ?? [])];
  if (!picked[0]) return null;
  const files = new Map<string, File>();
  for (const file of picked.filter(({ name }) => what === "file" || isGameFile(name))) {
    // A copy, because the browser refuses to read a picked file once it has changed on disk.
    files.set(file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name, new File([await bytesOf(file)], file.name));
  }
  return new UploadedFolder(
    picked[0].webkitRelativePath.split("/")[0] || picked[0].name.replace(/\.rules$/, ""),
    files,
  );
}
