import { expose } from "comlink";
import { beginEffect, continueEffect } from "./effects";
import { listTunables, tune } from "./tuning";

const TUNING = { listTunables, tune, beginEffect, continueEffect };
export type TuningWorker = typeof TUNING;

expose(TUNING);
