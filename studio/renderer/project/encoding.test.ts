import { expect, test } from "vitest";
import { decode, editorText, encode } from "./encoding";

function saved(raw, edit) {
  const stored = decode("game.rules", new TextEncoder().encode(raw));
  return Buffer.from(encode(edit(editorText(stored.raw)), stored)).toString();
}

test.each(["", "a", "a\n", "a\r\nb\r\n", "a\rb", "\uFEFFa\r\n\n\rb\n", "\uFEFF"])("%j is saved as it was", (raw) => {
  expect(saved(raw, (text) => text)).toBe(raw);
});

test("new lines take the usual line end, and the others keep theirs", () => {
  expect(saved("a\r\nb\nc\r\nd\r\n", (text) => `new\n${text.replace("c\n", "")}end\n`)).toBe(
    "new\r\na\r\nb\nd\r\nend\r\n",
  );
});

test("bytes that aren't UTF-8 are marked, and read without loss", () => {
  expect(decode("game.rules", new Uint8Array([0x63, 0xe9]))).toMatchObject({ raw: "cé", foreign: "Windows-1252" });
  expect(decode("game.rules", new Uint8Array([0xff, 0xfe, 0xe9, 0]))).toMatchObject({
    raw: "\uFEFFé",
    foreign: "UTF-16LE",
  });
});
