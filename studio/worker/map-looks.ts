/** How the symbols of a file's maps look on the table. A legend runs rules, so the way to know is to set the game up. */
import { brushOf, type Patch, type Picture } from "../../compiler/index";
import {
  type BoardView,
  type Bundle,
  type EdgeStyle,
  Playtest,
  RulesError,
  type Selection,
  type View,
} from "../../runtime/index";
import { brushKey } from "./brush-key";
import { bundleIn, type Rules } from "./rules";

export interface SymbolLook {
  /** The colour of the floor, or of an edge. */
  readonly colour?: string;
  readonly style?: EdgeStyle;
  readonly isHole?: true;
  /** The icon of the piece that stands there, or else of the cell. */
  readonly icon?: string;
  /** `seat` counts from 0, and is -1 for a piece that nobody owns. */
  readonly piece?: { readonly colour?: string; readonly seat: number };
}

/** The look of each entry of a legend, by its `brushKey`. */
export type MapLooks = ReadonlyMap<string, SymbolLook>;

/**
 * The looks of the maps in one file, or in all. A symbol takes the look that most of its places have, so a stroke shows at once,
 * and a stray piece doesn't count.
 */
export function mapLooks(rules: Rules, pictures: readonly Picture[], path: string | null): MapLooks {
  const bundle = bundleIn(rules);
  const file = path === null ? null : bundle.sources.findIndex((source) => source.path === path);
  const seen = new Map<string, SymbolLook[]>();
  for (const selection of selectionsFor(bundle, file))
    for (const [key, look] of looksIn(pictures, bundle, selection))
      if (!seen.get(key)?.push(look)) seen.set(key, [look]);
  return new Map([...seen].map(([key, looks]) => [key, commonest(looks)]));
}

/** The selections that put the file's maps in play. Plans are laid out by rules, so they get the usual game. */
function selectionsFor({ maps, groups }: Bundle, file: number | null): Selection[] {
  const owners = new Set(
    maps.filter(({ textAt }) => textAt.file === (file ?? textAt.file)).map(({ group }) => groups[group ?? -1]),
  );
  return [...(owners.size > 0 ? owners : [undefined])].map((group) =>
    group?.kind === "scenario" ? { scenario: group.name } : { houses: group?.kind === "house" ? [group.name] : [] },
  );
}

function looksIn(
  pictures: readonly Picture[],
  bundle: Bundle,
  selection: Selection,
): (readonly [string, SymbolLook])[] {
  let playtest: Playtest;
  try {
    playtest = Playtest.start(bundle, selection, 1);
  } catch (error) {
    if (error instanceof RulesError) return [];
    throw error;
  }
  const view = playtest.view({ referee: true });
  return playtest.plans().flatMap(({ board: name, at }) => {
    const board = view.boards.find((each) => each.name === name);
    const picture = pictures.find((each) => each.at.file === at.file && each.at.start === at.start);
    if (!board || !picture) return [];
    const lookAt = reader(view, board, board.width / picture.width);
    return picture.patches.flatMap((patch) => {
      const brush = brushOf(picture, patch);
      return brush ? [[brushKey(brush), lookAt(patch)] as const] : [];
    });
  });
}

/** `tile` is the number of squares along one symbol. */
function reader({ pieces, players }: View, board: BoardView, tile: number): (patch: Patch) => SymbolLook {
  const cells = new Map(board.cells.map((cell) => [`${cell.x} ${cell.y}`, cell]));
  const edges = new Map(board.edges.map((edge) => [`${edge.side} ${edge.x} ${edge.y}`, edge]));
  // A room that fills the tile comes before whoever stands in its corner.
  const standing = new Map(pieces.toSorted((a, b) => a.footprint - b.footprint).map((piece) => [piece.cell, piece]));
  return ({ of, x, y }) => {
    const place = `${(x - 1) * tile + 1} ${(y - 1) * tile + 1}`;
    if (of !== "cell") {
      const edge = edges.get(`${of} ${place}`);
      return { style: edge?.style ?? undefined, colour: edge?.look.colour };
    }
    const cell = cells.get(place);
    if (!cell) return { isHole: true };
    const piece = standing.get(cell.id);
    if (!piece) return { colour: cell.look.colour, icon: cell.look.icon };
    const seat = players.findIndex(({ name }) => name === piece.owner);
    return { icon: piece.look.icon, piece: { seat, colour: piece.look.colour ?? players[seat]?.look.colour } };
  };
}

function commonest(looks: readonly SymbolLook[]): SymbolLook {
  const counts = new Map<string, { readonly look: SymbolLook; readonly count: number }>();
  for (const look of looks) {
    const key = JSON.stringify(look);
    counts.set(key, { look, count: (counts.get(key)?.count ?? 0) + 1 });
  }
  return [...counts.values()].sort((a, b) => b.count - a.count)[0]?.look ?? {};
}
