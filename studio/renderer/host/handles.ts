/** Files reached through the File System Access API. */
import { checkSize, type FileStore, Refusal } from "../../host/files";
import type { Bytes } from "../../host/host";

interface PickerOptions {
  readonly types?: readonly { readonly description: string; readonly accept: Record<string, string[]> }[];
  readonly suggestedName?: string;
  readonly mode?: "readwrite";
}

declare global {
  interface Window {
    showOpenFilePicker?(options: PickerOptions): Promise<[FileSystemFileHandle]>;
    showSaveFilePicker?(options: PickerOptions): Promise<FileSystemFileHandle>;
    showDirectoryPicker?(options: PickerOptions): Promise<FileSystemDirectoryHandle>;
  }
  interface DataTransferItem {
    getAsFileSystemHandle?(): Promise<Handle | null>;
  }
  interface FileSystemHandle {
    requestPermission?(options: { mode: "readwrite" }): Promise<PermissionState>;
  }
}

export type Handle = FileSystemFileHandle | FileSystemDirectoryHandle;

const SEARCH_DEPTH = 3;

export async function bytesOf(file: File): Promise<Bytes> {
  checkSize(file.size);
  return new Uint8Array(await file.arrayBuffer());
}

/** The handle of what was dropped. It is null unless that is one thing, in a browser that has handles. */
export async function droppedHandle({ items }: DataTransfer): Promise<Handle | null> {
  const [item, ...others] = [...items].filter(({ kind }) => kind === "file");
  return (others.length === 0 && (await item?.getAsFileSystemHandle?.().catch(() => null))) || null;
}

export function handleStore(root: Handle): FileStore {
  return {
    async read(path: string): Promise<Bytes | null> {
      try {
        const handle = await find(root, path, false);
        return handle && (await bytesOf(await handle.getFile()));
      } catch (error) {
        if (error instanceof DOMException && error.name === "NotFoundError") return null;
        throw error;
      }
    },
    async write(path: string, bytes: Bytes): Promise<void> {
      const handle = await find(root, path, true);
      if (!handle) throw new Refusal("Only one file was opened, not its folder.");
      // The browser writes to a draft, and swaps it in on `close`.
      const stream = await handle.createWritable();
      await stream.write(bytes);
      await stream.close();
    },
  };
}

async function find(root: Handle, path: string, create: boolean): Promise<FileSystemFileHandle | null> {
  if (root.kind === "file") return root.name === path ? root : null;
  const [name = "", ...rest] = path.split("/");
  if (rest.length === 0) return root.getFileHandle(name, { create });
  return find(await root.getDirectoryHandle(name, { create }), rest.join("/"), create);
}

export async function rulesFilesIn(folder: FileSystemDirectoryHandle, depth: number = SEARCH_DEPTH): Promise<string[]> {
  const paths: string[] = [];
  for await (const handle of folder.values()) {
    if (handle.name.startsWith(".")) continue;
    if (handle.kind === "file" && handle.name.endsWith(".rules")) paths.push(handle.name);
    if (handle.kind === "directory" && depth > 0) {
      for (const path of await rulesFilesIn(handle, depth - 1)) paths.push(`${handle.name}/${path}`);
    }
  }
  return paths.sort();
}
