/** `for p in Player where not p.out { go(p) }` settles its players first, so one who is put out meanwhile still has a turn. */
import type { Bundle, Change, Target } from "../../../runtime/bundle/bundle";
import type { Expression, Local, Statement } from "../../../runtime/bundle/code";
import { placeRoot, statementParts, visitExpression, visitStatements } from "../../../runtime/bundle/walk";
import { itemAt } from "../../../runtime/problem";
import type { Program } from "../names/program";

type Loop = Extract<Statement, { kind: "for" }>;

/** Stands among the fields for whether a piece of that kind has been removed. */
function removalOf({ type }: Expression): string {
  return `removed ${type.kind === "piece" ? type.of : ""}`;
}

/** Follows code through every call, knowing which locals hold the loop's item, or something that belongs to it. */
class Trail {
  /** What is read of the item. */
  readonly reads: Set<number | string> = new Set();
  /** What is written of anything but the item. */
  readonly writes: Map<number | string, Statement | Expression> = new Map();
  opensTurn: boolean = false;
  private readonly seen = new Set<string>();

  constructor(
    private readonly bundle: Bundle,
    private readonly changes: ReadonlyMap<string, readonly Change[]>,
  ) {}

  statements(body: readonly Statement[], own: Set<number>): this {
    visitStatements(body, (statement) => {
      if (statement.kind === "let" && isOwn(statement.value, own)) own.add(statement.local.id);
      const place = statement.kind === "assign" ? placeRoot(statement.place) : null;
      if (place?.kind === "field" && !isOwn(place.of, own)) this.writes.set(place.field, statement);
      for (const part of statementParts(statement)) this.expression(part, own);
    });
    return this;
  }

  expression(whole: Expression, own: ReadonlySet<number>): this {
    visitExpression(whole, (part) => {
      if (part.kind === "field" && isOwn(part.of, own)) this.reads.add(part.field);
      const [piece] = part.kind === "operate" ? part.operands : [];
      if (piece && part.kind === "operate" && part.operation === "removed" && isOwn(piece, own))
        this.reads.add(removalOf(piece));
      if (piece && part.kind === "operate" && part.operation === "remove" && !isOwn(piece, own))
        this.writes.set(removalOf(piece), part);
      if (part.kind === "call")
        this.enter(
          { kind: "rule", index: part.rule },
          part.arguments.flatMap(({ index, value }) => (isOwn(value, own) ? index : [])),
        );
    });
    return this;
  }

  private enter({ kind, index }: Pick<Target, "kind" | "index">, places: readonly number[]): void {
    const key = `${kind} ${index}`;
    if (this.seen.has(`${key} ${places}`)) return;
    this.seen.add(`${key} ${places}`);
    const idsIn = (locals: readonly Local[]): Set<number> =>
      new Set(places.flatMap((place) => locals[place]?.id ?? []));
    for (const change of this.changes.get(key) ?? []) {
      if (!("body" in change)) continue;
      const own = new Set(
        change.target.bindings.flatMap(({ parameter, local }) => (places.includes(parameter) ? local.id : [])),
      );
      if (change.when) this.expression(change.when, own);
      this.statements(change.body, own);
    }
    if (kind === "action") {
      const { context, checks, body } = itemAt(this.bundle.actions, index);
      this.statements([...checks.filter((check) => check.kind === "let"), ...body], idsIn(context));
      return;
    }
    const rule = itemAt(this.bundle.rules, index);
    const own = idsIn(rule.parameters);
    if (rule.kind !== "turn") return void this.statements(rule.body, own);
    this.opensTurn ||= places.length > 0;
    const names = [
      ...(isOwn(rule.by, own) ? ["me"] : []),
      ...rule.parameters.flatMap(({ id, name }) => (own.has(id) ? name : [])),
    ];
    for (const [action, { turns, context }] of this.bundle.actions.entries()) {
      if (turns.includes(index))
        this.enter(
          { kind: "action", index: action },
          context.flatMap(({ name }, place) => (names.includes(name) ? place : [])),
        );
    }
  }
}

function isOwn(value: Expression, own: ReadonlySet<number>): boolean {
  if (value.kind === "operate" && value.operation === "unwrap")
    return value.operands.some((inner) => isOwn(inner, own));
  return value.kind === "field" ? isOwn(value.of, own) : value.kind === "local" && own.has(value.id);
}

export function warnOfStaleTurns(program: Program, bundle: Bundle): void {
  if (program.hasErrors) return;
  const changes = new Map<string, Change[]>();
  for (const change of bundle.changes) {
    if (!("target" in change) || bundle.groups[change.group ?? -1]?.kind === "example") continue;
    const key = `${change.target.kind} ${change.target.index}`;
    changes.set(key, [...(changes.get(key) ?? []), change]);
  }
  const holders = [
    ...bundle.flows,
    ...bundle.setups,
    ...bundle.rules,
    ...bundle.actions,
    ...[...changes.values()].flat(),
  ];
  for (const holder of holders) {
    visitStatements("body" in holder ? holder.body : [], (statement) => {
      if (statement.kind === "for") judge(program, statement, () => new Trail(bundle, changes));
    });
  }
}

function judge(program: Program, { selector: { item, where }, body }: Loop, trail: () => Trail): void {
  const [first] = body;
  if (!where || !first) return;
  const { reads } = trail().expression(where, new Set([item.id]));
  const asked = first.kind === "if" ? trail().expression(first.test, new Set([item.id])).reads : new Set();
  const stale = [...reads].filter((read) => !asked.has(read));
  const { opensTurn, writes } = trail().statements(stale.length > 0 ? body : [], new Set([item.id]));
  const write = stale.map((read) => writes.get(read)).find((found) => found !== undefined);
  if (!opensTurn || !write) return;

  const test = program.text(where.at);
  const isPlain = where.kind === "call" || where.kind === "field";
  const negated = where.kind === "operate" && where.operation === "not" ? /^not\s+(.*)$/s.exec(test)?.[1] : undefined;
  const guard = `if ${negated ?? (isPlain ? `not ${test}` : `not (${test})`)} { continue }`;
  const source = program.sources[first.at.file]?.text ?? "";
  const margin = /\r?\n[ \t]*$/.exec(source.slice(where.at.end, first.at.start))?.[0] ?? "; ";
  program.report.warn(
    where.at,
    `This is tested before the first turn, so \`${item.name}\` still has a turn if that changes meanwhile.`,
    {
      hint: `Test it again as each turn comes up: start the loop with \`${guard}\`.`,
      related: [{ at: write.at, label: "an earlier turn can change it here" }],
      fix: { at: { ...first.at, end: first.at.start }, text: guard + margin },
    },
  );
}
