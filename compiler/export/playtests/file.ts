/**
 * A playtest as a file: its record, and the text of every set of rules that it was played on. So it opens whole after
 * those rules have changed or gone. docs/formats.md describes it.
 */

import { z } from "zod/mini";
import { SETTING_PATH } from "../../../runtime/bundle/bundle";
import { type Bundle, Playtest, type PlaytestRecord, type Replay, type Source } from "../../../runtime/index";
import { readRecord } from "../../../runtime/playtest/record";
import { fault } from "../../../runtime/problem";
import { compile } from "../../compile";
import { pooled, unpooled } from "./pooling";

const FORMAT = "rulewright-playtest";
const VERSION = 1;

const FILE = z.object({
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  /** Each text stands once, however many sets of rules have it. */
  texts: z.array(z.string()),
  /** The opened file is the first of each set. */
  rules: z.array(z.array(z.object({ path: z.string(), text: z.int() }))),
  record: z.unknown(),
  /** A bot's name for each player that a bot plays. */
  bots: z.array(z.object({ player: z.string(), bot: z.string() })),
});

export interface PlaytestFile {
  readonly record: PlaytestRecord;
  readonly rules: readonly (readonly Source[])[];
  readonly bots: readonly { readonly player: string; readonly bot: string }[];
}

export function playtestFileOf(playtest: Playtest, bots: PlaytestFile["bots"] = []): PlaytestFile {
  return { record: playtest.record(true), rules: playtest.rules(true).map(({ sources }) => sources), bots };
}

export function writePlaytest({ record, rules, bots }: PlaytestFile): string {
  const { texts, sets } = pooled(rules);
  return `${JSON.stringify({ format: FORMAT, version: VERSION, record, bots, rules: sets, texts })}\n`;
}

export function readPlaytest(text: string): PlaytestFile {
  const data = parsed(text.replace(/^\uFEFF/, ""));
  const heading = z.object({ format: z.literal(FORMAT), version: z.number() }).safeParse(data).data;
  if (!heading) throw fault("This is not a Rulewright playtest.");
  if (heading.version > VERSION)
    throw fault("This playtest was saved by a newer Rulewright.", undefined, "Update Rulewright to open it.");
  const file = FILE.safeParse(data).data;
  const isWhole =
    file?.rules.length && file.rules.every((set) => set.length > 0 && set.every((source) => source.text in file.texts));
  if (!file || !isWhole) throw fault("This playtest is damaged.");
  const rules = unpooled({ texts: file.texts, sets: file.rules });
  return { record: readRecord(file.record), rules, bots: file.bots };
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw fault(
      text.includes(FORMAT) ? "This playtest is cut short, or damaged." : "This is not a Rulewright playtest.",
    );
  }
}

/** What was given with `--set`, or typed on the start screen. */
export function settingsIn(sources: readonly Source[]): Record<string, string> {
  const given = sources.filter(({ path }) => path === SETTING_PATH);
  return Object.fromEntries(
    given.map(({ text }) => [text.slice(0, text.indexOf("=")), text.slice(text.indexOf("=") + 1)]),
  );
}

/** Opens a playtest on the rules that it carries. */
export function openPlaytest({ record, rules }: PlaytestFile): Replay {
  return Playtest.open(rules.map(bundleOf), record);
}

/** Its record, with digests worked out on its own rules where it was stored without them. */
export function comparableRecord(file: PlaytestFile): PlaytestRecord {
  const { record } = file;
  if (record.steps.every(({ digest }) => digest !== undefined)) return record;
  const { playtest, stopped } = openPlaytest(file);
  return stopped === null ? playtest.record(true) : record;
}

function bundleOf(sources: readonly Source[]): Bundle {
  const read = (path: string): string | undefined => sources.find((source) => source.path === path)?.text;
  const { bundle, diagnostics } = compile(sources[0]?.path ?? "", read, { settings: settingsIn(sources) });
  if (bundle) return bundle;
  const why = diagnostics.find(({ severity }) => severity === "error")?.message;
  throw fault(`The rules in this playtest are damaged. ${why}`);
}
