import { expose } from "comlink";
import { createTrials } from "./trials";

expose(createTrials());
