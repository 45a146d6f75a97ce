import { quoted } from "../../ui/words";
import type { Offer } from "./api";
import type { GameChoice } from "./selection";

/** A yes-or-no setting is typed as the rules spell it, and read as a designer says it. */
export function settingInWords({ label, isYesNo }: Offer["settings"][number], text: string): string {
  const value = isYesNo && (text === "true" || text === "false") ? (text === "true" ? "yes" : "no") : text;
  return `${label.toLowerCase()} ${value}`;
}

/** How a choice differs from the usual game, as phrases such as "with “Sprint”" and "with goal 50". */
export function choiceInWords(offer: Offer, { scenario, houses, without, settings }: GameChoice): string[] {
  const titles = (all: Offer["scenarios"], names: readonly (string | null)[]): string[] =>
    all.flatMap(({ name, title }) => (names.includes(name) ? title || name : []));
  const phrase = (word: string, named: readonly string[]): string[] =>
    named.length > 0 ? [`${word} ${quoted(named)}`] : [];
  const typed = new Map(Object.entries(settings));
  return [
    ...phrase("in", titles(offer.scenarios, [scenario])),
    ...phrase("with", titles(offer.houses, houses)),
    ...phrase("without", titles(offer.houses, without)),
    ...offer.settings.flatMap((setting) => {
      const text = typed.get(setting.name);
      return text === undefined ? [] : `with ${settingInWords(setting, text)}`;
    }),
  ];
}
