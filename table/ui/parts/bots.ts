import type { BotName } from "../../../runtime/index";

export const BOTS: readonly { readonly value: BotName; readonly label: string; readonly doc: string }[] = [
  { value: "random", label: "Random", doc: "This bot picks at random among the legal moves." },
  { value: "greedy", label: "Greedy", doc: "This bot looks one action ahead, and follows the rules’ advice." },
  { value: "search", label: "Search", doc: "This bot looks further ahead, and takes longer." },
];
