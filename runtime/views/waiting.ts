/** What a game waits for, as one viewer sees it. */

import { type Bundle, EDGE_KIND, isFixture, PLAYER_KIND } from "../bundle/bundle";
import { type Expression, PILE_OPERATIONS, type Selector, type Type } from "../bundle/code";
import { required } from "../bundle/types";
import { HEADER } from "../link/layout";
import { type ChoiceQuestion, isOpen } from "../machine/choices";
import { FACE_DOWN, Menu } from "../machine/menu";
import { itemAt } from "../problem";
import { asNumber, distinct, type List, type Value } from "../values/value";
import { labelOf } from "../values/words";
import { edgeView } from "./board-views";
import { backs } from "./face-down";
import { lookView } from "./looks";
import { rollView } from "./own-dice";
import type { Sight } from "./sight";
import type { ActionView, OptionView, Waiting } from "./view";

export function waitingFor(sight: Sight): Waiting {
  const { machine, bit } = sight;
  const { question, names, pieces } = machine;
  const { bundle, layers } = machine.program.weave;
  if (question?.kind === "roll") return rollView(machine, question);
  if (!question || !("player" in question)) {
    const ending = bundle.endings[machine.word(HEADER.ending)];
    return {
      kind: "over",
      winners: pieces.winners.map((player) => names.playerName(player)),
      ...(machine.isLost && { lost: true }),
      ending: ending ? labelOf(ending.name) : null,
      measures: layers.order(bundle.measures).map((index) => ({
        label: labelOf(itemAt(bundle.measures, index).name),
        value: asNumber(machine.query(`measure${index}`, [])),
      })),
    };
  }

  const player = names.playerName(question.player);
  if (!(bit & (1 << pieces.seatOf(question.player)))) return { kind: "other", player };
  if (question.kind === "action") {
    const menu = new Menu(machine, question);
    const about = itemAt(bundle.rules, question.turn).parameters.flatMap(({ type }, index) => {
      const [held, value] = [required(type), question.context[index + 1]];
      return held.kind === "piece" && !isFixture(held.of) && value !== null ? [sight.shown(value, held)] : [];
    });
    const actions = menu.actions.map((action) => actionView(sight, menu, action));
    return {
      kind: "action",
      player,
      turn: labelOf(menu.turnName),
      about,
      actions,
      ...(machine.frames.some(({ point }) => itemAt(machine.program.points, point).isOfAction) && { isReaction: true }),
    };
  }
  const { prompt, options } = question;
  if (isOpen(question)) return { kind: "text", player, prompt, suggestion: `${options[0]}` };
  const asked = { player, prompt, options: choiceViews(sight, question) };
  if (question.kind === "some")
    return { kind: "some", sizes: question.sizes, ...(question.ordered && { ordered: true }), ...asked };
  return question.kind === "share" ? { kind: "share", points: question.points, ...asked } : { kind: "one", ...asked };
}

function actionView(sight: Sight, menu: Menu, action: number): ActionView {
  const { name, doc, section, at, parameters, passes } = menu.declaration(action);
  return {
    name,
    label: labelOf(name),
    doc: passes ? null : doc,
    section: passes ? null : section,
    at,
    stages: parameters.map(({ item }) => labelOf(item.name)),
    sources: parameters.map(({ list }) => sourceOf(sight.machine.program.weave.bundle, list)),
    ...formOf(sight, parameters),
    look: lookView(sight.looks.of("action", action, menu.contextOf(action))),
    refusal: menu.refusal(action),
  };
}

function choiceViews(sight: Sight, { kind, options, optionType, isFaceDown }: ChoiceQuestion): OptionView[] {
  const isShown = (option: Value): boolean => !isFaceDown || option === null;
  const shown = (kind === "one" ? distinct(options) : options).filter(isShown);
  const hidden = options.filter((option) => !isShown(option));
  return [...backs(hidden.length, null), ...optionViews(sight, shown, optionType, () => null)];
}

/** The options of an action's next stage, refused ones included. */
export function stageViews(sight: Sight, menu: Menu, action: number, values: List): OptionView[] {
  const parameter = menu.declaration(action).parameters[values.length];
  if (!parameter) return [];
  const refusal = (option: Value): string | null => menu.refusal(action, [...values, option]);
  if (!menu.isFaceDown(action, values))
    return optionViews(sight, menu.options(action, values), parameter.item.type, refusal);
  const { length } = menu.copies(action, values);
  return backs(length, length > 0 ? refusal(FACE_DOWN) : null);
}

function sourceOf(bundle: Bundle, list: Expression): ActionView["sources"][number] {
  if (list.kind === "rows") return { of: "table", name: itemAt(bundle.tables, list.table).name };
  if (list.kind === "state") return { of: "variable", name: itemAt(bundle.states, list.state).name };
  if (list.kind === "field") return { of: "variable", name: itemAt(bundle.fields, list.field).name };
  const isOfPile = list.kind === "operate" && PILE_OPERATIONS.some((operation) => operation === list.operation);
  const inner = isOfPile ? list.operands[0] : list.kind === "select" && !list.value ? list.selector.list : undefined;
  return inner ? sourceOf(bundle, inner) : null;
}

/** A form takes the last stages, back to one that is better clicked: a place, a piece or a card. */
function formOf({ faces }: Sight, parameters: readonly Selector[]): Pick<ActionView, "form"> {
  const types = parameters.map(({ item }) => required(item.type));
  const isClicked = (type: Type): boolean => (type.kind === "piece" ? type.of !== PLAYER_KIND : faces.isOfCards(type));
  const numbers = types.map(({ kind }) => kind === "int");
  const firstNumber = numbers.indexOf(
    true,
    types.findLastIndex((type) => type.kind === "piece" && isClicked(type)) + 1,
  );
  if (firstNumber < 0 || numbers.slice(firstNumber).filter(Boolean).length < 2) return {};
  return { form: types.slice(0, firstNumber).findLastIndex(isClicked) + 1 };
}

export function optionViews(
  sight: Sight,
  options: List,
  type: Type,
  refusal: (option: Value) => string | null,
): OptionView[] {
  const { keys, boards } = sight.machine;
  const held = required(type);
  return sight.order(options, type).map((place) => {
    const option = options[place];
    const isEdge = held.kind === "piece" && held.of === EDGE_KIND && typeof option === "number";
    const edge = isEdge && { ...edgeView(sight, option), board: sight.idOf(boards.gridOf(option).address) };
    return {
      key: keys.key(option, type),
      value: sight.shown(option, type, true),
      ...(edge && { edge }),
      refusal: refusal(option),
    };
  });
}
