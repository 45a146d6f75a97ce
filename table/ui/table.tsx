import "./table.css";
import "./keeping/keeping.css";
import type { Remote } from "comlink";
import { Dices } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { Empty } from "../../ui/controls/index";
import type { BotGame, Setup, TableApi } from "../engine/index";
import { Notice } from "./parts/notice";
import { Pictures, PicturesContext } from "./parts/pictures";
import { OtherGames } from "./play/other-games";
import { PlayScreen } from "./play/play-screen";
import { VisitQuestion } from "./play/visit-question";
import { StartScreen } from "./start/start-screen";
import { type Borrow, type SaveFile, type ShowSource, TableContext, useTableState } from "./state/context";
import { TableSession } from "./state/session";
import type { SharedChoice } from "./state/shared-choice";
import type { GameShelf } from "./state/shelf";

export interface TableProps {
  /** A new object means that the worker was restarted. */
  readonly api: Remote<TableApi>;
  /** Identifies the opened game. A new one clears the table. */
  readonly gameKey: string;
  /** The revision is 0 until the rules first compile. It goes up whenever the worker has new good rules. */
  readonly revision: number;
  /** Whether the files have errors now. */
  readonly stale: boolean;
  readonly shelf: GameShelf;
  /** A bots' game from Balance. Each new object is put on the table once. */
  readonly visit?: BotGame | null;
  /** What the start screen begins with. */
  readonly initial?: Partial<Setup>;
  /** The text of a playtest file, whose game is put on the table at the start. */
  readonly playtest?: string;
  /** Where one of these four is left out, the table doesn't offer what needs it. */
  readonly onShowSource?: ShowSource;
  readonly onSave?: SaveFile;
  /** Adds rules to the designer's own file. */
  readonly onWrite?: (rules: string) => void;
  readonly onBorrow?: Borrow;
  /** The table shows and changes this choice, and a game in progress follows it. */
  readonly choice?: SharedChoice;
}

const visited = new WeakSet<BotGame>();

/** Plays any ruleset, and fills its container. */
export function Table(props: TableProps): ReactNode {
  return <TableOfOneGame key={props.gameKey} {...props} />;
}

function TableOfOneGame({
  api,
  revision,
  stale,
  shelf,
  visit,
  initial,
  playtest,
  onShowSource,
  onSave,
  onWrite,
  onBorrow,
  choice,
}: TableProps): ReactNode {
  const [session] = useState(() => new TableSession(shelf, initial, choice));
  const [pictures] = useState(
    () =>
      new Pictures(async (art) => {
        const found = await session.attempt((table) => table.picture(art));
        return found?.ok ? found.value : null;
      }),
  );
  const context = useMemo(
    () => ({ session, showSource: onShowSource, save: onSave, write: onWrite, borrow: onBorrow }),
    [session, onShowSource, onSave, onWrite, onBorrow],
  );
  useEffect(() => {
    if (revision > 0) void session.connect(api);
  }, [session, api, revision]);
  const isReady = revision > 0;
  useEffect(() => {
    if (isReady && playtest !== undefined) void session.openFile(async () => playtest);
  }, [session, isReady, playtest]);
  useEffect(() => choice?.subscribe(() => void session.followChoice()), [session, choice]);
  useEffect(() => {
    if (!visit || revision === 0 || visited.has(visit)) return;
    visited.add(visit);
    void session.visit(visit);
  }, [session, visit, revision]);

  return (
    <TableContext value={context}>
      <div className="table">
        {stale && revision > 0 && <Notice tone="warning">Playing the last rules that had no errors.</Notice>}
        <OtherGames />
        <PicturesContext value={pictures}>
          <Screen broken={stale && revision === 0} />
        </PicturesContext>
        <VisitQuestion />
      </div>
    </TableContext>
  );
}

function Screen({ broken }: { readonly broken: boolean }): ReactNode {
  const frame = useTableState((state) => (state.settingUp ? null : state.frame));
  const answered = useTableState((state) => state.offer !== null || state.faults.length > 0);
  if (frame) return <PlayScreen frame={frame} />;
  if (answered) return <StartScreen />;
  if (!broken) return <Empty icon={Dices} title="Setting the table…" />;
  return (
    <Empty icon={Dices} title="Nothing to play yet">
      Mend the errors in the rules, and the game appears here.
    </Empty>
  );
}
