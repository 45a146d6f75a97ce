import { expose } from "comlink";
import { createBalancePlayer } from "./balance";

expose(createBalancePlayer());
