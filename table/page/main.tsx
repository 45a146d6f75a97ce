/** The page that `rulewright build --format html` writes. */
import "../../ui/styles/tokens.css";
import "../../ui/styles/base.css";
import "./player.css";
import { type ProxyMarked, wrap } from "comlink";
import { createRoot } from "react-dom/client";
import type { BundleFile } from "../../runtime/index";
import type { Engine } from "./engine";
import { unpacked } from "./packed";
import { Player } from "./player";
import EngineWorker from "./player.worker?worker&inline";

async function start(root: HTMLElement): Promise<void> {
  const file: BundleFile = JSON.parse(unpacked("rules"));
  const worker = new EngineWorker();
  const engine = wrap<Engine & { readonly table: ProxyMarked }>(worker);
  await new Promise((done, fail) => {
    worker.addEventListener("error", () => fail(new Error("its worker didn't start")));
    engine.load(file.bundle).then(done, fail);
  });
  createRoot(root).render(<Player file={file} api={engine.table} />);
}

const root = document.getElementById("root");
if (root) {
  start(root).catch((error: unknown) => {
    const why = error instanceof Error ? error.message : String(error);
    root.className = "player-note";
    root.textContent = `This game can’t start (${why}). Try an up-to-date browser, or ask for the file again.`;
  });
}
