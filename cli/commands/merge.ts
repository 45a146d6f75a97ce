import { readText } from "../files";
import type { Session } from "../session";
import { report } from "../studies/report";
import { mergeShards } from "../studies/shards";

export function mergeCommand(session: Session, files: readonly string[]): number {
  const { folder } = session.terminal.host;
  return report(session, mergeShards(files.map((name) => ({ name, text: readText(name, folder) }))));
}
