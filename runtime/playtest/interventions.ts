/** How a referee's correction or an edit is done again to an imagined world, without the secrets that went into it. */
import type { Intervention } from "../beliefs/observations";
import type { Type } from "../bundle/code";
import { ASK_AGAIN, TRY_ENDINGS } from "../emit/program";
import { EVERYONE } from "../link/layout";
import type { Machine } from "../machine/machine";
import { itemAt } from "../problem";
import type { Correction, Typed } from "../views/view";
import { carryOver } from "./carry-over";
import { Referee } from "./referee";

export function changeOfRules(earlierRules: () => Machine): Intervention {
  return {
    audience: EVERYONE,
    earlierRules,
    resumption: ASK_AGAIN,
    redo(from, to) {
      to.load(to.blank);
      carryOver(from, to);
    },
  };
}

/** The machine has just been given the correction, which is in the form that the record keeps. `made` is a new piece. */
export function corrected(machine: Machine, correction: Correction, made: number): Intervention {
  const audiences = audiencesOf(machine, correction, made);
  return {
    audience: audiences.reduce((all, audience) => all & audience, EVERYONE),
    earlierRules: null,
    resumption: TRY_ENDINGS,
    redo(_, world, seat) {
      const referee = new Referee(world);
      const sees = (place: number): boolean => ((audiences[place] ?? EVERYONE) & (1 << seat)) !== 0;
      if (correction.kind === "spawn") referee.apply(withStandIns(world, correction, sees), "identity");
      else if (sees(0)) referee.apply(correction, "identity");
      world.tracer.restore(null);
    },
  };
}

/** Who sees each value that it gives. */
function audiencesOf(machine: Machine, correction: Correction, made: number): number[] {
  if (correction.kind === "remove") return [];
  const { knowledge, layout, pieces, program } = machine;
  const { fields, states } = program.weave.bundle;
  const holder = correction.kind === "spawn" ? made : new Referee(machine).meaningOf(correction).piece;
  const variables = holder === null ? [...layout.states.keys()] : pieces.layoutOf(holder).fields;
  const names = correction.kind === "spawn" ? correction.fields.map(({ name }) => name) : [correction.field];
  return names.map((name) => {
    const index = variables.find((each) => (holder === null ? states : fields)[each]?.name === name);
    return index === undefined ? 0 : knowledge.seersOfVariable(index, holder);
  });
}

type Spawning = Extract<Correction, { kind: "spawn" }>;

/** A field that the seat can't see gets its default, or the plainest value that it can hold. */
function withStandIns(world: Machine, spawning: Spawning, sees: (place: number) => boolean): Spawning {
  const { bundle } = world.program.weave;
  const kind = bundle.kinds.findLastIndex(({ name }) => name === spawning.of);
  const declared = itemAt(world.layout.kinds, kind).fields.map((index) => itemAt(bundle.fields, index));
  const fields = spawning.fields.flatMap((given, place) => {
    if (sees(place)) return [given];
    const field = declared.find(({ name }) => name === given.name);
    return field && !field.initial ? [{ name: given.name, value: plainest(world, field.type) }] : [];
  });
  return { ...spawning, fields };
}

function plainest(world: Machine, type: Type): Typed {
  const { bundle, layers } = world.program.weave;
  switch (type.kind) {
    case "int":
      return 0;
    case "bool":
      return false;
    case "text":
      return "";
    case "dice":
      return "no dice";
    case "list":
      return [];
    case "map":
      return layers.active(itemAt(bundle.tables, type.table).rows).map(() => plainest(world, type.item));
    case "row":
      return layers.active(itemAt(bundle.tables, type.table).rows)[0]?.name ?? null;
    case "piece":
      return world.keys.identity(world.pieces.members(type.of)[0] ?? null, type);
    default:
      return null;
  }
}
