/** The table's views, cut down to what `rulewright/runtime` promises to keep. */
import type * as Table from "../views/view";
import type { Fields, Option, Value, View, Waiting } from "./api";

export function publicView({ waiting, state, players, pieces, boards, log }: Table.View): View {
  return {
    waiting: publicWaiting(waiting),
    state: fieldsOf(state),
    players: players.map(({ name, fields, score }) => ({
      name,
      fields: fieldsOf(fields),
      ...(score !== undefined && { score }),
    })),
    pieces: pieces.map(({ kind, id, label, owner, cell, fields }) => ({
      kind,
      id,
      label,
      owner,
      cell,
      fields: fieldsOf(fields),
    })),
    boards: boards.map(({ name, shape, cells, edges }) => ({
      name,
      shape,
      cells: cells.map(({ id, x, y, fields }) => ({ id, x, y, fields: fieldsOf(fields) })),
      edges: edges.map(({ id, x, y, side, style }) => ({ id, x, y, side, style })),
    })),
    log: log.map(({ kind, text, depth }) => ({ kind, text, depth })),
  };
}

export function publicOption({ key, value, refusal }: Table.OptionView): Option {
  return { key: value.kind === "number" || value.kind === "bool" ? value.value : key, label: value.text, refusal };
}

function publicWaiting(waiting: Table.Waiting): Waiting {
  if (waiting.kind === "over") return { kind: "over", winners: waiting.winners, ...(waiting.lost && { lost: true }) };
  const { player } = waiting;
  switch (waiting.kind) {
    case "action": {
      const actions = waiting.actions.map(({ name, label, refusal, stages }) => ({
        key: name,
        label,
        refusal,
        parameters: stages,
      }));
      return { kind: "action", player, actions };
    }
    case "one":
      return { kind: "one", player, prompt: waiting.prompt, options: waiting.options.map(publicOption) };
    case "some":
      return {
        kind: "some",
        player,
        prompt: waiting.prompt,
        options: waiting.options.map(publicOption),
        sizes: waiting.sizes,
        ...(waiting.ordered && { ordered: true }),
      };
    case "share":
      return {
        kind: "share",
        player,
        prompt: waiting.prompt,
        options: waiting.options.map(publicOption),
        points: waiting.points,
      };
    case "text":
      return { kind: "text", player, prompt: waiting.prompt, suggestion: waiting.suggestion };
    case "other":
    // Real dice are never asked for here.
    case "dice":
      return { kind: "other", player };
  }
}

function fieldsOf(fields: readonly Table.FieldView[]): Fields {
  const seen = fields.filter(({ value }) => value.kind !== "hidden");
  return Object.fromEntries(seen.map(({ name, value }) => [name, publicValue(value)]));
}

function publicValue(shown: Table.Shown): Value {
  switch (shown.kind) {
    case "number":
    case "bool":
      return shown.value;
    case "text":
    case "dice":
      return shown.text;
    case "none":
    case "hidden":
      return null;
    case "row":
    case "player":
      return shown.name;
    case "piece":
    case "cell":
    case "edge":
      return shown.id;
    case "roll":
      return shown.total;
    case "list":
      return shown.items.map(publicValue);
    case "map":
      return Object.fromEntries(shown.entries.map(({ key, value }) => [key, publicValue(value)]));
  }
}
