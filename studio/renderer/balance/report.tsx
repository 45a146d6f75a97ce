import { Dices, FileSpreadsheet, Plus } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { useStore } from "zustand";
import { counted, grouped, standInsOf } from "../../../runtime/index";
import { botOf } from "../../../table/engine/bots";
import { Button, Prose } from "../../../ui/controls/index";
import { allOf, fileStem } from "../../../ui/words";
import { PlaceLink } from "../choice/faults";
import { saveExport } from "../exports/save";
import { perform } from "../shell/commands";
import type { Session } from "../shell/session";
import { addToOwnFile } from "../write/own-file";
import { answerOf } from "./answer";
import type { Run } from "./balance";
import { ChartCard } from "./chart-card";
import { chartsOf } from "./charts";
import { csvOf } from "./csv";
import { duration, gamesIn } from "./figures";
import { type NotableGame, neverRan, notableGames } from "./findings";

interface ReportProps {
  readonly session: Session;
  readonly run: Run;
}

export function Report({ session, run, isPlaying }: ReportProps & { readonly isPlaying: boolean }): ReactNode {
  const { plan, results, planned, seconds } = run;
  const game = useStore(session.checker.store, ({ title }) => title ?? "");
  const isStale = useStore(session.checker.store, ({ good }) => good !== run.rules);
  const games = gamesIn(results);
  const charts = useMemo(() => (games > 0 ? chartsOf(plan, results) : []), [plan, results, games]);
  const axis = useMemo(() => ({ sides: plan.sides.map(({ label }) => label), varied: plan.varied }), [plan]);
  const { wins, besides } = games > 0 ? answerOf(plan, results) : { wins: [], besides: [] };
  const failed = results.totals.reduce((sum, { errors }) => sum + errors, 0);
  const unfinished = results.totals.reduce((sum, totals) => sum + totals.unfinished, 0);
  const winners = Object.entries(run.lineUps[0]?.winners ?? {});
  const asked = Object.fromEntries(winners.filter(([player]) => botOf(plan.bots, player) === "trained"));
  const method = methodOf(run);
  const saveCsv = (): void => perform(() => saveExport(`${fileStem(game)}-balance.csv`, csvOf(charts, plan.varied)));

  return (
    <>
      {isStale && (
        <p className="choice-warning">The rules have changed since this run. Run it again to see what they do now.</p>
      )}
      <header className="balance-answer">
        <h2>
          {plan.question}
          {isPlaying && ", so far"}
        </h2>
        <Button icon={FileSpreadsheet} disabled={games === 0} onClick={saveCsv}>
          Save as CSV…
        </Button>
        <div role="status" aria-busy={isPlaying}>
          {games === 0 && (
            <p>{isPlaying ? "Playing the first game…" : "It was stopped before the first game was over."}</p>
          )}
          {wins.map((sentence) => (
            <p key={sentence}>
              <Prose text={sentence} />
            </p>
          ))}
          {besides.length > 0 && <span>{besides.join(" ")} </span>}
          {standInsOf(asked).map((sentence) => (
            <span key={sentence}>
              <Prose text={sentence} />{" "}
            </span>
          ))}
          {failed > 0 && <strong>{counted(failed, "game")} failed, which nobody wins. </strong>}
          {unfinished > 0 && <strong>{counted(unfinished, "game")} never ended.</strong>}
        </div>
        <footer>
          {isPlaying && <progress aria-label="Games played" max={planned || 1} value={games} />}
          {isPlaying && games > 0 && <b>About {duration((seconds / games) * (planned - games))} left</b>}
          {!isPlaying && games < planned && "Stopped after "}
          {method}
          {!isPlaying && games > 0 && ` · ${duration(seconds)}`}
        </footer>
      </header>
      <div className="balance-charts">
        {!isPlaying && run.houseRule && <TunedRule session={session} text={run.houseRule} />}
        {charts.map((chart, index) => (
          <ChartCard
            key={`${chart.title} ${String(index)}`}
            chart={chart}
            axis={axis}
            game={game}
            about={[plan.question, method]}
          />
        ))}
        {games > 0 && <Games session={session} run={run} isStale={isStale} />}
        {games > 0 && <NeverRan session={session} run={run} />}
      </div>
    </>
  );
}

function methodOf({ plan, results, planned }: Run): string {
  const games = gamesIn(results);
  const players = [...new Set(results.totals.flatMap(({ wins }) => Object.keys(wins)))];
  const bots = players
    .map((player) => botOf(plan.bots, player))
    .map((bot) => (bot === "search" && plan.strength > 1 ? `search ×${plan.strength}` : bot));
  return [
    `${games < planned ? `${grouped(games)} of ${plan.precision ? "about " : ""}` : ""}${counted(planned, "game")}${plan.shape === "single" ? "" : " each"}`,
    new Set(bots).size === 1 ? `${bots[0]} bots` : allOf(players.map((player, seat) => `${player} ${bots[seat]}`)),
    ...plan.given,
    `seed ${plan.seed}`,
  ].join(" · ");
}

function TunedRule({ session, text }: { readonly session: Session; readonly text: string }): ReactNode {
  const add = (): void => addToOwnFile(session.project, text);
  return (
    <section className="chart-card balance-tuned" data-wide aria-label="As a house rule">
      <header>
        <h3>As a house rule</h3>
        <Button icon={Plus} onClick={add}>
          Add to my rules
        </Button>
      </header>
      <pre>{text}</pre>
    </section>
  );
}

function Games({ session, run, isStale }: ReportProps & { readonly isStale: boolean }): ReactNode {
  const games = notableGames(run);
  const open = ({ game }: NotableGame): void => {
    session.balance.store.setState({ visit: { ...game } });
    session.project.setView("play");
  };
  if (games.length === 0) return null;
  return (
    <section className="chart-card" data-wide aria-label="Games to look at">
      <header>
        <h3>Games to look at</h3>
        <p>
          {isStale
            ? "These were played on earlier rules, so the table can't play them again."
            : "Each opens on the table, move for move as the bots played it."}
        </p>
      </header>
      <table className="balance-games">
        <tbody>
          {games.map((each) => (
            <tr key={`${each.kind} ${each.side} ${each.game.game}`} data-failed={each.kind === "Failed"}>
              <th scope="row">{each.kind}</th>
              {run.plan.shape !== "single" && (
                <td>{run.plan.shape === "range" ? `${run.plan.varied} ${each.side}` : each.side}</td>
              )}
              <td>Game {each.game.game + 1}</td>
              <td className="balance-detail">
                <Prose text={each.detail} />{" "}
                {each.at && <PlaceLink session={session} place={each.at} texts={run.rules.texts} />}
              </td>
              <td>
                <Button icon={Dices} disabled={isStale} onClick={() => open(each)}>
                  Open on the table
                </Button>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function NeverRan({ session, run }: ReportProps): ReactNode {
  const idle = useMemo(() => neverRan(run), [run]);
  return (
    <section className="chart-card" data-wide aria-label="Rules that never ran">
      <header>
        <h3>{idle.length === 0 ? "Every rule ran" : `${counted(idle.length, "rule")} never ran`}</h3>
        <p>
          {idle.length === 0
            ? "Each rule in play came up in at least one game."
            : "These games say nothing about what never ran. It is marked in the editor."}
        </p>
      </header>
      {idle.length > 0 && (
        <ul className="balance-idle">
          {idle.map(({ name, at }) => (
            <li key={`${at.path} ${at.start} ${name}`}>
              <code>{name}</code> <PlaceLink session={session} place={at} texts={run.rules.texts} />
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
