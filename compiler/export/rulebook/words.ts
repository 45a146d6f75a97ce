/** Says an expression in plain words. Names of rules link to their own wording. */

import type { DiceLiteral, Expression, Pattern, Place, Selector } from "../../../runtime/bundle/code";
import { objectsIn } from "../../../runtime/bundle/walk";
import { LIMITS } from "../../../runtime/limits";
import { itemAt } from "../../../runtime/problem";
import { spaced } from "../../../runtime/values/words";
import { stepInWords } from "../../messages/dice";
import { type Edition, type Routine, wordingId } from "./edition";
import {
  bracketed,
  constant,
  flag,
  inBrackets,
  type Phrase,
  possessive,
  predicate,
  variable,
  verbPhrase,
} from "./grammar";
import { type Content, el, joined, linkTo } from "./markup";
import { HOLD, KIND_OPERANDS, PHRASES } from "./phrases";

type Of<Kind extends Expression["kind"]> = Extract<Expression, { kind: Kind }>;

const NO_LIMIT = 1_000_000;

export class Words {
  private readonly locals: Map<number, Content> = new Map();
  /** What `current` stands for. */
  private assigned: Content = null;

  /** Without `links`, the document has no exact wording to link to. */
  constructor(
    readonly edition: Edition,
    private readonly links: boolean,
  ) {
    for (const part of objectsIn({ ...edition.bundle, examples: [] }))
      if ("id" in part && "name" in part) this.locals.set(Number(part.id), variable(String(part.name)));
  }

  say(expression: Expression, needs: number = HOLD.clause): Content {
    return bracketed(this.phrase(expression, false), needs);
  }

  deny(expression: Expression, needs: number = HOLD.clause): Content {
    return bracketed(this.phrase(expression, true), needs);
  }

  /** Words a value as it stands in a table. */
  value(expression: Expression): Content {
    if (expression.kind === "constant" && expression.value === null) return "–";
    if (expression.kind === "list")
      return expression.items.length === 0 ? "–" : joined(this.each(expression.items, "value"), ", ");
    if (expression.kind === "constant" && typeof expression.value === "string") return expression.value;
    if (expression.kind === "text") return this.sentence(expression);
    const given = expression.kind === "setting" && this.edition.weave.settings[expression.setting];
    return given && given.kind === "constant" ? this.value(given) : this.say(expression);
  }

  /** A text without its quotes. */
  sentence(expression: Expression): Content {
    if (expression.kind === "constant") return `${expression.value}`;
    if (expression.kind !== "text") return this.say(expression);
    return expression.parts.map((part) => (typeof part === "string" ? part : this.say(part, HOLD.noun)));
  }

  name(routine: Routine, text: string = spaced(this.edition.declarationOf(routine).name)): Content {
    return this.links && this.edition.reaches(routine) ? linkTo(wordingId(routine), text) : el("span.term", text);
  }

  local(id: number): Content {
    return this.locals.get(id) ?? "it";
  }

  /** "unit in the squad where …", to follow "each" or "a". */
  selector({ item, list, where, sortedBy, descending }: Selector): Content {
    const whole = list.kind === "pieces" || list.kind === "rows" ? this.kindOf(list) : null;
    const isPlain = whole?.toLowerCase() === spaced(item.name).toLowerCase();
    return [
      this.local(item.id),
      !isPlain && (whole === null ? [" in ", this.say(list, HOLD.sum)] : ` (any ${whole.toLowerCase()})`),
      where && [" where ", this.say(where, HOLD.or)],
      sortedBy && [", in ", descending ? "falling" : "rising", " order of ", this.say(sortedBy, HOLD.truth)],
    ];
  }

  patterns(patterns: readonly Pattern[]): Content {
    const each = patterns.map((pattern) =>
      pattern.kind === "value" ? this.say(pattern.value) : [this.say(pattern.low), " to ", this.say(pattern.high)],
    );
    return joined(each, ", ", " or ");
  }

  place(place: Place): Content {
    if (place.kind === "element") return [this.place(place.of), " for ", this.say(place.index, HOLD.noun)];
    return this.plain(place)[1];
  }

  assignedTo(place: Place, value: Expression): Content {
    this.assigned = this.place(place);
    return this.say(value);
  }

  private each(expressions: readonly Expression[], how: "say" | "value" = "say"): Content[] {
    return expressions.map((each) => (how === "say" ? this.say(each, HOLD.truth) : this.value(each)));
  }

  private kindOf(list: Of<"pieces" | "rows">): string {
    const { kinds, tables } = this.edition.bundle;
    return spaced((list.kind === "pieces" ? itemAt(kinds, list.of) : itemAt(tables, list.table)).name);
  }

