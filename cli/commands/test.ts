import { type ExampleResult, runExamples } from "../../runtime/index";
import { counted } from "../../runtime/values/words";
import type { Session } from "../session";
import { printable, type Terminal } from "../terminal";

const LOG_LINES = 15;

export function testCommand(session: Session, file: string): number {
  const { terminal, flags } = session;
  const results: ExampleResult[] = [];
  const bundle = session.load(file);
  const isShipped = (file: number): boolean => /(?:^|\/)@[^/]*\//.test(bundle.sources[file]?.path ?? "");
  let folded = 0;
  for (const result of runExamples(bundle)) {
    results.push(result);
    if (result.ok && isShipped(result.at.file) && !isShipped(0)) folded++;
    else if (!flags.json) showResult(terminal, result.ok, result.title);
  }
  if (folded > 0 && !flags.json) showResult(terminal, true, `${counted(folded, "example")} of the shipped game`);
  const failures = results.filter(({ ok }) => !ok);
  const passed = results.length - failures.length;
  if (flags.json) {
    const diagnostics = failures.flatMap(({ problem }) => (problem ? [session.plain(problem)] : []));
    const examples = results.map(({ title, ok }) => ({ title, ok }));
    terminal.json({ passed, failed: failures.length, examples, ...(failures.length > 0 && { diagnostics }) });
  } else if (results.length === 0) terminal.say("These rules have no examples.");
  else {
    for (const failure of failures) explain(session, failure);
    terminal.heading(`${passed} passed, ${failures.length} failed.`);
  }
  return failures.length > 0 ? 1 : 0;
}

function showResult(terminal: Terminal, ok: boolean, title: string): void {
  terminal.print(`${ok ? terminal.paint("green", "ok    ") : terminal.paint("red", "FAILED")}  ${printable(title)}`);
}

function explain(session: Session, { title, problem, log }: ExampleResult): void {
  const { terminal } = session;
  terminal.heading(title);
  if (problem) terminal.print(session.render(problem));
  if (log.length > 0) terminal.say(log.length > LOG_LINES ? "  The end of its log:" : "  Its log:");
  for (const line of log.slice(-LOG_LINES)) terminal.say(`    ${"  ".repeat(line.depth)}${line.text}`, "dim");
}
