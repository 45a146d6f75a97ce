/** Invariant: rule text, which comes from strangers, never becomes a link, a picture or HTML. */
import type { Hover } from "./hover";

/** Shows the text as it stands, but for code in backticks. */
export function asMarkdown(text: string): string {
  return text
    .replace(/\s*\n\s*/g, " ")
    .replace(/(?<!`)(`[^`]+`)(?!`)|[!-/:-@[-`{-~]/g, (sign, code) => code ?? `\\${sign}`);
}

/** No line of the code can close its fence, since each starts with a name. */
export function hoverMarkdown({ code, paragraphs }: Hover): string {
  return [`\`\`\`rules\n${code}\n\`\`\``, ...paragraphs.map(asMarkdown)].join("\n\n");
}
