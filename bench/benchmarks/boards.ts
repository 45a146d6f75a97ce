import { compile } from "../../compiler/index";
import { link } from "../../runtime/emit/link";
import { Machine } from "../../runtime/machine/machine";
import { figure, type Options, ratio } from "../benchmark";
import { heldBytes } from "../memory";
import { warmMilliseconds } from "../timing";

export const title = "A map of ten times the area: linking, setup, and a search of the whole map";

const HEIGHT = 20;
const WIDTHS = [30, 300, 3000];

function rulesFor(width: number): string {
  const wall = "+-".repeat(width);
  const rows = Array.from(
    { length: HEIGHT },
    (_, y) => `|${". ".repeat(width - 1)}.|\n${y === HEIGHT - 1 ? wall : "+ ".repeat(width)}+`,
  );
  return `board Floor
    extend kind Edge { wall = false }
    legend Floor { edge "|", "-" => edge.wall = true }
    map Floor with edges """\n${wall}+\n${rows.join("\n")}\n"""
    state far = path_cost(Floor[1], Floor[count(Floor)], cost: if in_sight(from, to, edge_blocks: edge.wall) then 1 else none)`;
}

export function* rows({ seconds }: Options): Generator<string[]> {
  yield ["cells", "ms", "position KB", "in all KB", "time", "memory"];
  let last: { time: number; memory: number } | null = null;
  for (const width of WIDTHS) {
    const { bundle, diagnostics } = compile("map.rules", () => rulesFor(width));
    if (!bundle) throw new Error(diagnostics[0]?.message);
    const setUp = (): Machine => {
      const machine = new Machine(
        link(bundle, { scenario: null, houses: [] }, { pauses: true, traced: false }, { setup: true }),
      );
      machine.start("setup");
      return machine;
    };
    const time = warmMilliseconds(seconds, setUp);
    const before = heldBytes();
    const machines = Array.from({ length: 5 }, setUp);
    const memory = (heldBytes() - before) / machines.length;
    const position = (machines[0]?.wordCount ?? 0) * Int32Array.BYTES_PER_ELEMENT;
    const growth = last ? [ratio(time / last.time), ratio(memory / last.memory)] : ["", ""];
    yield [...[width * HEIGHT, time, position / 1024, memory / 1024].map(figure), ...growth];
    last = { time, memory };
  }
}
