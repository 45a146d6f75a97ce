import { el, htmlOf, tagged } from "./markup";
import type { Rulebook } from "./rulebook";
import { PAGE_STYLE, RULEBOOK_STYLE } from "./style";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

/** One file, which loads nothing and runs nothing. */
export function rulebookPage({ title, body }: Rulebook): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${htmlOf(el("title", title))}
<style>${PAGE_STYLE}${RULEBOOK_STYLE}</style>
</head>
<body>${htmlOf(tagged("main", { class: "rulebook" }, body))}</body>
</html>
`;
}
