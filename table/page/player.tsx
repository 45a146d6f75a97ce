import type { Remote } from "comlink";
import { type ReactNode, useCallback, useState } from "react";
import { type BundleFile, digestOf } from "../../runtime/index";
import type { TableApi } from "../engine/index";
import { Table } from "../ui/index";
import { RuleDialog, type RulePlace } from "./rule-dialog";
import { saveFile } from "./saving";
import { browserShelf } from "./shelf";

interface PlayerProps {
  readonly file: BundleFile;
  readonly api: Remote<TableApi>;
}

export function Player({ file: { bundle, selection }, api }: PlayerProps): ReactNode {
  const [isKept, setKept] = useState(true);
  const [shelf] = useState(() => browserShelf(digestOf([bundle.sources, selection]), () => setKept(false)));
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
      {!isKept && (
        <p className="player-note" role="alert">
          This browser won’t keep the game. Save it to a file before you close the page.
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
