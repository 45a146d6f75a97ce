/** How to write what people know by another name, from a spreadsheet or another language. Names are in small letters. */

type Hints = ReadonlyMap<string, string>;

function hints(byNames: Readonly<Record<string, string>>): Hints {
  return new Map(
    Object.entries(byNames).flatMap(([names, hint]) => names.split(" ").map((name) => [name, hint] as const)),
  );
}

/** `If_Blank` is looked up as `ifblank`. */
function keyOf(name: string): string {
  return name.toLowerCase().replaceAll("_", "");
}

/** `LIST` stands for the list at hand. */
const ON_LISTS = hints({
  "len length size counta": "Write `count(LIST)`.",
  "countif countifs": "Write `count(item in LIST where …)`.",
  "sumif sumifs sumproduct": "Write `sum(item for item in LIST where …)`.",
  "maxif maxifs minif minifs": "Write `max(item for item in LIST where …)`, or the same with `min`.",
  "average avg mean": "Write `sum(LIST) / count(LIST)`, which rounds down.",
  last: "The last item is `LIST[count(LIST)]`.",
  filter: "Write `[item in LIST where …]`.",
  "sort sortby large small rank":
    "Write `[item in LIST sorted by …]`, with `descending` at the end for the highest first.",
  reverse: "Write `[LIST[n] for n in 1..count(LIST) sorted by n descending]`.",
  "unique distinct": "Go through all that there could be: `[n in 1..6 where LIST has n]`.",
  "indexof find position": "The place of an item is `first(n in 1..count(LIST) where LIST[n] == item)`.",
  "contains includes": "Write `LIST has item`.",
  "isempty empty": "Write `not exists(LIST)`.",
  "add append push insert": "Write `LIST += item`.",
  "remove delete discard": "Write `LIST -= item`.",
  clear: "Write `LIST = []`.",
  pop: "`deal` moves the top of a pile, and `draw(LIST)` takes an item out at random.",
});

const OTHER_CALLS = hints({
  "if ifs iif": "Write `if test then a else b`.",
  switch: "Write `match value { 1 => …; _ => … }`.",
  "and or": "It stands between its tests, in small letters: `a > 0 and b > 0`.",
  not: "Write it in small letters: `not test`.",
  "rand randbetween randint": "Write `random(1..6)`, or `roll(d6)`.",
  "round rounddown floor int trunc quotient":
    "Numbers are whole, and `a / b` rounds down. To round to the nearest, write `(a + b / 2) / b`.",
  "roundup ceil ceiling": "Write `divide_up(a, b)`.",
  mod: "Write `a % b`.",
  "pow power": "For a power, multiply: `n * n`.",
  "vlookup xlookup hlookup lookup index":
    "A table's cell is `Rifle.range`. To find a row, write `first(g in Gun where g.range == 6)`.",
  "isblank isnull": "Write `value == none`.",
  "iferror ifna": "For a value that may be `none`, write `value ?? 0`.",
  "concat concatenate textjoin text str": 'Put values inside a text: `"{unit} takes {n} hits"`.',
  "print say": 'Write `log "text"`.',
  "next nextplayer other opponent": "The player after `p` is `starting_with(Player, p)[2]`.",
});

const VALUES = hints({
  "currentplayer activeplayer": "In an action, the player is `me`. Elsewhere, `on_turn` is whoever's turn is open.",
  "nextplayer opponent": "The player after `p` is `starting_with(Player, p)[2]`.",
  "null nil blank": "Write `none`.",
  "yes no": "Write `true` or `false`.",
});

export function habitOfCall(name: string, firstArgument = "list"): string | undefined {
  return habitOfList(name, firstArgument) ?? OTHER_CALLS.get(keyOf(name));
}

export function habitOfList(name: string, list: string): string | undefined {
  return ON_LISTS.get(keyOf(name))?.replaceAll("LIST", () => list);
}

export function habitOfValue(name: string): string | undefined {
  return VALUES.get(keyOf(name));
}
