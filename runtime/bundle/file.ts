/**
 * A bundle as a file. docs/formats.md describes it.
 *
 * Invariant: what `readBundle` returns has the shape of a `Bundle`, and all else is refused with a reason. Guarded by
 * compiler/export/bundle.test.ts.
 */

import { z } from "zod/mini";
import { fault, RulesError } from "../problem";
import { BUNDLE_VERSION, type Bundle } from "./bundle";
import { BUNDLE } from "./bundle-schema";
import { withDerivedSecrets } from "./derived-secrets";
import { digestOf } from "./digest";
import { migrated } from "./migrate";
import { READ_FROM_FILES } from "./origin";
import type { Selection } from "./selection";

export interface BundleFile {
  readonly bundle: Bundle;
  /** The scenario and house rules that it was built with. */
  readonly selection: Selection;
}

const FORMAT: Bundle["format"] = "rulewright-bundle";
const HEADING = z.looseObject({ format: z.string(), version: z.optional(z.unknown()) });
const names = z.array(z.string());
const SELECTION = z.object({ scenario: z.nullable(z.string()), houses: names, without: names });
const REBUILD = "Get a fresh copy, or build it again from its rules.";

export function writeBundle({ bundle, selection }: BundleFile): string {
  const { scenario = null, houses = [], without = [] } = selection;
  const inOrder = (list: readonly string[]): string[] => [...new Set(list)].sort();
  // The schema drops whatever else the compiler keeps on its nodes, and fixes the order of keys.
  const { format, version, title, ...rest } = BUNDLE.parse(bundle);
  const chosen = { scenario, houses: inOrder(houses), without: inOrder(without) };
  const content: object = JSON.parse(JSON.stringify({ format, version, title, selection: chosen, ...rest }));
  return `${JSON.stringify({ ...content, checksum: digestOf(content) })}\n`;
}

/** What is asked for later wins over what a bundle was built with. */
export function layeredOn(
  built: Selection,
  { scenario = built.scenario, houses = [], without = [] }: Selection,
): Selection {
  const joined = (earlier: readonly string[] = [], dropped: readonly string[], added: readonly string[]): string[] => [
    ...new Set([...earlier.filter((name) => !dropped.includes(name)), ...added]),
  ];
  return {
    ...(scenario !== undefined && { scenario }),
    houses: joined(built.houses, without, houses),
    without: joined(built.without, houses, without),
  };
}

/** Rules never start with a brace, so this can't mistake them for JSON. */
export function looksLikeJson(text: string): boolean {
  return /^\uFEFF?\s*\{\s*"/.test(text);
}

/** Takes the file's text, or what `JSON.parse` makes of it. `subject` is what a refusal calls it. */
export function readBundle(given: unknown, subject: string = "This"): BundleFile {
  const data = typeof given === "string" ? parsed(given, subject) : given;
  const heading = HEADING.safeParse(data).data;
  if (heading?.format !== FORMAT) throw otherKind(heading?.format, subject);
  const { checksum, ...content } = heading;
  if (typeof heading.version === "number" && heading.version > BUNDLE_VERSION) {
    const versions = `it has version ${heading.version} of the format, and this one reads up to ${BUNDLE_VERSION}`;
    throw fault(`${subject} was built by a newer Rulewright: ${versions}.`, undefined, "Update Rulewright to open it.");
  }
  try {
    const stored = fitted(BUNDLE, migrated(content), [], subject);
    // Version 1 left such fields open, which gave their secrets away.
    const bundle = heading.version === 1 ? { ...stored, fields: withDerivedSecrets(stored.fields) } : stored;
    const { scenario, houses, without } = fitted(SELECTION, content.selection, ["selection"], subject);
    if (checksum !== digestOf(content)) throw damage(subject, "it has been changed since it was built");
    const unsound = unsoundness(bundle);
    if (unsound) throw damage(subject, unsound);
    READ_FROM_FILES.add(bundle);
    return { bundle, selection: { ...(scenario !== null && { scenario }), houses, without } };
  } catch (error) {
    throw error instanceof RulesError ? error : damage(subject, "it is nested too deeply");
  }
}

function parsed(text: string, subject: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    const start = text.replace(/\s/g, "").slice(0, 200);
    if (start === "") throw fault(`${subject} is empty.`, undefined, REBUILD);
    if (!start.includes(FORMAT) && !`{"format":"${FORMAT}`.startsWith(start)) throw otherKind(undefined, subject);
    throw fault(`${subject} is cut short, or damaged: it isn't whole JSON.`, undefined, REBUILD);
  }
}

function fitted<T>(schema: z.ZodMiniType<T>, data: unknown, path: readonly string[], subject: string): T {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const place = [...path, ...(result.error.issues[0]?.path ?? [])].slice(0, 8).join(".");
  throw damage(subject, `\`${place}\` is missing, or isn't what a bundle has there`);
}

/** What the linker takes on trust, since it follows these without a budget. Other indexes are checked where used. */
function unsoundness({ sources, kinds }: Bundle): string | null {
  if (sources.length === 0) return "its sources are missing";
  for (let from = 0; from < kinds.length; from++) {
    let kind: number | null = from;
    for (let steps = 0; kind !== null; steps++) {
      if (steps > kinds.length) return "a kind in it extends itself";
      kind = kinds[kind]?.extends ?? null;
    }
  }
  return null;
}

function damage(subject: string, why: string): RulesError {
  return fault(`${subject} is damaged: ${why}.`, undefined, REBUILD);
}

function otherKind(format: string | undefined, subject: string): RulesError {
  return format === "rulewright-playtest"
    ? fault(`${subject} is a playtest, not a bundle.`, undefined, "`rulewright replay` opens a playtest.")
    : fault(`${subject} is not a Rulewright bundle.`, undefined, "`rulewright build` makes one from a `.rules` file.");
}
