export type { BotGame } from "../engine/index";
export { BROWSER_STORAGE } from "./state/browser-storage";
export type { SharedChoice } from "./state/shared-choice";
export { GameShelf, type GameStorage } from "./state/shelf";
export { Table, type TableProps } from "./table";
