import { expect, test } from "vitest";
import { decodeText } from "./decode";

const TEXT = "é – “€”";
const WINDOWS = [0xe9, 0x20, 0x96, 0x20, 0x93, 0x80, 0x94];
const little = (text) => Buffer.from(text, "utf16le");

test.each([
  ["UTF-8", Buffer.from(TEXT), TEXT],
  ["UTF-8", Buffer.from(`\uFEFF${TEXT}`), `\uFEFF${TEXT}`],
  ["UTF-16", little(`\uFEFF${TEXT}`), `\uFEFF${TEXT}`],
  ["UTF-16", little(`\uFEFF${TEXT}`).swap16(), `\uFEFF${TEXT}`],
  ["UTF-16", little(TEXT), TEXT],
  ["UTF-16", little(TEXT).swap16(), TEXT],
  ["Windows-1252", Buffer.from(WINDOWS), TEXT],
  ["Windows-1252", Buffer.from([0xef, 0xbb, 0xbf, ...WINDOWS]), `\uFEFF${TEXT}`],
  ["UTF-8", Buffer.from(""), ""],
])("%s, case %#", (encoding, bytes, text) => {
  expect(decodeText(bytes)).toEqual({ text, encoding });
});
