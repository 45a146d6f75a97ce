import { type Bundle, RulesError, type Selection } from "../../runtime/index";
import {
  type Compilation,
  type CompileOptions,
  check,
  compile,
  type Diagnostic,
  locate,
  renderDiagnostic,
} from "../index";
import { openProject } from "./files";
import type { Terminal } from "./terminal";

export interface Flags extends Selection {
  readonly json?: boolean;
  readonly house?: readonly string[];
  readonly set?: Readonly<Record<string, string>>;
}

/** A call that the command line can't make sense of: exit 2. */
export class WrongCall extends Error {}

/** One run of one command: its flags, its rules, and how it shows their faults. */
export class Session {
  private sources: readonly { readonly path: string; readonly text: string }[] = [];

  constructor(
    readonly terminal: Terminal,
    readonly flags: Flags,
  ) {}

  get selection(): Selection {
    const { scenario, house = [], without = [] } = this.flags;
    return { ...(scenario !== undefined && { scenario }), houses: house, without };
  }

  /** Also tries each scenario and house rule for clashes, which the other commands meet only for what they play. */
  check(file: string): Compilation {
    return this.open(file, check, {});
  }

  load(file: string, options: CompileOptions = {}): Bundle {
    return this.bundleOf(this.open(file, compile, options));
  }

  loadLoose(compilation: Compilation): Bundle {
    this.sources = compilation.sources;
    return this.bundleOf(compilation);
  }

  private open(file: string, build: typeof compile, options: CompileOptions): Compilation {
    const { entry, read, display } = openProject(file, this.terminal.host.folder);
    const compilation = build(entry, read, { ...options, settings: this.flags.set ?? {} });
    this.sources = compilation.sources.map(({ path, text }) => ({ path: display(path), text }));
    return compilation;
  }

  private bundleOf({ bundle, diagnostics }: Compilation): Bundle {
    if (bundle) return bundle;
    const [first = { severity: "error", message: "These rules can't be compiled." }, ...others] = diagnostics.filter(
      ({ severity }) => severity === "error",
    );
    throw new RulesError(first, ...others);
  }

  render(diagnostic: Diagnostic): string {
    const { terminal } = this;
    return renderDiagnostic(diagnostic, this.sources, {
      error: (text) => terminal.paint("red", text),
      warning: (text) => terminal.paint("yellow", text),
      hint: (text) => terminal.paint("cyan", text),
      strong: (text) => terminal.paint("bold", text),
      faint: (text) => terminal.paint("dim", text),
    });
  }

  /** A diagnostic as `--json` prints it. One that no line is to blame for has a null place. */
  plain({ severity, message, hint, at }: Diagnostic): object {
    const source = at && this.sources[at.file];
    const place = source
      ? { file: source.path, ...locate(source.text, at.start) }
      : { file: null, line: null, column: null };
    return { severity, message, ...(hint && { hint }), ...place };
  }

  fail(problems: readonly Diagnostic[]): void {
    if (this.flags.json) this.terminal.json({ diagnostics: problems.map((problem) => this.plain(problem)) });
    else this.terminal.host.err(`${problems.map((problem) => this.render(problem)).join("\n\n")}\n`);
  }
}
