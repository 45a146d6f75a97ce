/** Leads from a rule to a house rule that changes it, in the designer's own file. */
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { plainText } from "../../../compiler/index";
import { Button, Dialog } from "../../../ui/controls/index";
import { tell } from "../shell/questions";
import type { Session } from "../shell/session";
import type { editor } from "./editor/monaco";
import { addToOwnFile } from "./own-file";
import { writingOf } from "./writing";

/** This is Monaco's own controller, which its typings leave out. */
interface SnippetController extends editor.IEditorContribution {
  insert(snippet: string): void;
}

export async function offerChanges(session: Session, offset: number): Promise<void> {
  const { active } = session.project.state;
  const offer = await session.checker.language.ask((language) => language.skeletons(active, offset));
  if (offer) writingOf(session).panel.setState({ offer });
  else
    await tell(
      "There is no rule here to change",
      "Put the cursor in a rule, an action, a setting or a row of a table.",
    );
}

export function ChangeRule({
  session,
  view,
}: {
  readonly session: Session;
  readonly view: editor.ICodeEditor;
}): ReactNode {
  const { panel } = writingOf(session);
  const offer = useStore(panel, (state) => state.offer);
  if (!offer) return null;
  const close = (): void => {
    panel.setState({ offer: null });
    setTimeout(() => view.focus());
  };
  const write = (snippet: string): void => {
    close();
    addToOwnFile(session.project, "");
    view.getContribution<SnippetController>("snippetController2")?.insert(snippet);
  };
  return (
    <Dialog
      title={`Change “${offer.name}”`}
      description="This starts a house rule in your own file. The game itself stays as it is."
      onClose={close}
      actions={<Button onClick={close}>Cancel</Button>}
    >
      <ul className="ways">
        {offer.ways.map(({ title, snippet }) => (
          <li key={title}>
            <button type="button" onClick={() => write(snippet)}>
              {title}
              <code>
                {plainText(snippet)
                  .split("\n")
                  .slice(1, -1)
                  .join(" ")
                  .replace(/\{\s*\/\/.*/, "{ … }")}
              </code>
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
