import "./sheets.css";
import "./tracks.css";
import { Bot, User } from "lucide-react";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { capitalised, type LogLine, labelOf, type PlayerView, type View } from "../../../runtime/index";
import { isBlank } from "../../../scene/index";
import { IconButton } from "../../../ui/controls/index";
import type { Frame } from "../../engine/index";
import { useCardSize } from "../cards/use-card-size";
import { useFlights } from "../cards/use-flights";
import { Places } from "../cards/zones";
import { tinted } from "../parts/colours";
import { Dice } from "../parts/dice";
import { IconCredit } from "../parts/icons";
import { Badges, Token, usePlayerColour } from "../parts/token";
import { useTable, useTableState } from "../state/context";
import { Fields, ShowsAllContext, Zones } from "./fields";
import { type CardGroup, groupPieces } from "./grouping";
import { PieceCard } from "./piece-card";

const CARDS_AT_A_TIME = 60;

interface SheetsProps {
  readonly frame: Frame;
  /** Past this many sheets, those of a group of several are folded. */
  readonly room: number;
}

/** Whether the cards are the game, and so get the room that a board would. */
export function isOfCards({ boards, spreads, state, players }: View): boolean {
  const hasCards =
    spreads.length > 0 || [...state, ...players.flatMap(({ fields }) => fields)].some(({ cards }) => cards);
  return hasCards && boards.every(({ cells }) => cells.length === 0);
}

/** The game's state, the players with their pieces, and what lies between them. Whoever holds a secret hand sits nearest. */
export function Sheets({ frame, room }: SheetsProps): ReactNode {
  const { state, spreads, players, pieces, boards, log } = frame.view;
  const pane = useRef<HTMLElement>(null);
  const ofCards = isOfCards(frame.view);
  useCardSize(pane, frame.view, ofCards);
  useFlights(pane, frame);
  const [showsAll, setShowsAll] = useState(false);
  const groups = useMemo(() => groupPieces(pieces.filter(({ isCard, cell }) => !isCard || cell !== null)), [pieces]);
  const crowded = groups.reduce((sum, { cards }) => sum + cards.length, 0) > room;
  // A variable that only gives a piece its name says nothing that the piece's card doesn't.
  const variables = state.filter(
    ({ label, value, cards }) =>
      showsAll || cards || value.kind !== "piece" || value.text.toLowerCase() !== label.toLowerCase(),
  );
  const hasBlanks = [{ fields: state }, ...players, ...pieces].some(({ fields }) =>
    fields.some(({ value }) => isBlank(value)),
  );
  const groupsOf = (player: string | null): CardGroup[] => groups.filter(({ owner }) => owner === player);
  // Players who have no more than a few numbers share one row.
  const slight = players.filter(
    ({ name, fields }) => groupsOf(name).length === 0 && !fields.some(({ cards }) => cards),
  );
  const bare = slight.length > 1 ? slight : [];
  const near = players.find(
    ({ name, fields }) => ofCards && name === frame.viewer && fields.some(({ cards, secret }) => cards && secret),
  );
  const sideOf = (player: PlayerView): ReactNode => (
    <Side key={player.name} player={player} frame={frame} isNear={player === near}>
      {groupsOf(player.name).map((group, _, all) => (
        <Group
          key={`${group.kind} ${group.under}`}
          group={group}
          crowded={crowded}
          titled={all.some(({ kind, under }) => kind === group.kind && under !== group.under)}
        />
      ))}
    </Side>
  );
  const middle = (
    <div className="zones sheets-middle">
      {spreads.map((spread) => (
        <Places key={spread.name} {...spread} />
      ))}
      <Zones fields={variables} holder={null} tight={!ofCards} />
    </div>
  );

  return (
    <ShowsAllContext value={showsAll}>
      <section ref={pane} className="sheets" aria-label="Sheets" data-cards={ofCards || undefined}>
        {variables.some(({ value, cards }) => !cards && (showsAll || !isBlank(value))) && (
          <section className="sheets-state" aria-label="The game’s state">
            <Fields fields={variables} />
          </section>
        )}
        {!ofCards && middle}
        {bare.length > 0 && (
          <div className="sheets-sides" data-bare>
            {bare.map((player) => (
              <Side key={player.name} player={player} frame={frame} />
            ))}
          </div>
        )}
        <div className="sheets-sides" data-many={players.length - bare.length > 3 || undefined}>
          {players.filter((player) => !bare.includes(player) && player !== near).map(sideOf)}
          {groupsOf(null).map((group) => (
            <section key={group.kind} className="sheets-side">
              <h3 className="table-heading">{labelOf(group.kind)}</h3>
              <Group group={group} crowded={crowded} />
            </section>
          ))}
        </div>
        {ofCards && middle}
        {near && sideOf(near)}
        {pieces.length === 0 && boards.length === 0 && <LastRoll log={log} />}
        <footer>
          {(hasBlanks || showsAll) && (
            <button type="button" className="sheets-more" onClick={() => setShowsAll(!showsAll)}>
              {showsAll ? "Hide empty values" : "Show empty values"}
            </button>
          )}
          <IconCredit />
        </footer>
      </section>
    </ShowsAllContext>
  );
}

