import { expose } from "comlink";
import { DOCUMENTS } from "./documents";

expose(DOCUMENTS);