  private phrase(expression: Expression, denied: boolean): Phrase {
    const { bundle } = this.edition;
    const isTruth = expression.type.kind === "bool";
    switch (expression.kind) {
      case "operate":
        return this.operation(expression, denied);
      case "and":
      case "or": {
        const word = (expression.kind === "and") === denied ? "or" : "and";
        // Brackets, though the language needs none: in a sentence, "a and b or c" can be read two ways.
        const side = (each: Expression): Content => {
          const [hold, content] = this.phrase(each, denied);
          return bracketed([hold, content], hold === HOLD[word] ? hold : HOLD.truth);
        };
        return [HOLD[word], [side(expression.left), ` ${word} `, side(expression.right)]];
      }
      case "isOn":
        return [HOLD.truth, `“${this.edition.titleOf(expression.group)}” is ${denied ? "not " : ""}in play`];
      case "field":
      case "column":
        if (isTruth) return predicate(this.say(expression.of, HOLD.noun), this.memberName(expression), denied);
        break;
      case "call":
        if (isTruth) return this.test(expression, denied);
        break;
      case "state":
        if (isTruth) return flag(spaced(itemAt(bundle.states, expression.state).name), denied);
        break;
      case "setting":
        if (isTruth) return flag(this.plain(expression)[1], denied);
        break;
    }
    const phrase = this.plain(expression);
    return denied ? [HOLD.truth, ["not ", bracketed(phrase, HOLD.noun)]] : phrase;
  }

  private memberName(member: Of<"field" | "column">): string {
    const { fields, tables } = this.edition.bundle;
    const { name } =
      member.kind === "field"
        ? itemAt(fields, member.field)
        : itemAt(itemAt(tables, member.table).columns, member.column);
    return name === "at" ? "place" : spaced(name);
  }

  private plain(expression: Expression): Phrase {
    const { bundle, weave } = this.edition;
    const word = (content: Content): Phrase => [HOLD.word, content];
    const noun = (...content: Content[]): Phrase => [HOLD.noun, content];
    const part = (each: Expression): Content => this.say(each, HOLD.noun);
    switch (expression.kind) {
      case "constant":
        return word(constant(expression.value));
      case "dice":
        return word(this.dice(expression.dice));
      case "row":
        return word(this.edition.rowName(expression.table, expression.row));
      case "player":
        return word(spaced(itemAt(bundle.players, expression.player).name));
      case "local":
        return word(this.local(expression.id));
      case "state":
        return word(`the ${spaced(itemAt(bundle.states, expression.state).name)}`);
      case "setting": {
        const given = weave.settings[expression.setting];
        const { name } = itemAt(bundle.settings, expression.setting);
        return word([spaced(name), given?.kind === "constant" && ` (${constant(given.value)})`]);
      }
      case "field":
      case "column":
        return noun(possessive(part(expression.of)), ` ${this.memberName(expression)}`);
      case "index":
        return expression.of.type.kind === "map"
          ? noun(part(expression.of), " for ", part(expression.index))
          : noun("number ", part(expression.index), " of ", part(wholePile(expression.of, expression.index)));
      case "current":
        return noun(this.assigned);
      case "pieces":
      case "rows":
        return noun(`every ${this.kindOf(expression).toLowerCase()}`);
      case "cells":
      case "board":
        return word(`the ${spaced(itemAt(bundle.boards, expression.board).name)}`);
      case "layOut":
        return noun(`a new ${spaced(itemAt(bundle.boards, expression.board).name)} from `, part(expression.plan));
      case "probe":
        return [HOLD.clause, this.probe(expression)];
      case "cellAt":
        return noun("the space (", part(expression.x), ", ", part(expression.y), ")");
      case "list":
        if (expression.items.length === 0) return word("nothing");
        return [
          expression.items.length > 1 ? HOLD.clause : HOLD.noun,
          joined(this.each(expression.items), ", ", " and "),
        ];
      case "map": {
        const { table, entries, rest } = expression;
        const listed = entries.map(({ index, value }) => [this.edition.rowName(table, index), " ", part(value)]);
        const others = rest ? [[part(rest), listed.length > 0 ? " for the rest" : " for each"]] : [];
        return [HOLD.clause, joined([...listed, ...others], ", ")];
      }
      case "text":
        return word(["“", this.sentence(expression), "”"]);
      case "select": {
        const each = ["each ", this.selector(expression.selector)];
        return [HOLD.clause, expression.value ? [this.say(expression.value, HOLD.or), ", for ", each] : each];
      }
      case "orElse": {
        const { left, right } = expression;
        if (right.kind === "operate" && right.operation === "fail") return this.phrase(left, false);
        return [HOLD.clause, [this.say(left, HOLD.sum), ", or failing that ", this.say(right)]];
      }
      case "if": {
        const { ifTrue, test, ifFalse } = expression;
        return [
          HOLD.clause,
          [this.say(ifTrue, HOLD.or), " if ", this.say(test, HOLD.or), "; otherwise ", this.say(ifFalse)],
        ];
      }
      case "chain":
        this.locals.set(expression.local.id, part(expression.subject));
        return this.phrase(expression.rest, false);
      case "match": {
        const arms = expression.arms.map(({ patterns, body }) => [
          patterns ? ["on ", this.patterns(patterns), ", "] : "otherwise ",
          this.say(body, HOLD.or),
        ]);
        return [HOLD.clause, ["by ", part(expression.subject), ": ", joined(arms, "; ")]];
      }
      case "call": {
        const name = this.name({ kind: "rule", index: expression.rule });
        return noun(name, inBrackets(this.each(written(expression))));
      }
      case "usual":
        return noun("the usual rule");
      case "spawn": {
        const fields = expression.fields.map(({ index, value }) => [
          `${spaced(itemAt(bundle.fields, index).name)}: `,
          this.say(value, HOLD.or),
        ]);
        return noun(`a new ${spaced(itemAt(bundle.kinds, expression.of).name).toLowerCase()}`, inBrackets(fields));
      }
      case "draw":
        return noun("one drawn from ", this.place(expression.from));
      case "choice":
        return [HOLD.truth, this.choice(expression)];
      case "operate":
      case "and":
      case "or":
      case "isOn":
        return this.phrase(expression, false);
    }
  }

