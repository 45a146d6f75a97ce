import { expect, test } from "vitest";
import { decodeText } from "./decode";

const TEXT = "é – “€”";
const WINDOWS = [0xe9, 0x20, 0x96, 0x20, 0x93, 0x80, 0x94];
const RUSSIAN = "Название;Текст\nМеч;Наносит противнику два урона, если он стоит на соседней клетке.\n";
/** Its alphabet stands in Unicode's order, from 0xC0 on. */
const inWindows1251 = (letter) => (letter < "А" ? letter.charCodeAt(0) : letter.charCodeAt(0) - 0x410 + 0xc0);
const little = (text) => Buffer.from(text, "utf16le");

test.each([
  ["UTF-8", Buffer.from(TEXT), TEXT],
  ["UTF-8", Buffer.from(`\uFEFF${TEXT}`), `\uFEFF${TEXT}`],
  ["UTF-16LE", little(`\uFEFF${TEXT}`), `\uFEFF${TEXT}`],
  ["UTF-16BE", little(`\uFEFF${TEXT}`).swap16(), `\uFEFF${TEXT}`],
  ["UTF-16LE", little(TEXT), TEXT],
  ["UTF-16BE", little(TEXT).swap16(), TEXT],
  ["Windows-1252", Buffer.from(WINDOWS), TEXT],
  ["Windows-1252", Buffer.from([0xef, 0xbb, 0xbf, ...WINDOWS]), `\uFEFF${TEXT}`],
  ["UTF-8", Buffer.from(""), ""],
  ["UTF-8", Buffer.from("Name;Cost;Notes\né;1;plain\n"), "Name;Cost;Notes\né;1;plain\n"],
  ["Windows-1252", Buffer.from("Navn;Pris\nSværd;1\nØkse;2\n", "latin1"), "Navn;Pris\nSværd;1\nØkse;2\n"],
  ["Windows-1251", Buffer.from([...RUSSIAN].map(inWindows1251)), RUSSIAN],
])("%s, case %#", (encoding, bytes, text) => {
  expect(decodeText(bytes)).toEqual({ text, encoding });
});
