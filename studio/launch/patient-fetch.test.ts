import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { patientFetch } from "./patient-fetch";

async function serving(answer: RequestListener) {
  const server = createServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { address: `http://127.0.0.1:${server.address().port}/` };
}

test("a server that never answers is given up, and named", async () => {
  const [{ address }, onAnswer] = [await serving(() => {}), vi.fn()];
  await expect(patientFetch(fetch, 100, onAnswer)(address)).rejects.toThrow(/nothing arrived from 127\.0\.0\.1/);
  expect(onAnswer).not.toHaveBeenCalled();
});

test("so is one that stops halfway", async () => {
  const { address } = await serving((_, response) => response.write("half"));
  const download = patientFetch(fetch, 200, () => {})(address).then((response) => response.text());
  await expect(download).rejects.toThrow("nothing arrived");
});

test("a download that keeps arriving may outlast the patience", async () => {
  const { address } = await serving(async (_, response) => {
    for (let part = 0; part < 20; part++) await new Promise((done) => response.write("x", () => setTimeout(done, 75)));
    response.end();
  });
  expect(await (await patientFetch(fetch, 1000, () => {})(address)).text()).toBe("x".repeat(20));
});

test("a broken connection says so", async () => {
  const { address } = await serving((request) => request.socket.resetAndDestroy());
  await expect(patientFetch(fetch, 30_000, () => {})(address)).rejects.toThrow(/can't be reached .*ECONNRESET/);
});
