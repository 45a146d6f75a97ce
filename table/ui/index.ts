export type { BotGame } from "../engine/index";
export type { GameShelf } from "./state/shelf";
export { Table, type TableProps } from "./table";
