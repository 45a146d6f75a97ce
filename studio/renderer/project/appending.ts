import { newFile, type Project } from "./project";
import { shippedGameOf } from "./shipped";
import { HOUSE_RULES_PATH, houseRulesHeading } from "./templates";

/** Adds rules to the end of the designer's own file, and shows them. For a shipped game, that file is begun now. */
export function appendToOwnFile(project: Project, rules: string): void {
  const { entry, files } = project.state;
  const game = shippedGameOf(entry);
  const file = game ? newFile(HOUSE_RULES_PATH, houseRulesHeading(game)) : files.get(entry);
  if (!file) return;
  const before = `${file.text}${file.text.endsWith("\n") ? "" : "\n"}\n`;
  project.put({ ...file, text: before + rules });
  project.store.setState({ entry: file.path });
  project.show({ path: file.path, start: before.length, end: before.length });
}
