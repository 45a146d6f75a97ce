import type { Remote } from "comlink";
import { type ReactNode, useCallback, useEffect, useState } from "react";
import { type BundleFile, digestOf } from "../../runtime/index";
import type { TableApi } from "../engine/index";
import { BROWSER_STORAGE, GameShelf, Table } from "../ui/index";
import { RuleDialog, type RulePlace } from "./rule-dialog";
import { saveFile } from "./saving";

interface PlayerProps {
  readonly file: BundleFile;
  readonly api: Remote<TableApi>;
}

export function Player({ file: { bundle, selection }, api }: PlayerProps): ReactNode {
  const [keepFault, setKeepFault] = useState<string | null>(null);
  // Pages that are opened as files may all share one storage, so the key must tell their games apart.
  const [shelf] = useState(
    () => new GameShelf(BROWSER_STORAGE, `rulewright ${digestOf([bundle.sources, selection])}`, setKeepFault),
  );
  useEffect(() => {
    // A phone may end a page at any time once it is out of sight.
    const flush = (): void => void shelf.flush();
    const leaving = new AbortController();
    for (const event of ["visibilitychange", "pagehide"]) addEventListener(event, flush, { signal: leaving.signal });
    return () => leaving.abort();
  }, [shelf]);
  const [place, setPlace] = useState<RulePlace | null>(null);
  const showSource = useCallback(
    (path: string, start: number, end: number): void => {
      const source = bundle.sources.find((each) => each.path === path);
      if (source) setPlace({ ...source, start, end });
    },
    [bundle],
  );

  return (
    <main className="player">
      {keepFault !== null && (
        <p className="player-note" role="alert">
          {keepFault} Save it to a file before you close the page.
        </p>
      )}
      <Table
        api={api}
        gameKey="page"
        revision={1}
        stale={false}
        shelf={shelf}
        initial={selection}
        onSave={saveFile}
        onShowSource={showSource}
      />
      {place && <RuleDialog place={place} onClose={() => setPlace(null)} />}
    </main>
  );
}
