import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";
import { securityHeaders } from "../host/policy";

const HOST = "127.0.0.1";

/** Hands out the built page and nothing else. Takes a free port if `port` is in use. Gives the address. */
export async function servePage(root: string, port: number): Promise<string> {
  const files = sirv(root, { etag: true, setHeaders: (response) => response.setHeader("Cache-Control", "no-cache") });
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(securityHeaders(request.url ?? "/"))) response.setHeader(name, value);
    files(request, response);
  });
  await once(server.listen(port, HOST), "listening").catch(() => once(server.listen(0, HOST), "listening"));
  const address = server.address();
  return `http://${HOST}:${address !== null && typeof address === "object" ? address.port : port}/`;
}
