/** Which actions can come out differently under two weaves of one bundle. It follows the code, and not values that pieces hold. */
import type { Expression, Statement } from "../bundle/code";
import { selectorParts, statementParts, visitExpression, visitStatements } from "../bundle/walk";
import { itemAt } from "../problem";
import type { Changes, Weave } from "./weave";

export interface Touched {
  /** The names of the touched actions, in the order of the rules. */
  readonly actions: readonly string[];
  /** The flow or an ending is touched, which any action may lead on to. */
  readonly between: boolean;
}

type Code = Expression | readonly Statement[] | null | undefined;

/** What a part of the rules consists of under one weave. `facts` are compared as they are, and hold no code. */
interface Makeup {
  readonly code: readonly Code[];
  readonly facts?: readonly unknown[];
}

/** A part of the rules, and the way to read it from a weave. */
interface Part {
  readonly key: string;
  makeup(weave: Weave): Makeup;
}

export function touchedBetween(a: Weave, b: Weave): Touched {
  const indexes = [...new Set([...a.layers.order(a.bundle.actions), ...b.layers.order(b.bundle.actions)])];
  const parts = new Map([FLOW, ...indexes.map(actionPart)].map((part) => [part.key, part]));
  const users = new Map<string, Set<string>>();
  const touched = new Set<string>();
  for (const { key, makeup } of parts.values()) {
    const [first, second] = [makeup(a), makeup(b)];
    if (!isSameList(first.code, second.code) || !isSameList(first.facts ?? [], second.facts ?? [])) touched.add(key);
    for (const used of [...new Set([...first.code, ...second.code])].flatMap(partsUsedBy)) {
      if (!parts.has(used.key)) parts.set(used.key, used);
      users.set(used.key, (users.get(used.key) ?? new Set<string>()).add(key));
    }
  }
  for (const key of touched) for (const user of users.get(key) ?? []) touched.add(user);
  const names = indexes.flatMap((index) =>
    touched.has(actionPart(index).key) ? itemAt(b.bundle.actions, index).name : [],
  );
  return { actions: [...new Set(names)], between: touched.has(FLOW.key) };
}

function isSameList(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

function codeOf({ before, instead, amend, after, forbid, waive }: Changes): Code[] {
  return [...before, ...instead, ...amend, ...after, ...forbid, ...waive].flatMap((change): Code[] => [
    change.when,
    "body" in change ? change.body : null,
  ]);
}

const FLOW: Part = {
  key: "flow",
  makeup: ({ flow, layers, bundle }) => ({
    code: [flow?.body, ...layers.active(bundle.endings).flatMap(({ when, body }): Code[] => [when, body])],
  }),
};

function actionPart(index: number): Part {
  return {
    key: `action ${index}`,
    makeup({ bundle, layers, actions }) {
      const { parameters, checks, body } = itemAt(bundle.actions, index);
      const tests = checks.map((check) => (check.kind === "let" ? check.value : check.test));
      return {
        code: [...parameters.flatMap(selectorParts), ...tests, body, ...codeOf(itemAt(actions, index))],
        facts: [layers.order(bundle.actions).includes(index)],
      };
    },
  };
}

function partsUsedBy(code: Code): Part[] {
  const parts: Part[] = [];
  const visit = (expression: Expression): void => void parts.push(...partsNamedBy(expression));
  if (!code) return parts;
  if ("kind" in code) visitExpression(code, visit);
  else {
    visitStatements(code, (statement) => {
      for (const part of statementParts(statement)) visitExpression(part, visit);
      const place = statement.kind === "assign" ? statement.place : null;
      if (place?.kind === "field") parts.push(boundsPart("fields", place.field));
      if (place?.kind === "state") parts.push(boundsPart("states", place.state));
    });
  }
  return parts;
}

function boundsPart(list: "fields" | "states", index: number): Part {
  return {
    key: `${list} ${index}`,
    makeup: ({ bundle }) => ({ code: [bundle[list][index]?.bounds?.low, bundle[list][index]?.bounds?.high] }),
  };
}

/** A turn's actions are not part of whatever opens it: each is asked about by itself. */
function partsNamedBy(expression: Expression): Part[] {
  const part = (key: string, makeup: Part["makeup"]): Part[] => [{ key, makeup }];
  switch (expression.kind) {
    case "call":
      return part(`rule ${expression.rule}`, ({ bundle, rules }) => {
        const rule = itemAt(bundle.rules, expression.rule);
        return { code: [rule.kind === "turn" ? rule.by : rule.body, ...codeOf(itemAt(rules, expression.rule))] };
      });
    case "setting":
      return part(`setting ${expression.setting}`, ({ settings }) => ({ code: [settings[expression.setting]] }));
    case "column":
      return part(`column ${expression.table} ${expression.column}`, ({ cells }) => ({
        code: cells[expression.table]?.[expression.column] ?? [],
      }));
    case "rows":
      return part(`rows ${expression.table}`, ({ bundle, layers }) => ({
        code: [],
        facts: layers.order(itemAt(bundle.tables, expression.table).rows),
      }));
    case "dice": {
      const { sides } = expression.dice;
      if (typeof sides !== "object") return [];
      return part(`die ${sides.die}`, ({ bundle }) => ({ code: [], facts: itemAt(bundle.dice, sides.die).faces }));
    }
    case "isOn":
      return part(`group ${expression.group}`, ({ layers }) => ({ code: [], facts: [layers.isOn(expression.group)] }));
    case "spawn": {
      const kinds = expression.type.kind === "piece" ? [expression.type.of, ...(expression.type.above ?? [])] : [];
      return part(`spawn ${kinds[0]}`, ({ bundle }) => ({
        code: bundle.fields.filter(({ of }) => kinds.includes(of)).map(({ initial }) => initial?.value),
      }));
    }
    default:
      return [];
  }
}
