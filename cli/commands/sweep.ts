import { dialIn } from "../options";
import { type Session, WrongCall } from "../session";
import type { Settings, StudyFlags } from "../studies/plan";
import { runStudy } from "../studies/run";

/** Each is compiled, and held by every thread. */
const MOST_SETUPS = 200;

export function sweepCommand(session: Session, file: string, flags: StudyFlags): Promise<number> {
  const given = session.flags.set ?? {};
  const swept: string[] = [];
  let combinations: Settings[] = [given];
  for (const [name, text] of Object.entries(given)) {
    const values = rangeIn(name, text) ?? listIn(text);
    if (!values) continue;
    if (combinations.length * values.length > MOST_SETUPS) throw tooMany();
    swept.push(name);
    combinations = combinations.flatMap((settings) => values.map((value) => ({ ...settings, [name]: value })));
  }
  if (swept.length === 0)
    throw new WrongCall("say what to sweep, as in --set goal=20..100:10 or --set goal=20,50,100.");
  const requests = combinations.map((settings) => ({ file, selection: session.selection, settings, swept }));
  return runStudy(session, "sweep", requests, flags);
}

function tooMany(): WrongCall {
  return new WrongCall(`a sweep takes at most ${MOST_SETUPS} values. Use a larger step, as in 20..100:10.`);
}

function rangeIn(name: string, text: string): string[] | null {
  const dial = dialIn(name, text);
  if (dial && dial.count > MOST_SETUPS) throw tooMany();
  return dial && Array.from({ length: dial.count }, (_, index) => `${dial.from + index * dial.step}`);
}

/** Commas inside brackets and quotes belong to one value. */
function listIn(text: string): string[] | null {
  const values = [""];
  let depth = 0;
  for (const [piece] of text.matchAll(/"(?:\\.|[^"\\])*"|./gs)) {
    if ("([{".includes(piece)) depth++;
    if (")]}".includes(piece)) depth--;
    if (piece === "," && depth === 0) values.push("");
    else values[values.length - 1] += piece;
  }
  return values.length > 1 ? values.map((value) => value.trim()) : null;
}
