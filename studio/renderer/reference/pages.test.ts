import { expect, test } from "vitest";
import { pageOf, search } from "./pages";

const page = pageOf(
  "a.md",
  "# Top\r\nRoll, roll and roll a die.\r\n## The `roll` rule\r\n```\r\n# a wall\r\n```\r\n### Top\r\nA die.",
);

test("cuts a page at its headings, but not in code, under the anchors that links use", () => {
  expect(page.sections.map(({ address, depth }) => [address, depth])).toEqual([
    ["a.md#top", 1],
    ["a.md#the-roll-rule", 2],
    ["a.md#top-1", 3],
  ]);
});

test("a search needs every word, and puts titles first", () => {
  const addresses = (query) => search([page], query).map(({ address }) => address);
  expect(addresses("ROLL")).toEqual(["a.md#the-roll-rule", "a.md#top"]);
  expect(addresses(" die roll ")).toEqual(["a.md#top"]);
  expect(addresses("(")).toEqual([]);
});
