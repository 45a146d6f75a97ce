/** The ways in which rules tell a secret, each with its words and its safe form. */
import type { Span } from "../../../../runtime/bundle/code";
import type { Program } from "../../names/program";
import type { Secret } from "./knowledge";

export type Telling = "log" | "prompt" | "reason" | "options" | "requirement" | "logged" | "asked";

const LEAVE_OUT = "leave it out";

/** `who` is the player who is told, as the rules have it. */
const TELLINGS: Record<Telling, (who: string) => readonly [lead: string, safeForm: string]> = {
  log: () => ["This log line shows everyone", LEAVE_OUT],
  prompt: (who) => [`This prompt shows ${who}`, LEAVE_OUT],
  reason: (who) => [`This reason shows ${who}`, LEAVE_OUT],
  options: (who) => [`These options show ${who}`, "offer them all, and test the pick with `if` afterwards"],
  requirement: (who) => [
    `Whether this is allowed shows ${who}`,
    "allow the action, and test the secret inside it with `if`",
  ],
  logged: () => ["Whether this is logged shows everyone", "log the same line either way, or none"],
  asked: () => [
    "Everyone sees who is asked, so this shows them",
    "ask either way, and let the secret decide what the answer does",
  ],
};

export function warnOfTelling(program: Program, telling: Telling, secret: Secret, at: Span, who: string): void {
  const [lead, safeForm] = TELLINGS[telling](who);
  const toAll = telling === "log" || telling === "logged" || telling === "asked";
  const viewer = who.startsWith("`") ? who.slice(1, -1) : "me";
  const show = `\`show(${program.quote(secret.at, secret.name)}${toAll ? "" : `, to: ${viewer}`})\``;
  const showing = `call ${show}${secret.holder && !secret.seenBy ? ` or \`reveal(${program.quote(secret.holder.at)})\`` : ""}`;
  const isHere = secret.at.file === at.file && at.start <= secret.at.start && secret.at.end <= at.end;
  program.report.warn(at, `${lead} the secret \`${secret.name}\`.`, {
    hint: `If that is meant, ${showing} first. Otherwise ${safeForm}.`,
    ...(!isHere && { related: [{ at: secret.at, label: "the secret is read here" }] }),
  });
}
