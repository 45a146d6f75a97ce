import { readFileSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { bundleFiles, type ExportedFile, moduleFiles, pageFiles } from "../../compiler/index";
import { grouped } from "../../runtime/values/words";
import { builtPart, writeText } from "../files";
import { claimOutput } from "../outputs";
import { type Session, WrongCall } from "../session";

export const FORMATS = ["bundle", "module", "html"] as const;
type Format = (typeof FORMATS)[number];

/** The first of each is the usual one. */
const ENDINGS: Readonly<Record<Format, readonly string[]>> = {
  bundle: [".json"],
  module: [".js", ".mjs"],
  html: [".html", ".htm"],
};

interface BuildFlags {
  readonly output?: string;
  readonly format?: Format;
}

export async function buildCommand(session: Session, file: string, flags: BuildFlags): Promise<number> {
  const { terminal } = session;
  const ending = extname(flags.output ?? "").toLowerCase();
  const implied = FORMATS.find((each) => ENDINGS[each].includes(ending));
  const format = flags.format ?? implied ?? "bundle";
  const [usual = ""] = ENDINGS[format];
  if (ending === ".playtest" || (ending !== "" && implied !== format && (implied || format === "module")))
    throw new WrongCall(`give the ${format === "html" ? "page" : format} a name that ends in ${usual}.`);
  const named = flags.output ?? basename(file, extname(file)) + usual;
  const output = format === "module" && extname(named) === "" ? named + usual : named;

  const files = exported(session, file, format, output).map(({ name, text }, index) => ({
    path: index === 0 ? output : join(dirname(output), name),
    text,
  }));
  for (const { path } of files) claimOutput(session, path, format === "html" ? "page" : format);
  for (const { path, text } of files) await writeText(path, terminal.host.folder, text);
  const written = files.map(({ path, text }) => ({ file: path, bytes: Buffer.byteLength(text) }));
  if (session.flags.json) terminal.json({ format, files: written });
  else for (const each of written) terminal.say(`Wrote ${each.file} (${grouped(Math.ceil(each.bytes / 1000))} kB).`);
  return 0;
}

function exported(session: Session, file: string, format: Format, output: string): ExportedFile[] {
  const [bundle, selection] = [session.loadToExport(file), session.selectionIn(file)];
  session.warnOfOverridden(bundle, selection);
  const given = [bundle, selection, basename(output, extname(output))] as const;
  switch (format) {
    case "bundle":
      return bundleFiles(...given);
    case "module": {
      const kit = { runtime: fromKit("runtime.js"), types: fromKit("types.txt") };
      return moduleFiles(...given, kit, /\.mjs$/i.test(output) ? "mjs" : "js");
    }
    case "html":
      return pageFiles(...given, { page: fromKit("page.html"), icons: fromKit("icons.json") });
  }
}

function fromKit(name: string): string {
  return readFileSync(builtPart("kit", name), "utf8");
}
