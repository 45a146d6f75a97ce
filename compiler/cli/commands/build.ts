import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { bundleFiles, type ExportedFile, moduleFiles, pageFiles } from "../../index";
import { inputFault, PACKAGE, reasonOf } from "../files";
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

export function buildCommand(session: Session, file: string, flags: BuildFlags): number {
  const { terminal } = session;
  const { folder } = terminal.host;
  const ending = extname(flags.output ?? "").toLowerCase();
  const implied = FORMATS.find((each) => ENDINGS[each].includes(ending));
  const format = flags.format ?? implied ?? "bundle";
  const [usual = ""] = ENDINGS[format];
  if (
    /^\.(rules|csv|playtest)$/.test(ending) ||
    (ending !== "" && implied !== format && (implied || format === "module"))
  )
    throw new WrongCall(`give the ${format === "html" ? "page" : format} a name that ends in ${usual}.`);
  const named = flags.output ?? basename(file, extname(file)) + usual;
  const output = format === "module" && extname(named) === "" ? named + usual : named;
  if (resolve(folder, output) === resolve(folder, file) && existsSync(resolve(folder, file)))
    throw new WrongCall(`that would write over ${file}. Name another file with -o.`);

  const files = exported(session, file, format, output);
  const written = files.map(({ name, text }, index) => {
    const path = index === 0 ? output : join(dirname(output), name);
    try {
      mkdirSync(dirname(resolve(folder, path)), { recursive: true });
      writeFileAtomic.sync(resolve(folder, path), text);
    } catch (error) {
      throw inputFault(`\`${path}\` can't be written: ${reasonOf(error)}.`);
    }
    return { file: path, bytes: Buffer.byteLength(text) };
  });
  if (session.flags.json) terminal.json({ format, files: written });
  else
    for (const each of written)
      terminal.say(`Wrote ${each.file} (${Math.ceil(each.bytes / 1000).toLocaleString("en")} kB).`);
  return 0;
}

function exported(session: Session, file: string, format: Format, output: string): ExportedFile[] {
  const given = [session.loadToExport(file), session.selectionIn(file), basename(output, extname(output))] as const;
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
  const path = join(PACKAGE, "dist", "kit", name);
  if (!existsSync(path))
    throw inputFault("This copy of Rulewright is only partly built.", "Run `npm run build` in its folder.");
  return readFileSync(path, "utf8");
}