  private operation(expression: Of<"operate">, denied: boolean): Phrase {
    const { operation, operands } = expression;
    const [first, second, third] = operands;
    if (operation === "not" || operation === "unwrap")
      return this.phrase(itemAt(operands, 0), denied !== (operation === "not"));
    if (operation === "pile" || operation === "pileItems" || operation === "pileContents")
      return this.phrase(itemAt(operands, 0), false);
    const short = first && this.shortcut(expression, first, denied);
    if (short) return short;

    const isWhole = operation === "showPile" && second?.kind === "constant" && second.value === LIMITS.pileSize;
    const { says, denies, hold, needs } = PHRASES[isWhole ? "show" : operation];
    const filled = (denied && denies ? denies : says).split(/\$(\d)/).map((piece, position) => {
      if (position % 2 === 0) return piece;
      const index = Number(piece) - 1;
      const operand = itemAt(operands, index);
      if (operand.kind === "pieces" && KIND_OPERANDS[operation] === index) return this.kindOf(operand).toLowerCase();
      return this.say(operand, needs[index] ?? needs.at(-1));
    });
    const viewer = operation === "show" ? second : third;
    if (operation === "show" || operation === "showPile") filled.push([" to ", viewer ? this.say(viewer) : "everyone"]);
    if ((operation === "putOn" || operation === "putUnder") && third) filled.splice(2, 0, [" from ", this.say(third)]);
    if (operation === "reveal" && second) filled.push([" to ", this.say(second)]);
    if (operation === "straightDistance") filled.push(isTrue(third) ? " (rounded down)" : " (rounded up)");
    return [hold, filled];
  }

  /** Where people would say it more briefly than the table of phrases does. */
  private shortcut(
    { operation, operands: [, second] }: Of<"operate">,
    first: Expression,
    denied: boolean,
  ): Phrase | null {
    if (operation === "modify" && second?.kind === "operate" && second.operation === "negate")
      return [HOLD.sum, [this.say(first, HOLD.sum), " − ", this.say(itemAt(second.operands, 0), HOLD.product)]];
    const test = operation === "reroll" && second?.kind === "select" ? second.selector.where : null;
    const [faces, shown] = test?.kind === "operate" && test.operation === "has" ? test.operands : [];
    if (faces && shown?.kind === "operate" && shown.operation === "dieValue")
      return [HOLD.noun, [this.say(first, HOLD.noun), " with the dice that show ", this.say(faces), " rolled again"]];
    if (operation === "total" && first.kind === "operate" && first.operation === "roll")
      return this.phrase(first, false);
    if (operation === "first" && wholePile(first) !== first)
      return [HOLD.noun, ["the top of ", this.say(wholePile(first), HOLD.noun)]];
    const sized = first.kind === "operate" && first.operation === "pileSize" ? first.operands[0] : undefined;
    if (operation === "greater" && sized && second?.kind === "constant" && second.value === 0)
      return [HOLD.truth, [`there is ${denied ? "nothing" : "something"} in `, this.say(sized)]];
    if (operation === "has" && second && first.kind === "field")
      return [HOLD.truth, [this.say(first), denied ? " lacks " : " has ", this.say(second, HOLD.sum)]];
    if ((operation === "min" || operation === "max") && first.kind === "list") {
      const which = operation === "min" ? "the least of " : "the greatest of ";
      return [HOLD.truth, [which, joined(this.each(first.items), ", ", " and ")]];
    }
    if (operation === "exists" && first.kind === "pieces")
      return [HOLD.truth, `there is ${denied ? "no" : "some"} ${this.kindOf(first).toLowerCase()}`];
    if (first.kind !== "select") return null;
    const { selector, value } = first;
    const which = this.selector(selector);
    if (operation === "exists") return [HOLD.clause, [denied ? "there is no " : "there is some ", which]];
    if (operation === "first" && !value) return [HOLD.clause, ["the first ", which]];
    if (operation === "count") return [HOLD.truth, ["one for each ", which]];
    if (!value || (operation !== "any" && operation !== "all")) return null;
    const quantity = operation === "any" ? (denied ? "no" : "some") : denied ? "not every" : "every";
    return [HOLD.clause, [`for ${quantity} `, which, ", ", this.say(value, HOLD.or)]];
  }

