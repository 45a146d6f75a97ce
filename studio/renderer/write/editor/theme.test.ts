import { readFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";

const defined = vi.hoisted(() => []);
vi.mock("./monaco", () => ({ editor: { defineTheme: (_, theme) => defined.push(theme), setTheme: () => undefined } }));

test("every colour of the editor is a design token that exists, since Monaco won't draw with one missing", async () => {
  const tokens = readFileSync(new URL("../../../../ui/styles/tokens.css", import.meta.url), "utf8");
  const getPropertyValue = (name) => new RegExp(`${name}: (.*);`).exec(tokens)?.[1] ?? "";
  vi.stubGlobal("document", {});
  vi.stubGlobal("getComputedStyle", () => ({ getPropertyValue }));
  vi.stubGlobal("matchMedia", () => new EventTarget());
  onTestFinished(() => void vi.unstubAllGlobals());
  (await import("./theme")).followTheme();
  const [{ rules, colors }] = defined;
  for (const colour of [...rules.map(({ foreground }) => foreground), ...Object.values(colors)])
    expect(colour).toMatch(/^#(?:[0-9a-f]{2}){3,4}$/);
});
