import { rulebookOf, rulebookPage } from "../../compiler/index";
import { writeText } from "../files";
import { claimOutput } from "../outputs";
import { type Session, WrongCall } from "../session";

interface RulebookFlags {
  readonly output?: string;
  readonly brief?: boolean;
  readonly handout?: boolean;
}

export async function rulebookCommand(
  session: Session,
  file: string,
  { output, brief, handout }: RulebookFlags,
): Promise<number> {
  if (output !== undefined && /\.(pdf|json|playtest)$/i.test(output))
    throw new WrongCall(
      "the rulebook is a web page: give it a name that ends in .html. A browser can print that as a PDF.",
    );
  if (output === undefined && session.flags.json)
    throw new WrongCall("with --json, say where the page goes: -o rules.html.");
  const { terminal } = session;
  const [bundle, selection] = [session.load(file), session.selectionIn(file)];
  session.warnOfOverridden(bundle, selection);
  const rulebook = rulebookOf(bundle, selection, handout ? "handout" : brief ? "brief" : "full");
  const page = rulebookPage(rulebook);
  if (output === undefined) {
    terminal.host.out(page);
    return 0;
  }
  claimOutput(session, output, "rulebook");
  await writeText(output, terminal.host.folder, page);
  if (session.flags.json) terminal.json({ file: output, chapters: rulebook.contents.map(({ title }) => title) });
  else terminal.say(`Wrote ${output}.`);
  return 0;
}
