export type { BotGame } from "../engine/index";
export type { SharedChoice } from "./state/shared-choice";
export type { GameShelf } from "./state/shelf";
export { Table, type TableProps } from "./table";
