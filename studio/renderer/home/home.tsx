import "./home.css";
import {
  BookOpen,
  CircleHelp,
  Dices,
  FilePlus2,
  FileText,
  FolderOpen,
  FolderTree,
  GraduationCap,
  PenLine,
  SlidersHorizontal,
} from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { counted } from "../../../runtime/index";
import { Button, Prose } from "../../../ui/controls/index";
import logo from "../../../ui/logo.svg";
import type { RecentFile } from "../../host/host";
import { host } from "../host/index";
import { SHIPPED_GAMES, type ShippedGame } from "../project/shipped";
import { TEMPLATES } from "../project/templates";
import { openReferenceAt } from "../reference/index";
import { openFolder, perform, runCommand } from "../shell/commands";
import { newGame, newHouseRule, openPlace, openShipped } from "../shell/opening";
import { countIn } from "./counts";
import { Cover } from "./cover";

export function Home(): ReactNode {
  return (
    <div className="home">
      <aside className="home-side">
        <header className="home-brand">
          <img src={logo} alt="" width={32} height={32} />
          <h1>Rulewright</h1>
          <p>Write rules. See the odds. Play.</p>
        </header>
        <div className="home-start">
          <Button variant="primary" icon={FilePlus2} onClick={() => runCommand({ kind: "new" })}>
            New game
          </Button>
          <Button icon={FolderOpen} onClick={() => runCommand({ kind: "open" })}>
            Open…
          </Button>
          {host.picksFolders && (
            <Button icon={FolderTree} onClick={openFolder}>
              Open a folder…
            </Button>
          )}
        </div>
        <Recent />
        <div className="home-help">
          <Button variant="quiet" icon={GraduationCap} onClick={() => openReferenceAt("tutorial.md")}>
            Tutorial
          </Button>
          <Button variant="quiet" icon={CircleHelp} onClick={() => openReferenceAt("language.md")}>
            Language reference
          </Button>
        </div>
      </aside>
      <main className="home-games">
        <h2>Start from a game</h2>
        <p>Play it as it is, read how it's written, or change a rule and see what happens.</p>
        <div className="home-cards">
          {SHIPPED_GAMES.map((game) => (
            <GameCard key={game.name} game={game} />
          ))}
        </div>
        <h2>Start a game of your own</h2>
        <p>Each of these is one short file that already plays. You get a copy to change.</p>
        <div className="home-templates">
          {TEMPLATES.map((template) => (
            <button
              key={template.file}
              type="button"
              className="template-card"
              onClick={() => perform(() => newGame(template))}
            >
              <strong>{template.title}</strong>
              <span className="template-doc">{template.doc.split("\n\n")[0]}</span>
            </button>
          ))}
        </div>
        <p className="game-card-facts">
          The covers’ icons are by Lorc, Delapouite and others, from game-icons.net (CC BY 3.0).
        </p>
      </main>
    </div>
  );
}

const COUNTED = [
  ["scenario", "scenario"],
  ["house", "house rule"],
  ["example", "example"],
] as const;

function GameCard({ game }: { readonly game: ShippedGame }): ReactNode {
  const facts = COUNTED.map(([kind, noun]) => [noun, countIn(game.name, kind)] as const).filter(
    ([, count]) => count > 0,
  );
  return (
    <article className="game-card" aria-label={game.title}>
      <Cover name={game.name} />
      <div className="game-card-body">
        <h3>{game.title}</h3>
        <p className="game-card-doc">
          <Prose text={game.doc.split("\n\n")[0] ?? ""} />
        </p>
        <p className="game-card-facts">{facts.map(([noun, count]) => counted(count, noun)).join(" · ")}</p>
        <div className="game-card-actions">
          <Button variant="primary" icon={Dices} onClick={() => perform(() => openShipped(game, "play"))}>
            Play
          </Button>
          <Button icon={SlidersHorizontal} onClick={() => perform(() => openShipped(game, "tune"))}>
            Change its numbers
          </Button>
          <Button icon={BookOpen} onClick={() => perform(() => openShipped(game, "write"))}>
            Read the rules
          </Button>
          <Button icon={PenLine} onClick={() => perform(() => newHouseRule(game))}>
            Write a house rule
          </Button>
        </div>
      </div>
    </article>
  );
}

function Recent(): ReactNode {
  const [files, setFiles] = useState<readonly RecentFile[] | null>(null);
  useEffect(() => {
    void host.recent().then(setFiles);
  }, []);
  return (
    <nav className="home-recent" aria-label="Recent files">
      <h2>Recent</h2>
      {files?.length === 0 && <p>Games that you open or save will be listed here.</p>}
      {files?.map(({ id, name, where }) => (
        <button
          key={id}
          type="button"
          title={where}
          onClick={() => perform(async () => openPlace(await host.openRecent(id)))}
        >
          <FileText size={15} aria-hidden />
          <span>{name}</span>
          <small>{where}</small>
        </button>
      ))}
    </nav>
  );
}
