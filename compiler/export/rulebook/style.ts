/** The page around an exported rulebook. The studio gives the same variables its own theme's values. */
export const PAGE_STYLE = `
:root {
  --surface: #fff; --surface-sunken: #f5f5f2; --border: #dcdcd8; --border-strong: #b9bab6;
  --text: #1d2128; --text-muted: #50565f; --accent: #2f46b3; --warning: #845500; --warning-soft: #fcf3dd;
  --font-ui: Inter, system-ui, "Segoe UI", Helvetica, Arial, sans-serif;
}
body { margin: 0; background: var(--surface); }
main { max-width: 50em; margin: 0 auto; padding: 2em 1.2em; }
@page { margin: 17mm 17mm 19mm; @bottom-center { content: counter(page); font: 8.5pt sans-serif; color: #50565f; } }
@media print {
  main.rulebook { max-width: none; padding: 0; font-size: 10pt; line-height: 1.4; print-color-adjust: exact; }
  main.rulebook a { text-decoration: none; }
}`;

export const RULEBOOK_STYLE = `
.rulebook { color: var(--text); font: 16px / 1.5 Charter, "Bitstream Charter", "Sitka Text", Cambria, Georgia, serif; overflow-wrap: break-word; }
.rulebook :is(h1, h2, h3, dl, nav, table, figcaption, .badge, .badges, .label, .faces, .detail, .steps, .note, .story, .columns) { font-family: var(--font-ui); }
.rulebook h1 { margin: 0 0 0.3em; font-size: 2.5em; line-height: 1.1; letter-spacing: -0.02em; }
.rulebook header > p { font-size: 1.12em; }
.rulebook h2 { margin: 1.5em 0 0.5em; padding-bottom: 0.15em; border-bottom: 1px solid var(--border-strong); font-size: 1.3em; break-after: avoid; }
.rulebook h2 .number { margin-right: 0.25em; color: var(--text-muted); font-weight: 400; }
.rulebook h3 { margin: 1em 0 0.4em; color: var(--accent); font-size: 1.1em; break-after: avoid; }
.rulebook p { margin: 0 0 0.45em; }
.rulebook a { color: inherit; text-decoration: underline dotted var(--text-muted); text-underline-offset: 0.18em; }
.rulebook a:hover { color: var(--accent); }
.rulebook :is(b, nav, .badge) a:not(:hover) { text-decoration: none; }
.rulebook dl { display: grid; grid-template-columns: max-content 1fr; gap: 0.15em 1.2em; margin: 1em 0; font-size: 0.88em; }
.rulebook dt { color: var(--text-muted); }
.rulebook dd { margin: 0; }
.rulebook nav ol { margin: 0; padding: 0; columns: 14em 3; font-size: 0.86em; line-height: 1.65; }
.rulebook nav li { margin-left: 2.2em; break-inside: avoid; }
.rulebook nav li::marker { color: var(--text-muted); }

.rulebook .entry { margin: 0 0 0.55em; break-inside: avoid; }
.rulebook .opening { break-inside: avoid; }
.rulebook .entry:has(table) { break-inside: auto; }
.rulebook .entry > p { margin-bottom: 0.15em; }
.rulebook .entry > p:not(:last-child), .rulebook .badges { break-after: avoid; }
.rulebook .entry > p > b:first-child { margin-right: 0.2em; }
.rulebook .action { padding-left: 0.7em; border-left: 3px solid var(--accent); }
.rulebook .label { margin-right: 0.3em; color: var(--accent); font-size: 0.68em; font-weight: 600; letter-spacing: 0.05em; text-transform: uppercase; }
.rulebook :is(.detail, .steps, .note, .badges) { color: var(--text-muted); font-size: 0.84em; }
.rulebook .steps { margin: 0; padding: 0 0 0 1.1em; }
.rulebook .steps .steps { font-size: 1em; list-style: disc; }
.rulebook .steps:not(.steps *):has(> li:only-child) { padding: 0; list-style: none; }
.rulebook .badge { padding: 0.05em 0.45em; border-radius: 0.7em; background: var(--surface-sunken); box-shadow: 0 0 0 1px var(--border) inset; color: var(--text-muted); font-size: 0.72rem; font-weight: 600; box-decoration-break: clone; }
.rulebook .badge.house { background: var(--warning-soft); box-shadow: none; color: var(--warning); }
.rulebook .mark { margin: 0.25em 0; padding-left: 0.6em; border-left: 2px solid var(--border-strong); }
.rulebook .mark.house { border-color: var(--warning); }
.rulebook .mark > p { margin: 0; }
.rulebook .face { display: inline-block; min-width: 1.8em; padding: 0 0.2em; border: 1.5px solid var(--text); border-radius: 0.35em; box-sizing: border-box; font-weight: 600; line-height: 1.6; text-align: center; }

.rulebook table { width: 100%; margin: 0.4em 0 0.7em; border-collapse: collapse; font-size: 0.8em; line-height: 1.3; }
.rulebook :is(th, td) { padding: 0.28em 0.55em; text-align: left; vertical-align: baseline; }
.rulebook th { font-weight: 600; }
.rulebook thead th { border-bottom: 1.5px solid var(--text); }
.rulebook tbody { border-bottom: 1px solid var(--border); break-inside: avoid; }
.rulebook table:not(:has(thead)) th { width: 22%; }
.rulebook table .number { text-align: center; }
.rulebook td.note { padding: 0 0.55em 0.28em 1.4em; font-size: 1em; font-style: italic; }
.rulebook td.changed { background: var(--warning-soft); font-weight: 600; }

.rulebook .map { margin: 0.7em 0; break-inside: avoid; }
.rulebook .map > svg { display: block; max-width: 100%; max-height: 34em; border-radius: 4px; background: #fff; }
.rulebook figcaption { display: flex; flex-wrap: wrap; gap: 0.1em 1.3em; margin-top: 0.3em; font-size: 0.78em; }
.rulebook .sample { width: 1.3em; margin-right: 0.3em; border-radius: 2px; background: #fff; vertical-align: -0.3em; }
.rulebook svg text { font-family: var(--font-ui); }

.rulebook .example { margin: 0.7em 0; padding: 0.55em 0.8em; border-radius: 6px; background: var(--surface-sunken); font-size: 0.94em; break-inside: avoid; }
.rulebook .story { display: flex; flex-wrap: wrap; gap: 0.4em 1.2em; font-size: 0.86em; }
.rulebook .story .map { flex: 0 1 min-content; min-width: 18em; max-width: 100%; margin: 0; }
.rulebook .story .map > svg { max-width: 26em; max-height: 14em; }
.rulebook .story figcaption { font-size: 0.85em; }
.rulebook .story ol { flex: 1 1 16em; margin: 0; padding: 0 0 0 1.6em; }
.rulebook .story li { margin-bottom: 0.2em; }

.rulebook #wording { break-before: page; }
.rulebook .columns { columns: 22em 2; column-gap: 2em; font-size: 0.78em; line-height: 1.35; }
.rulebook .columns .steps { color: var(--text); font-size: 1em; }
.rulebook .columns .label { font-size: 0.8em; }
.rulebook .columns h3:first-child { margin-top: 0; }
@media print { .rulebook .badge { font-size: 7pt; } }
`;
