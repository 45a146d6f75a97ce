// Uniformly random playouts, hand-written: typed arrays, no bitboards, one thread.
// The legal-move list is rebuilt every ply; wins are checked through the last move only.
// Usage: node handwritten.mjs [seconds per game, default 3] [seed, default 1]
const seconds = Number(process.argv[2] ?? 3);
const rng = Int32Array.of(Number(process.argv[3] ?? 1));
function below(n) {
  // mulberry32, the same generator as boardgame-io.cjs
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
const PARTNERS = Array.from({ length: 9 }, (_, c) =>
  Uint8Array.from(LINES.filter((l) => l.includes(c)).flatMap((l) => l.filter((x) => x !== c))),
);
const cells = new Uint8Array(9);
const legal = new Uint8Array(9);

// A playout returns plies * 4 + winner (0 = draw).
function ticTacToe() {
  cells.fill(0);
  for (let ply = 1, p = 1; ply <= 9; ply++, p = 3 - p) {
    let n = 0;
    for (let c = 0; c < 9; c++) if (cells[c] === 0) legal[n++] = c;
    const c = legal[below(n)];
    cells[c] = p;
    const pairs = PARTNERS[c];
    for (let i = 0; i < pairs.length; i += 2)
      if (cells[pairs[i]] === p && cells[pairs[i + 1]] === p) return ply * 4 + p;
  }
  return 9 * 4;
}

const W = 7,
  H = 6;
const grid = new Uint8Array(W * H);
const height = new Uint8Array(W);
function run(x, y, dx, dy, p) {
  let n = 0;
  for (x += dx, y += dy; x >= 0 && x < W && y >= 0 && y < H && grid[y * W + x] === p; x += dx, y += dy) n++;
  return n;
}
function connectFour() {
  grid.fill(0);
  height.fill(0);
  for (let ply = 1, p = 1; ply <= W * H; ply++, p = 3 - p) {
    let n = 0;
    for (let x = 0; x < W; x++) if (height[x] < H) legal[n++] = x;
    const x = legal[below(n)],
      y = height[x]++;
    grid[y * W + x] = p;
    if (
      run(x, y, 0, -1, p) >= 3 ||
      run(x, y, 1, 0, p) + run(x, y, -1, 0, p) >= 3 ||
      run(x, y, 1, 1, p) + run(x, y, -1, -1, p) >= 3 ||
      run(x, y, 1, -1, p) + run(x, y, -1, 1, p) >= 3
    )
      return ply * 4 + p;
  }
  return W * H * 4;
}

function measure(playout, secs) {
  let n = 0,
    plies = 0,
    first = 0,
    draws = 0,
    elapsed;
  const t0 = performance.now();
  do {
    for (let i = 0; i < 5000; i++) {
      const r = playout();
      plies += r >> 2;
      if ((r & 3) === 1) first++;
      else if ((r & 3) === 0) draws++;
    }
    n += 5000;
    elapsed = (performance.now() - t0) / 1000;
  } while (elapsed < secs);
  return {
    playouts: n,
    playoutsPerSec: Math.round(n / elapsed),
    meanLength: +(plies / n).toFixed(4),
    firstPlayerWinRate: +(first / n).toFixed(5),
    drawRate: +(draws / n).toFixed(5),
  };
}
for (const [game, playout] of [
  ["tic-tac-toe", ticTacToe],
  ["connect-four", connectFour],
]) {
  measure(playout, 1); // JIT warm-up, discarded
  console.log(JSON.stringify({ engine: "handwritten", game, ...measure(playout, seconds) }));
}
