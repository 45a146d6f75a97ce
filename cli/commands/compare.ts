import { describeSelection, layeredOn } from "../../runtime/index";
import { type Session, WrongCall } from "../session";
import type { Request, Settings, StudyFlags } from "../studies/plan";
import { runStudy } from "../studies/run";

interface CompareFlags extends StudyFlags {
  readonly vsScenario?: string;
  readonly vsHouse?: readonly string[];
  readonly vsWithout?: readonly string[];
  readonly vsSet?: Settings;
}

export function compareCommand(
  session: Session,
  file: string,
  other: string | undefined,
  flags: CompareFlags,
): Promise<number> {
  const given = { file, selection: session.selection, settings: session.flags.set ?? {} };
  const isSpelledOut = [other, flags.vsScenario, flags.vsHouse, flags.vsWithout, flags.vsSet].some(Boolean);
  const sides = isSpelledOut ? [given, variantOf(given, other, flags)] : [baseOf(session, given), given];
  return runStudy(session, "compare", sides, flags);
}

function variantOf({ file, selection, settings }: Request, other: string | undefined, flags: CompareFlags): Request {
  const { vsScenario, vsHouse, vsWithout, vsSet } = flags;
  return {
    file: other ?? file,
    settings: { ...settings, ...vsSet },
    selection: layeredOn(selection, { scenario: vsScenario, houses: vsHouse, without: vsWithout }),
  };
}

/** The game without the change: its house rules switched the other way, or, if it names none, its settings left alone. */
function baseOf(session: Session, { file, selection, settings }: Request): Request {
  const { houses = [], without = [] } = selection;
  if (houses.length + without.length === 0) {
    if (Object.keys(settings).length > 0) return { file, selection, settings: {} };
    throw new WrongCall("say what to compare: --house, --without, --set, --vs-scenario, or a second file.");
  }
  const bundle = session.load(file, { settings: {} });
  const variant = describeSelection(bundle, session.selectionIn(file, selection));
  // A house rule may bring its scenario with it, and settings of its own, which the base doesn't have.
  const opposite = { scenario: variant.scenario ?? undefined, houses: without, without: houses };
  const inBase = new Set(
    describeSelection(bundle, session.selectionIn(file, opposite)).settings.map(({ name }) => name),
  );
  const onlyInVariant = variant.settings.map(({ name }) => name).filter((name) => !inBase.has(name));
  const shared = Object.entries(settings).filter(([name]) => !onlyInVariant.includes(name));
  return { file, selection: opposite, settings: Object.fromEntries(shared) };
}
