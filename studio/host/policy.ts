const PAGE = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self'",
  // Monaco writes its theme into style elements.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

/** The runtime loads the code that it generates with `new Function`. These workers can reach nothing. */
const RULES_WORKER = "default-src 'none'; script-src 'unsafe-eval'";

/** The headers for a file of the built page, alike in Electron and on the local server. */
export function securityHeaders(pathname: string): Record<string, string> {
  const runsRules = /^\/workers\/(engine|trials|balance|documents|tuning)\.worker-[\w-]+\.js$/.test(pathname);
  return { "Content-Security-Policy": runsRules ? RULES_WORKER : PAGE, "X-Content-Type-Options": "nosniff" };
}
