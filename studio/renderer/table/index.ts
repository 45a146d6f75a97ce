export type { BotGame } from "../../worker/table/index";
export type { GameShelf } from "./state/shelf";
export { Table, type TableProps } from "./table";
