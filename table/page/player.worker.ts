import { expose, proxy } from "comlink";
import { createEngine } from "./engine";

const engine = createEngine();
expose({ ...engine, table: proxy(engine.table) });
