import "./sheets.css";
import { Bot, User } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import type { LogLine, PlayerView } from "../../../../runtime/index";
import type { Frame } from "../../../worker/table/index";
import { IconButton } from "../../controls/index";
import { Dice } from "../parts/dice";
import { isBlank } from "../parts/shown";
import { PlayerName } from "../parts/token";
import { capitalised } from "../parts/words";
import { useTable } from "../state/context";
import { Fields, ShowsAllContext } from "./fields";
import { type CardGroup, groupPieces } from "./grouping";
import { PieceCard } from "./piece-card";

const CARDS_AT_A_TIME = 60;

export function Sheets({ frame }: { readonly frame: Frame }): ReactNode {
  const { state, players, pieces, log } = frame.view;
  const [showsAll, setShowsAll] = useState(false);
  const groups = useMemo(() => groupPieces(pieces), [pieces]);
  // A variable that only gives a piece its name says nothing that the piece's card doesn't.
  const variables = state.filter(
    ({ label, value }) => showsAll || value.kind !== "piece" || value.text.toLowerCase() !== label.toLowerCase(),
  );
  const hasBlanks = [{ fields: state }, ...players, ...pieces].some(({ fields }) =>
    fields.some(({ value }) => isBlank(value)),
  );

  return (
    <ShowsAllContext value={showsAll}>
      <section className="sheets" aria-label="Sheets">
        <ul className="sheets-players" aria-label="Players">
          {players.map((player) => (
            <PlayerCard key={player.name} player={player} frame={frame} />
          ))}
        </ul>
        {variables.some(({ value }) => showsAll || !isBlank(value)) && (
          <section className="sheets-state" aria-label="The game’s state">
            <Fields fields={variables} />
          </section>
        )}
        {groups.map((group) => (
          <Group key={`${group.kind} ${group.owner}`} group={group} />
        ))}
        {pieces.length === 0 && <LastRoll log={log} />}
        {(hasBlanks || showsAll) && (
          <button type="button" className="sheets-more" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? "Hide empty values" : "Show empty values"}
          </button>
        )}
      </section>
    </ShowsAllContext>
  );
}

function PlayerCard({ player, frame }: { readonly player: PlayerView; readonly frame: Frame }): ReactNode {
  const { session } = useTable();
  const { bots } = frame.saved.setup;
  const isBot = bots.includes(player.name);
  return (
    <li className="sheet sheet-player" aria-current={frame.deciding === player.name}>
      <header>
        <PlayerName player={player.name} />
        <IconButton
          icon={isBot ? Bot : User}
          label={isBot ? `Take over ${player.label} from the bot` : `Let a bot play ${player.label}`}
          onClick={() =>
            void session.seatBots(isBot ? bots.filter((bot) => bot !== player.name) : [...bots, player.name])
          }
        />
      </header>
      <Fields fields={player.fields} />
    </li>
  );
}

function Group({ group: { kind, owner, cards } }: { readonly group: CardGroup }): ReactNode {
  const [limit, setLimit] = useState(CARDS_AT_A_TIME);
  return (
    <section className="sheets-group">
      <h3 className="table-heading">
        {kind}
        {owner !== null && <PlayerName player={owner} />}
      </h3>
      <ul className="sheets-cards">
        {cards.slice(0, limit).map((card) => (
          <PieceCard key={card.piece.id} card={card} />
        ))}
      </ul>
      {cards.length > limit && (
        <button type="button" className="sheets-more" onClick={() => setLimit(limit + CARDS_AT_A_TIME)}>
          Show more of the {cards.length}
        </button>
      )}
    </section>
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
