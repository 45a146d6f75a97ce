/** Selectors as loops. Counting, summing and searching are fused with them, so that no list is made. */
import { CELL_KIND } from "../bundle/bundle";
import type { Expression, Local, Operation, Selector, Type } from "../bundle/code";
import { BOOL, INT, itemType } from "../bundle/types";
import { ACTS, summaryOf } from "../link/summary";
import { itemAt } from "../problem";
import { operands, quietly, value } from "./expressions";
import { note } from "./notes";
import { checkedInt, ordering } from "./operations";
import { int } from "./output";
import { ODDS } from "./patterns";
import type { Writer } from "./writer";

type Select = Extract<Expression, { kind: "select" }>;
type LoopBody = (item: string, label: string) => void;

/** One column or row of a board of squares, to which a `where` holds a loop by its first test. */
interface Strip {
  readonly axis: "cellX" | "cellY";
  readonly place: Expression;
}

function stripOf(w: Writer, { item, list, where }: Selector): Strip | null {
  const shape = list.kind === "cells" && itemAt(w.out.weave.bundle.boards, list.board).shape;
  let test = shape === "square" || shape === "tiles" ? where : null;
  while (test?.kind === "and") test = test.left;
  const [side, place] = test?.kind === "operate" && test.operation === "equal" ? test.operands : [];
  if (side?.kind !== "operate" || (side.operation !== "cellX" && side.operation !== "cellY")) return null;
  const [cell] = side.operands;
  const isFixed =
    place?.type.kind === "int" && (place.kind === "constant" || (place.kind === "local" && place.id !== item.id));
  return isFixed && cell?.kind === "local" && cell.id === item.id ? { axis: side.operation, place } : null;
}

/** Loops over the items of a list, which is taken once. A board's cells are paid for in advance, and cheaply. */
function eachItem(w: Writer, list: Expression, local: Local, body: LoopBody, strip: Strip | null = null): void {
  const item = w.declare(local);
  let next: string;
  let more: string;
  let step = "1";
  let fetch = (position: string): string => position;
  if (list.kind === "cells") w.do(`M.spend((cells${int(list.board)}.length>>3)+1,${w.out.site(list.at)})`);
  // A bare address in a frame could not be carried over to other rules.
  if (list.kind === "cells" && !w.out.variant.lasting) {
    const [board, size] = [int(list.board), itemAt(w.out.layout.kinds, CELL_KIND).words];
    const place = strip && value(w, strip.place);
    next = w.copy(
      strip ? `at${board}(${strip.axis === "cellX" ? `${place},1` : `1,${place}`})??end${board}` : `first${board}`,
      INT,
    );
    more = `${next}<${strip?.axis === "cellY" ? w.copy(`Math.min(end${board},${next}+width${board}*${size})`, INT) : `end${board}`}`;
    step = strip?.axis === "cellX" ? `width${board}*${size}` : `${size}`;
  } else if (list.kind === "operate" && list.operation === "range") {
    const [low, high] = operands(w, list.operands);
    next = w.copy(`${low}`, INT);
    more = `${next}<=${w.keep(`${high}`, INT)}`;
  } else {
    const items = w.copy(value(w, list), list.type);
    next = w.copy("0", INT);
    more = `${next}<${items}.length`;
    fetch = (position) => `${items}[${position}]`;
  }
  note(w, { kind: "loop", list });
  w.labelled("loop", (label) => {
    w.if(`!(${more})`, () => w.jump("break", label));
    if (list.kind !== "cells") w.spend(list.at);
    w.set(item, fetch(next));
    note(w, { kind: "item", list, item: local }, item, next);
    w.set(next, `${next}+${step}`);
    body(item, label);
  });
}

/** Loops over the items that pass `where`, testing each as it is reached, and leaving `sorted by` aside. */
export function eachPassing(w: Writer, selector: Selector, body: LoopBody): void {
  const ifItPasses: LoopBody = (item, label) => {
    if (selector.where) w.if(`!${quietly(w, selector.where)}`, () => w.jump("continue", label));
    if (selector.where) note(w, { kind: "passes", id: selector.item.id, among: (w.out.notes?.values.length ?? 0) - 1 });
    body(item, label);
  };
  eachItem(w, selector.list, selector.item, ifItPasses, stripOf(w, selector));
}

/**
 * A frame that was saved may be resumed many times, so a list that it may hold can't be grown in place. `each` is the code of
 * the item, where that is not the selector's own.
 */
