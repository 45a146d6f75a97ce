import type { Diagnostic as Placed } from "../compiler/embedding/api";
import { placed } from "../compiler/embedding/placing";
import {
  type Compilation,
  type CompileOptions,
  check,
  compile,
  type Diagnostic,
  type ReadSource,
  renderDiagnostic,
  selectionOfUsedBundles,
  settingsIn,
  withPlainLines,
} from "../compiler/index";
import { sourcesOf } from "../compiler/sources/load";
import {
  type Bundle,
  layeredOn,
  overriddenSets,
  overriddenWarning,
  RulesError,
  type Selection,
  type Source,
} from "../runtime/index";
import { reasonOf } from "./files";
import { openRules, type Rules } from "./rules";
import type { Terminal } from "./terminal";

export interface Flags {
  readonly json?: boolean;
  readonly csv?: boolean;
  readonly force?: boolean;
  readonly scenario?: string;
  readonly house?: readonly string[];
  readonly without?: readonly string[];
  readonly set?: Readonly<Record<string, string>>;
}

/** A call that the command line can't make sense of: exit 2. */
export class WrongCall extends Error {}

/** Ctrl-C came while there was nothing to show yet: exit 130. */
export class Interrupted extends Error {}

/** What a shell gives for a command that Ctrl-C ended. */
export const INTERRUPTED = 130;

/** One run of one command: its flags, its rules, and how it shows their faults. */
export class Session {
  /** The sources of the rules that were opened last, under the paths that the user would type. */
  sources: readonly Source[] = [];
  private readonly opened = new Map<string, Rules>();
  /** Maps each file to the sources of its last compilation. */
  private readonly compiled = new Map<string, readonly Source[]>();
  private readonly warned = new Set<string>();

  constructor(
    readonly terminal: Terminal,
    readonly flags: Flags,
  ) {}

  get selection(): Selection {
    const { scenario, house = [], without = [] } = this.flags;
    return { ...(scenario !== undefined && { scenario }), houses: house, without };
  }

  /** Whether any flag picks a scenario, switches a house rule or changes a setting. */
  get changesRules(): boolean {
    const { scenario, house, without, set } = this.flags;
    return [scenario, house, without, set].some((flag) => flag !== undefined);
  }

  /** Adds the scenario and house rules that the file, or a bundle that it uses, was built with. */
  selectionIn(file: string, asked: Selection = this.selection): Selection {
    const { built, entry, read } = this.rules(file);
    if (built) return layeredOn(built.selection, asked);
    const sources = this.compiled.get(file) ?? sourcesOf(entry, read);
    return layeredOn(selectionOfUsedBundles(sources), asked);
  }

  /** Says where a setting overrides a house rule that is on. The bundle must be the one that was loaded last. */
  warnOfOverridden(bundle: Bundle, selection: Selection): void {
    for (const warning of overriddenSets(bundle, selection).map(overriddenWarning)) {
      // A sweep would otherwise say it again for each value.
      const place = JSON.stringify(warning.at);
      if (!this.warned.has(place)) this.terminal.host.err(`${this.render(warning)}\n\n`);
      this.warned.add(place);
    }
  }

  /** Also tries each scenario and house rule for clashes, which the other commands meet only for what they play. */
  check(file: string): Compilation {
    return this.open(file, check, {});
  }

  load(file: string, options: CompileOptions = {}): Bundle {
    const { built, display } = this.rules(file);
    const { settings = this.flags.set ?? {}, question } = options;
    if (!built || question || Object.keys(settings).length > 0) return this.bundleOf(this.open(file, compile, options));
    this.sources = built.bundle.sources.map(({ path, text }) => ({ path: display(path), text }));
    return built.bundle;
  }

  /**
   * Loads as `check` does, since others may switch on any house rule, and with line endings that are the same on any
   * machine.
   */
  loadToExport(file: string): Bundle {
    const checkPlain = (entry: string, read: ReadSource, options?: CompileOptions): Compilation =>
      check(entry, withPlainLines(read), options);
    return this.bundleOf(this.open(file, checkPlain, {}));
  }

  loadLoose(compilation: Compilation): Bundle {
    this.sources = compilation.sources;
    return this.bundleOf(compilation);
  }

  /** The paths of the rules, sheets and bundles that have been read, as the user would type them. */
  get inputs(): string[] {
    return [...this.opened.keys(), ...this.sources.map(({ path }) => path)];
  }

  private rules(file: string): Rules {
    const rules = this.opened.get(file) ?? openRules(file, this.terminal.host.folder);
    this.opened.set(file, rules);
    return rules;
  }

  private open(file: string, build: typeof compile, options: CompileOptions): Compilation {
    const { entry, read, display, built } = this.rules(file);
    const settings = { ...settingsIn(built?.bundle.sources ?? []), ...(options.settings ?? this.flags.set) };
    const compilation = build(entry, read, { ...options, settings });
    this.compiled.set(file, compilation.sources);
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

  render(diagnostic: Diagnostic, sources: readonly Source[] = this.sources): string {
    const { terminal } = this;
    return renderDiagnostic(diagnostic, sources, {
      error: (text) => terminal.paint("red", text),
      warning: (text) => terminal.paint("yellow", text),
      hint: (text) => terminal.paint("cyan", text),
      strong: (text) => terminal.paint("bold", text),
      faint: (text) => terminal.paint("dim", text),
    });
  }

  /** A diagnostic as `--json` prints it. */
  plain(diagnostic: Diagnostic, sources: readonly Source[] = this.sources): Placed {
    return placed(diagnostic, sources);
  }

  /**
   * Describes an error that nobody threw on purpose. The shape of a bundle is checked, but not that its types agree.
   */
  crash(error: unknown): Diagnostic {
    const [bundle] = [...this.opened].find(([, { built }]) => built !== null) ?? [];
    if (bundle === undefined)
      return { severity: "error", message: `Rulewright failed on these rules: ${reasonOf(error)}` };
    return {
      severity: "error",
      message: `\`${bundle}\` can't be played, and is probably damaged (${reasonOf(error)}).`,
      hint: `Build it again from the rules inside it: rulewright build ${bundle} -o new.json`,
    };
  }

  fail(problems: readonly Diagnostic[]): void {
    if (this.flags.json) this.terminal.json({ diagnostics: problems.map((problem) => this.plain(problem)) });
    else this.terminal.host.err(`${problems.map((problem) => this.render(problem)).join("\n\n")}\n`);
  }
}
