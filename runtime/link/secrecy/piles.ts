/** What the operations on piles read and write of secrets. Sizes are public, so a deal or a shuffle takes nothing into one. */
import type { Expression, Operation } from "../../bundle/code";
import { itemAt } from "../../problem";
import { type Pile, pilesOf } from "../piles";
import type { Weave } from "../weave";
import { pathOf, type SecretSink } from "./sinks";

const READS: readonly Operation[] = ["pileItems", "pileContents", "pileTop", "pileDraw", "arrange"];
/** These operations take the pile, and then what goes into it or out of it. */
const WRITES: readonly Operation[] = ["putOn", "putUnder", "pileSet", "pileAdd", "pileTake"];

function secretPiles(weave: Weave, reference: Expression): Pile[] {
  return pilesOf(weave, reference).filter(({ secret }) => secret);
}

/** One of the secret piles whose items an expression may read by itself. */
export function pileReadBy(weave: Weave, expression: Expression): Pile | undefined {
  const reads = expression.kind === "operate" && READS.includes(expression.operation);
  return reads ? secretPiles(weave, itemAt(expression.operands, 0))[0] : undefined;
}

/** What an operation moves into or out of a pile. */
export function itemsMovedBy(expression: Expression): Expression | undefined {
  return expression.kind === "operate" && WRITES.includes(expression.operation) ? expression.operands[1] : undefined;
}

/** Whether everyone sees the items that move, where they come from or where they go. */
export function movesOpenly(weave: Weave, { operands }: Extract<Expression, { kind: "operate" }>): boolean {
  return operands.some((pile) => pile.type.kind === "pile" && secretPiles(weave, pile).length === 0);
}

export function sinksOfPile(weave: Weave, reference: Expression): SecretSink[] {
  const [declared] = reference.kind === "operate" ? reference.operands : [];
  return secretPiles(weave, reference).map((pile) => ({
    kind: "secret",
    name: pile.name,
    field: "of" in pile ? weave.bundle.fields.indexOf(pile) : null,
    piece: declared?.kind === "field" ? pathOf(declared.of) : null,
    isNew: false,
  }));
}
