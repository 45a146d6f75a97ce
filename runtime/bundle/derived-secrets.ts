import type { Field } from "./bundle";
import { visitExpression } from "./walk";

/** A field whose first value is made from a secret field of the same piece is as secret as that field. */
export function withDerivedSecrets(fields: readonly Field[]): Field[] {
  const settled = [...fields];
  for (const [index, field] of fields.entries()) {
    const { initial, secret } = field;
    if (!initial || secret) continue;
    visitExpression(initial.value, (part) => {
      const isOwn = part.kind === "field" && part.of.kind === "local" && part.of.id === initial.self.id;
      if (isOwn && settled[part.field]?.secret) settled[index] = { ...field, secret: true };
    });
  }
  return settled;
}
