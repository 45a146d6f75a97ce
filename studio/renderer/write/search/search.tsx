import { CaseSensitive, Search as SearchIcon, WholeWord } from "lucide-react";
import { type ReactNode, useDeferredValue, useEffect, useMemo, useRef, useState } from "react";
import { useStore } from "zustand";
import { isArtPath, isBundlePath, isWorkbookPath } from "../../../../compiler/index";
import { counted } from "../../../../runtime/index";
import { Button, Empty, IconButton } from "../../../../ui/controls/index";
import { shippedGameOf } from "../../project/shipped";
import type { Session } from "../../shell/session";
import { focusEditor } from "../editor/edit-commands";
import { ResultRow } from "../results/parts";
import { writingOf } from "../writing";
import { matchesIn, replaceIn } from "./matches";

const SHOWN = 300;

/** Finds in every file of the game, and replaces in the designer's own. */
export function Search({ session }: { readonly session: Session }): ReactNode {
  const { project, checker } = session;
  const { panel } = writingOf(session);
  const { query: typed, summons } = useStore(panel);
  const { files, entry, tabs } = useStore(project.store);
  const used = useStore(checker.store, (state) => state.used);
  const [matchCase, setMatchCase] = useState(false);
  const [wholeWords, setWholeWords] = useState(false);
  const [replacement, setReplacement] = useState("");
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (summons > 0) field.current?.select();
  }, [summons]);

  const text = useDeferredValue(typed);
  const matches = useMemo(
    () =>
      [...new Set([entry, ...used, ...tabs])]
        .filter((path) => !isBundlePath(path) && !isWorkbookPath(path) && !isArtPath(path))
        .flatMap((path) => matchesIn(path, files.get(path)?.text ?? "", { text, matchCase, wholeWords })),
    [entry, used, tabs, files, text, matchCase, wholeWords],
  );
  const own = matches.filter(({ at }) => !shippedGameOf(at.path) && !files.get(at.path)?.isPacked);
  const replaceAll = (): void => {
    const paths = new Set(own.map(({ at }) => at.path));
    project.rewrite((path, source) =>
      paths.has(path) ? replaceIn(source, { text, matchCase, wholeWords }, replacement) : source,
    );
    // Undo goes to whatever has the focus, and works only in a file that was changed.
    const [first] = paths;
    if (first !== undefined && !paths.has(project.state.active)) project.open(first);
    focusEditor();
  };
  return (
    <>
      <div className="results-tools">
        <input
          ref={field}
          className="input"
          aria-label="Search all files"
          placeholder="Search all files"
          spellCheck={false}
          value={typed}
          onChange={({ target }) => panel.setState({ query: target.value })}
        />
        <IconButton
          icon={CaseSensitive}
          label="Match capitals"
          aria-pressed={matchCase}
          onClick={() => setMatchCase(!matchCase)}
        />
        <IconButton
          icon={WholeWord}
          label="Whole words"
          aria-pressed={wholeWords}
          onClick={() => setWholeWords(!wholeWords)}
        />
        <input
          className="input"
          aria-label="Replace with"
          placeholder="Replace with"
          spellCheck={false}
          value={replacement}
          onChange={({ target }) => setReplacement(target.value)}
        />
        <Button disabled={own.length === 0} onClick={replaceAll}>
          Replace {own.length > 0 ? own.length : "all"}
        </Button>
      </div>
      {matches.length === 0 ? (
        <Empty icon={SearchIcon} title={text === "" ? "Search the whole game" : "Nothing matches"}>
          To rename a rule or a field, put the cursor on it and press F2.
        </Empty>
      ) : (
        <ul className="result-list search-list">
          {own.length < matches.length && (
            <li className="search-note">
              {counted(matches.length - own.length, "place")} in a shipped game or a bundle, where nothing is replaced.
            </li>
          )}
          {matches.slice(0, SHOWN).map(({ at, parts: [before, found, after] }) => (
            <li key={`${at.path} ${at.start}`}>
              <ResultRow at={at} show={(spot) => project.show(spot)}>
                {before}
                <mark>{found}</mark>
                {after}
              </ResultRow>
            </li>
          ))}
          {matches.length > SHOWN && <li className="search-note">And {matches.length - SHOWN} more.</li>}
        </ul>
      )}
    </>
  );
}
