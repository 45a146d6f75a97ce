// Uniformly random playouts through boardgame.io's reducer: no client, store, bot or timers.
// Production mode, undo off, initial state built once, win checked through the last move only.
// Usage: node boardgame-io.cjs [seconds per game, default 3] [seed, default 1] [tuned|idiomatic]
//   idiomatic: the move mutates the Immer draft, as the tutorial does.
//   tuned (default): the move reads past the draft and returns a new G; Immer auto-freeze is off.
process.env.NODE_ENV = "production";
const { CreateGameReducer, InitializeGame } = require("boardgame.io/internal");
const { INVALID_MOVE } = require("boardgame.io/core");
const immer = require(require.resolve("immer", { paths: [require.resolve("boardgame.io/internal")] }));
const seconds = Number(process.argv[2] ?? 3);
const rng = Int32Array.of(Number(process.argv[3] ?? 1));
const mode = process.argv[4] ?? "tuned";
if (mode !== "tuned" && mode !== "idiomatic") throw new Error(`unknown mode: ${mode}`);
if (mode === "tuned") immer.setAutoFreeze(false);
function below(n) {
  // mulberry32, the same generator as handwritten.mjs
  let t = (rng[0] + 0x6d2b79f5) | 0;
  rng[0] = t;
  t = Math.imul(t ^ (t >>> 15), t | 1);
  t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
  return ((((t ^ (t >>> 14)) >>> 0) / 4294967296) * n) | 0;
}

const LINES = [
  [0, 1, 2],
  [3, 4, 5],
  [6, 7, 8],
  [0, 3, 6],
  [1, 4, 7],
  [2, 5, 8],
  [0, 4, 8],
  [2, 4, 6],
];
const THROUGH = Array.from({ length: 9 }, (_, c) => LINES.filter((l) => l.includes(c)));
const W = 7,
  H = 6;
function run(g, x, y, dx, dy, p) {
  let n = 0;
  for (x += dx, y += dy; x >= 0 && x < W && y >= 0 && y < H && g[y * W + x] === p; x += dx, y += dy) n++;
  return n;
}
const RULES = {
  "tic-tac-toe": {
    size: 9,
    legal(g) {
      const m = [];
      for (let c = 0; c < 9; c++) if (g[c] === 0) m.push(c);
      return m;
    },
    target: (g, c) => (g[c] === 0 ? c : -1),
    wins: (g, c, p) => THROUGH[c].some((l) => g[l[0]] === p && g[l[1]] === p && g[l[2]] === p),
  },
  "connect-four": {
    size: W * H,
    legal(g) {
      const m = [];
      for (let x = 0; x < W; x++) if (g[(H - 1) * W + x] === 0) m.push(x);
      return m;
    },
    target(g, x) {
      for (let c = x; c < W * H; c += W) if (g[c] === 0) return c;
      return -1;
    },
    wins(g, c, p) {
      const x = c % W,
        y = (c / W) | 0;
      return (
        run(g, x, y, 0, -1, p) >= 3 ||
        run(g, x, y, 1, 0, p) + run(g, x, y, -1, 0, p) >= 3 ||
        run(g, x, y, 1, 1, p) + run(g, x, y, -1, -1, p) >= 3 ||
        run(g, x, y, 1, -1, p) + run(g, x, y, -1, 1, p) >= 3
      );
    },
  },
};

function define(name, rules) {
  const idiomatic = ({ G, playerID }, move) => {
    const c = rules.target(G.cells, move),
      p = Number(playerID) + 1;
    if (c < 0) return INVALID_MOVE;
    G.cells[c] = p;
    G.plies++;
    if (rules.wins(G.cells, c, p)) G.winner = p;
  };
  const tuned = ({ G: draft, playerID }, move) => {
    const G = immer.original(draft),
      c = rules.target(G.cells, move),
      p = Number(playerID) + 1;
    if (c < 0) return INVALID_MOVE;
    const cells = G.cells.slice();
    cells[c] = p;
    return { cells, plies: G.plies + 1, winner: rules.wins(cells, c, p) ? p : 0 };
  };
  return {
    name,
    seed: 1,
    disableUndo: true,
    setup: () => ({ cells: Array(rules.size).fill(0), plies: 0, winner: 0 }),
    turn: { maxMoves: 1 },
    moves: { play: mode === "tuned" ? tuned : idiomatic },
    endIf: ({ G }) => (G.winner || G.plies === rules.size ? { winner: G.winner } : undefined),
  };
}

for (const [name, rules] of Object.entries(RULES)) {
  const game = define(name, rules);
  const reducer = CreateGameReducer({ game });
  const initial = InitializeGame({ game, numPlayers: 2 });
  const measure = (secs) => {
    let n = 0,
      plies = 0,
      first = 0,
      draws = 0,
      elapsed;
    const t0 = performance.now();
    do {
      let s = initial;
      while (s.ctx.gameover === undefined) {
        const moves = rules.legal(s.G.cells);
        s = reducer(s, {
          type: "MAKE_MOVE",
          payload: { type: "play", args: [moves[below(moves.length)]], playerID: s.ctx.currentPlayer },
        });
        if (s.transients) throw new Error(JSON.stringify(s.transients));
      }
      n++;
      plies += s.G.plies;
      if (s.ctx.gameover.winner === 1) first++;
      else if (s.ctx.gameover.winner === 0) draws++;
      elapsed = (performance.now() - t0) / 1000;
    } while (elapsed < secs);
    return {
      playouts: n,
      playoutsPerSec: Math.round(n / elapsed),
      meanLength: +(plies / n).toFixed(4),
      firstPlayerWinRate: +(first / n).toFixed(5),
      drawRate: +(draws / n).toFixed(5),
    };
  };
  measure(1); // JIT warm-up, discarded
  console.log(JSON.stringify({ engine: "boardgame.io", mode, game: name, ...measure(seconds) }));
}
