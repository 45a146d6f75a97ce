import type { Declared } from "../bundle/bundle";
import type { ChoiceForm, Span, Statement, Type } from "../bundle/code";
import type { Layout } from "../link/layout";
import type { Pile, Settling } from "../link/piles";
import type { PickPlan, Secrecy } from "../link/secrecy/secrecy";
import type { SecretSink } from "../link/secrecy/sinks";
import type { Entanglement } from "../link/together";
import type { OddsPlan } from "../link/uses/plan";
import type { Weave } from "../link/weave";
import type { Value } from "../values/value";
import type { Notes } from "./notes";

/** A place in the rules that generated code names by number when it calls the machine, the library or the tracer. */
export interface Site {
  readonly at: Span;
  /** The type of the value that is passed. */
  readonly type: Type;
  /** The types of the values that are passed as a list. */
  readonly types: readonly Type[];
  /** The name of the rule, action, field or state concerned. */
  readonly name: string;
  /** The names of the parameters, in the order of `types`. */
  readonly names: readonly string[];
  /** The title of the section or group that a change stands in. */
  readonly title: string | null;
  /** The total of what is rolled here may be read. */
  readonly isTotalled: boolean;
  /** The options are someone else's secret, so equal ones count as often as they are there. */
  readonly keepsCopies: boolean;
  readonly form: ChoiceForm | null;
  /** Only the site of a `together for` has this. */
  readonly entanglement?: Entanglement;
  readonly rivals: readonly Declared[];
  readonly statement: Statement | null;
}

export const PLAIN_SITE: Omit<Site, "at"> = {
  type: { kind: "nothing" },
  types: [],
  name: "",
  names: [],
  title: null,
  isTotalled: false,
  keepsCopies: false,
  form: null,
  rivals: [],
  statement: null,
};

/** The place of what stands nowhere in the rules. */
export const START: Span = { file: 0, start: 0, end: 0 };

/** A place where a function can pause. */
export interface Point {
  readonly routine: string;
  readonly isOfAction: boolean;
  /** The type of each slot of its frame. */
  readonly types: readonly Type[];
  /** Which of the function's variables each slot holds. */
  readonly variables: readonly number[];
  /** The slots whose values can rest on no secret. */
  readonly openSlots: readonly number[];
  /** The slots that nothing reads any more, and that are kept only in case an edit comes to need them. */
  readonly idleSlots: readonly number[];
  /** Once the call here returns, the function only hands its result on. */
  readonly isTail: boolean;
  /** The function, or the method of the machine, whose call it stands at. */
  readonly callee: string;
  /** Where that is a method, its first argument: the turn or the site that asks. */
  readonly asker: number | null;
  /** A `lasting` program has a name for each slot that outlasts most edits. The parameters come first. */
  readonly labels: readonly string[];
}

export interface Variant {
  /** Rules can stop to wait for an answer. Otherwise bots and a generator answer everything in place. */
  readonly pauses: boolean;
  readonly traced: boolean;
  /** The program follows who observes what, for `Machine.knowledge`. Without this, all that it logs is for everyone. */
  readonly observed?: boolean;
  /** Rules note in the driver's `marks` that they have run. */
  readonly marked?: boolean;
  /**
   * The program's positions can be carried over to other rules, corrected and looked ahead from, as they are at the
   * table.
   */
  readonly lasting?: boolean;
  /** The program offers shortcuts to exact odds, for the questions that it is linked with. */
  readonly shortened?: boolean;
  /** The program notes how each value comes about, for `runtime/why/`. */
  readonly explained?: boolean;
}

/** One combination of scenario and house rules, as JavaScript and the tables that it refers to. */
export interface Program {
  readonly weave: Weave;
  readonly layout: Layout;
  readonly settling: Settling;
  /** Where each pile is declared, for lots that no line of the rules asks for. */
  readonly pileSites: ReadonlyMap<Pile, number>;
  /** The body of a function of the machine `M`, the library `L`, the tracer `T` and the data `D`. */
  readonly source: string;
  readonly data: readonly Value[];
  readonly sites: readonly Site[];
  readonly points: readonly Point[];
  /** Where each generated function comes from, by its name. */
  readonly places: ReadonlyMap<string, Span>;
  /** The declarations that spawn pieces. */
  readonly origins: readonly string[];
  readonly revealsCells: boolean;
  /** This is null unless the program is `observed`, and something in it may be hidden. */
  readonly secrecy: Secrecy | null;
  /** Each action's pick plans. Only an action with a parameter that may be hidden has them. */
  readonly picks: readonly (readonly PickPlan[] | undefined)[];
  /** The places, among each action's context and parameters, whose values may be hidden. */
  readonly taintedPlaces: readonly (readonly number[])[];
  readonly sinks: readonly SecretSink[];
  readonly hidesPieces: boolean;
  /** Only a `shortened` program has a plan. */
  readonly plan: OddsPlan | null;
  /** Only an `explained` program has notes. */
  readonly notes: Notes | null;
}

/** The types of the variables that only the log and `Knowledge` need. They are told from others by identity. */
export const LOG_NUMBER: Type = { kind: "int" };
export const LOG_TEXT: Type = { kind: "text" };
export const AUDIENCE: Type = { kind: "int" };

/** What `can` gives for an action that can be completed. Any other answer is how many parameters the refusal rests on. */
export const LEGAL = 1000;

/** What a turn may be given in place of an action. */
export const NO_ACTION = -1;
export const ASK_AGAIN = -2;
/** In a `lasting` program, this tells the turn to try the endings and then ask again. */
export const TRY_ENDINGS = -3;
