import type { Field } from "./bundle";
import type { Expression } from "./code";
import { visitExpression } from "./walk";

/** A field whose first value is made from a secret field of the same piece is as secret as that field. */
export function withDerivedSecrets(fields: readonly Field[]): Field[] {
  const settled = [...fields];
  for (const [index, field] of fields.entries()) {
    const { initial, secret } = field;
    if (!initial || secret) continue;
    const sized = new Set<Expression | undefined>();
    visitExpression(initial.value, (part) => {
      const [pile] = part.kind === "operate" && part.operation === "pileSize" ? part.operands : [];
      if (pile?.kind === "operate") sized.add(pile.operands[0]);
      const isOwn = part.kind === "field" && part.of.kind === "local" && part.of.id === initial.self.id;
      const source = isOwn && !sized.has(part) ? settled[part.field] : undefined;
      // Of sources that differ in who sees them, nobody sees both.
      const isMixed = settled[index]?.secret && settled[index].seenBy !== source?.seenBy;
      const seenBy = isMixed ? "nobody" : source?.seenBy;
      if (source?.secret) settled[index] = { ...field, secret: true, ...(seenBy && { seenBy }) };
    });
  }
  return settled;
}
