/** The benchmark's questions, against the answers that icepool 2 gives to the same. */
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { tableOf } from "../../tests/testing/chances";
import { build } from "../../tests/testing/programs";
import { exactOdds } from "../index";

const read = (file: string) => readFileSync(`bench/questions/${file}`, "utf8");

test.each(Object.entries(JSON.parse(read("icepool-answers.json"))))("%s", (name, answer) => {
  expect(tableOf(exactOdds(build(read(`${name}.rules`)), 0, { effort: 0.25 }))).toEqual(answer);
});
