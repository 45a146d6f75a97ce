/** A hidden pile keeps secret which pieces it holds, and not what they are. So one that is made just for it gives itself away. */
import type { Bundle } from "../../../../runtime/bundle/bundle";
import type { Expression } from "../../../../runtime/bundle/code";
import { isSecret } from "../../../../runtime/bundle/variables";
import { placeRoot, visitStatements } from "../../../../runtime/bundle/walk";
import { isEvent, partsOf } from "../../../../runtime/link/secrecy/bodies";
import { itemsMovedBy } from "../../../../runtime/link/secrecy/piles";
import type { Program } from "../../names/program";

export function warnOfOpenPieces({ report }: Program, bundle: Bundle): void {
  function warnOfSpawnsIn(stored: Expression): void {
    for (const spawn of partsOf([stored])) {
      const given = spawn.kind === "spawn" ? spawn.fields : [];
      const open = given.find(({ index, value }) => !bundle.fields[index]?.secret && partsOf([value]).some(isEvent));
      if (!open) continue;
      const name = bundle.fields[open.index]?.name;
      report.warn(open.value.at, `Everyone sees a new piece's \`${name}\`, wherever the piece is put.`, {
        hint: `Write \`secret\` before \`${name}\`, and give the piece an \`owner\`.`,
      });
    }
  }
  for (const owner of [...bundle.rules, ...bundle.actions, ...bundle.changes, ...bundle.flows, ...bundle.setups]) {
    visitStatements("body" in owner ? owner.body : [], (statement) => {
      if (statement.kind === "assign" && isSecret(bundle, placeRoot(statement.place))) warnOfSpawnsIn(statement.value);
      if (statement.kind !== "do" || statement.value.kind !== "operate") return;
      const [pile] = statement.value.operands;
      const [declared] = pile?.kind === "operate" ? pile.operands : [];
      const moved = itemsMovedBy(statement.value);
      if (moved && declared && isSecret(bundle, declared)) warnOfSpawnsIn(moved);
    });
  }
}
