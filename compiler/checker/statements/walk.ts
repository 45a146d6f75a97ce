import type { Block, Statement } from "../../../language/index";

/** The written statements of a block, with those of the blocks inside it. */
export function statementsIn(block: Block): Statement[] {
  const found = [...block.statements];
  for (const statement of found)
    for (const inner of blocksOf(statement)) for (const each of inner.statements) found.push(each);
  return found;
}

function blocksOf(statement: Statement): Block[] {
  if (statement.kind === "if") return statement.ifFalse ? [statement.ifTrue, statement.ifFalse] : [statement.ifTrue];
  if (statement.kind === "match") return statement.arms.map(({ body }) => body);
  return "body" in statement ? [statement.body] : [];
}
