import { expose } from "comlink";
import { Language } from "./language";

expose(new Language());
