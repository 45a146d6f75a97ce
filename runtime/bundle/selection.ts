/** A choice of scenario and house rules, by name. */
export interface Selection {
  readonly scenario?: string;
  readonly houses?: readonly string[];
  /** House rules that the scenario starts on, and that are switched off. */
  readonly without?: readonly string[];
}