  /** A call that gives a truth. */
  private test(call: Of<"call">, denied: boolean): Phrase {
    const routine = { kind: "rule", index: call.rule } as const;
    const name = spaced(this.edition.declarationOf(routine).name);
    const [subject, ...others] = this.each(written(call));
    const verb = verbPhrase(name, denied);
    if (subject === undefined || verb === null || call.arguments[0]?.index !== 0)
      return [HOLD.truth, [denied && "not ", this.plain(call)[1]]];
    return [HOLD.truth, [subject, " ", this.name(routine, verb), inBrackets(others)]];
  }

  private dice({ count, sides, steps }: DiceLiteral): Content {
    const many = count === 1 ? "" : `${count}`;
    const die =
      typeof sides === "object"
        ? `${many && `${many}\u00a0`}${spaced(itemAt(this.edition.bundle.dice, sides.die).name)}`
        : `${many}d${sides === "fudge" ? "F" : sides}`;
    return [die, steps.length > 0 && ` (${steps.map(stepInWords).join("; ")})`];
  }

  private probe({ form, operands, tests }: Of<"probe">): Content {
    const [start = null, second = null, third = null] = this.each(operands);
    const [one, other] = tests.map((test) => test && this.say(test.value, HOLD.truth));
    if (form === "inSight")
      return [
        ["the line from ", start, " to ", second, " is clear"],
        one ? [" of any edge where ", one] : null,
        other ? [one ? ", and" : "", " of any cell where ", other] : null,
        isTrue(operands[2]) && " (it may touch a corner)",
      ];
    const cost = [", where a step costs ", one ?? null];
    if (form === "reach") return ["the spaces that ", second, " will pay for from ", start, cost];
    const limit =
      operands[2]?.kind === "constant" && Number(operands[2].value) >= NO_LIMIT ? null : [" within ", third];
    return [form === "pathCost" && "the cost of ", "the cheapest way from ", start, " to ", second, limit, cost];
  }

  private choice({ form, player, prompt, options, amount }: Of<"choice">): Content {
    const who = this.say(player, HOLD.noun);
    const asked = this.say(prompt, HOLD.noun);
    if (!options) return form === "confirm" ? [who, " says yes to ", asked] : [possessive(who), " answer to ", asked];
    const [among, many] = [this.say(options, HOLD.sum), amount && this.say(amount, HOLD.noun)];
    if (form === "share") return ["how ", who, " shares ", many, " among ", among];
    return [possessive(who), " choice of ", many ?? (form === "chooseOrNone" ? "one or none" : "one"), " from ", among];
  }
}

function isTrue(expression: Expression | undefined): boolean {
  return expression?.kind === "constant" && expression.value === true;
}

/** A parameter's default is written where the rule is declared, and is left unsaid. */
function written({ arguments: given, at }: Of<"call">): Expression[] {
  return given
    .toSorted((a, b) => a.index - b.index)
    .map(({ value }) => value)
    .filter(({ at: { file, start } }) => file === at.file && start >= at.start && start < at.end);
}

/** The compiler reads only the top of a pile for `deck[2]` and `first(deck)`, which people don't need to be told. */
function wholePile(list: Expression, place?: Expression): Expression {
  const [pile, count] = list.kind === "operate" && list.operation === "pileTop" ? list.operands : [];
  return pile && count && count.at.start === (place ?? list).at.start ? pile : list;
}