function append(w: Writer, list: string, item: string, selector: Selector, each: Expression | null): void {
  const parts = [selector.where, selector.sortedBy, each];
  const { variant, shortcuts } = w.out;
  const acts = (part: Expression | null): boolean => variant.pauses && !onlyLooks(w, part);
  const asks = (part: Expression | null): boolean => part !== null && shortcuts?.plan.pausesIn(part) === true;
  const longer = `[...${list},${item}]`;
  const copy = (): void => w.set(list, (each && shortcuts?.tidied(longer, selector)) || longer);
  if (parts.some(acts)) return copy();
  // Only a frame from before the first item can hold the list then, so that item starts a new one.
  const isHeldEmpty = acts(selector.list) || asks(selector.list);
  const push = (): void => w.do(`${list}.push(${item})`);
  const grow = isHeldEmpty ? (): void => w.if(`${list}.length`, push, () => w.set(list, `[${item}]`)) : push;
  if (parts.some(asks)) w.if(`${ODDS}.hasUnopened`, copy, grow);
  else grow();
}

/** The selected items, in order, as a list. */
export function selected(w: Writer, selector: Selector): string {
  const { item, list, where, sortedBy, descending } = selector;
  if (!where && !sortedBy) return value(w, list);
  const items = w.copy("[]", { kind: "list", item: item.type });
  const keys = sortedBy && w.copy("[]", { kind: "list", item: sortedBy.type });
  eachPassing(w, selector, (found) => {
    if (keys && sortedBy) append(w, keys, quietly(w, sortedBy), selector, null);
    append(w, items, found, selector, null);
  });
  return keys ? `L.sorted(${items},${keys},${descending === true})` : items;
}

/** Loops over the selected items in order. Unless the body `onlyLooks`, they are all selected before it first runs. */
export function eachSelected(w: Writer, selector: Selector, onlyLooks: boolean, body: LoopBody): void {
  if (!selector.sortedBy && (onlyLooks || !selector.where)) return eachPassing(w, selector, body);
  const list = { id: -1, name: "", type: { kind: "list", item: selector.item.type } } as const;
  const code = selected(w, selector);
  w.set(w.declare(list), code);
  eachItem(w, { kind: "local", id: list.id, type: list.type, at: selector.list.at }, selector.item, body);
}

function onlyLooks(w: Writer, expression: Expression | null): boolean {
  return !expression || !(w.out.effects.find(expression, ACTS, null) || containsUsual(expression));
}

function containsUsual(expression: Expression): boolean {
  return summaryOf(expression).calls.some((call) => call.kind === "usual");
}

export function collect(w: Writer, { selector, value: each, type, at }: Select): string {
  if (!each) return selected(w, selector);
  const looks = onlyLooks(w, each);
  const items = w.copy("[]", type);
  eachSelected(w, selector, looks, () => append(w, items, value(w, each), selector, each));
  return `L.bounded(${items},${w.out.site(at)})`;
}

/** An operation on a list that is written as a selector, without the list. Null where that can't be done. */
export function fused(w: Writer, operation: Operation, select: Select, type: Type): string | null {
  const { selector, value: each, at } = select;
  const looks = onlyLooks(w, each);
  const current = (item: string): string => (each ? value(w, each) : item);

  function fold(start: string, body: (result: string, item: string, label: string) => void): string {
    const result = w.copy(start, type);
    eachSelected(w, selector, looks, (item, label) => body(result, item, label));
    return result;
  }

  /** Stops at the first item that decides, unless later ones have to roll or ask. */
  function search(start: string, decides: (item: string) => string, answer: (item: string) => string): string {
    return fold(start, (result, item, label) => {
      w.if(decides(item), () => {
        w.set(result, answer(item));
        if (looks) w.jump("break", label);
      });
    });
  }

  switch (operation) {
    case "count":
      return each ? null : fold("0", (result) => w.set(result, `${result}+1`));
    case "sum":
      return fold("0", (result, item) => w.set(result, checkedInt(w, `${result}+${current(item)}`, at)));
    case "exists":
      return each
        ? null
        : search(
            "false",
            () => "true",
            () => "true",
          );
    case "any":
      return search("false", current, () => "true");
    case "all":
      return search(
        "true",
        (item) => `!${current(item)}`,
        () => "false",
      );
    case "first":
      if (selector.sortedBy) return each ? null : best(w, selector, selector.sortedBy, itemType(select.type));
      return looks ? search("null", () => "true", current) : null;
    default:
      return null;
  }
}

function best(w: Writer, selector: Selector, key: Expression, type: Type): string {
  const [result, bestKey, found] = [
    w.copy("null", type),
    w.copy(key.type.kind === "int" ? "0" : "null", key.type),
    w.copy("false", BOOL),
  ];
  eachPassing(w, selector, (item) => {
    const candidate = w.hold(quietly(w, key), key.type);
    w.if(`!${found}||${ordering(candidate, selector.descending ? ">" : "<", bestKey, key.type)}`, () => {
      w.set(result, item);
      w.set(bestKey, candidate);
      w.set(found, "true");
    });
  });
  return result;
}
