import type { Session } from "../session";
import type { StudyFlags } from "../studies/plan";
import { runStudy } from "../studies/run";

export function simulateCommand(session: Session, file: string, flags: StudyFlags): Promise<number> {
  const request = { file, selection: session.selection, settings: session.flags.set ?? {} };
  return runStudy(session, "simulate", [request], flags);
}
