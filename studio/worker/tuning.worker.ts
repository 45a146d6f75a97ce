import { expose } from "comlink";
import { listTunables, tune } from "./tuning";

const TUNING = { listTunables, tune };
export type TuningWorker = typeof TUNING;

expose(TUNING);
