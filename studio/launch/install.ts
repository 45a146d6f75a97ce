/** Runs Electron's installer, whose path is the argument. Only its download is timed, so a slow disk may unpack in peace. */
import { pathToFileURL } from "node:url";
import { patientFetch } from "./patient-fetch";

const PATIENCE = 15_000;

globalThis.fetch = patientFetch(fetch, PATIENCE, () => console.log("Downloading Electron. This happens once."));
await import(/* @vite-ignore */ pathToFileURL(process.argv[2] ?? "").href);
