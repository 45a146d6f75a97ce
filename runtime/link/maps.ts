import type { BoardMap } from "../bundle/bundle";
import { fault, itemAt, RulesError } from "../problem";
import type { Weave } from "./weave";

/** The map that a board is played on. Null for a board with a shape of its own, or one that is only a pattern. */
export function mapOf({ bundle, layers, precedence }: Weave, board: number): BoardMap | null {
  const { name, at, shape, isPattern } = itemAt(bundle.boards, board);
  const maps = precedence.unbeaten(layers.active(bundle.maps).filter((map) => map.board === board));
  const clash = precedence.clash(maps, `draw \`${name}\``);
  if (clash) throw new RulesError(clash.problem);
  if (maps[0] || shape !== "tiles" || isPattern) return maps[0] ?? null;
  const where = layers.scenario === null ? "" : ` in the scenario \`${itemAt(bundle.groups, layers.scenario).name}\``;
  throw fault(`The board \`${name}\` has no map${where}.`, at, `Draw one with \`map ${name} """…"""\`.`);
}