interface SideProps {
  readonly player: PlayerView;
  readonly frame: Frame;
  readonly isNear?: boolean;
  readonly children?: ReactNode;
}

function Side({ player, frame, isNear, children }: SideProps): ReactNode {
  const { session } = useTable();
  const { bots } = frame.setup;
  const isBot = bots.includes(player.name);
  return (
    <section className="sheets-side" style={tinted(usePlayerColour(player.name))} data-near={isNear || undefined}>
      <div className="sheet-player" aria-current={frame.deciding === player.name}>
        <div>
          <header>
            <h3>
              <Token player={player.name} look={player.look} size={20} />
              {player.label}
            </h3>
            {player.score !== undefined && (
              <span className="sheet-score">
                <span className="field-label">Score</span>{" "}
                {player.score ?? <span className="value-hidden">hidden</span>}
              </span>
            )}
            <Badges look={player.look} />
            <IconButton
              icon={isBot ? Bot : User}
              label={isBot ? `Take over ${player.label} from the bot` : `Let a bot play ${player.label}`}
              onClick={() =>
                void session.seatBots(isBot ? bots.filter((bot) => bot !== player.name) : [...bots, player.name])
              }
            />
          </header>
          <Fields fields={player.fields} />
        </div>
        <div className="zones">
          <Zones fields={player.fields} holder={player.name} tight={!isOfCards(frame.view)} />
        </div>
      </div>
      {children}
    </section>
  );
}

interface GroupProps {
  readonly group: CardGroup;
  readonly crowded: boolean;
  /** Whether to say whose they are, since others of their kind are called after another piece. */
  readonly titled?: boolean;
}

function Group({ group: { kind, under, cards }, crowded, titled = false }: GroupProps): ReactNode {
  const isFloor = cards.every(({ piece }) => piece.flat && piece.cell !== null);
  const [more, setMore] = useState(0);
  const limit = (isFloor && crowded ? 0 : CARDS_AT_A_TIME) + more;
  const inspected = useTableState((state) => state.inspected);
  const listed = cards.filter(({ piece }, place) => place < limit || piece.id === inspected);
  return (
    <>
      {titled && under && listed.length > 0 && <h4 className="table-heading">{under}</h4>}
      <ul className="sheets-cards" aria-label={labelOf(kind)} data-lone={cards.length === 1 || undefined}>
        {listed.map((card) => (
          <PieceCard key={card.piece.id} card={card} under={under} folds={crowded && cards.length > 1} />
        ))}
      </ul>
      {cards.length > limit && (
        <button type="button" className="sheets-more" onClick={() => setMore(more + CARDS_AT_A_TIME)}>
          {titled && under ? `${under}’s ${labelOf(kind).toLowerCase()}` : labelOf(kind)}: show{" "}
          {limit === 0 ? "all" : "more of the"} {cards.length}
        </button>
      )}
    </>
  );
}

/** With no pieces to look at, the dice are the game. */
function LastRoll({ log }: { readonly log: readonly LogLine[] }): ReactNode {
  const place = log.findLastIndex(({ kind }) => kind === "roll");
  const roll = log[place];
  if (!roll?.dice) return null;
  return (
    <figure key={place} className="sheets-roll">
      <Dice dice={roll.dice} size={roll.dice.length > 5 ? 40 : 72} />
      <figcaption>{capitalised(roll.text)}</figcaption>
    </figure>
  );
}
