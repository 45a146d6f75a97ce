import { type BrowserContextOptions, chromium } from "playwright-core";
import { onTestFinished } from "vitest";
import { chromiumPath } from "./machine";

/** A new page in Chromium, with all that goes wrong in it and all that it asks the network for. */
export async function browserPage(options: BrowserContextOptions = {}) {
  const browser = await chromium.launch({
    executablePath: chromiumPath,
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  });
  onTestFinished(() => browser.close());
  const page = await (await browser.newContext(options)).newPage();
  page.setDefaultTimeout(45_000);
  const troubles: string[] = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  page.on("request", (request) => /^(file|blob|data):/.test(request.url()) || troubles.push(request.url()));
  return { page, troubles };
}
