/** The runtime as it is built into an exported module. */
export { loadLinked } from "./ruleset";
