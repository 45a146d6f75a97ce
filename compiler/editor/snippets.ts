/** Text with places to fill in, written as Monaco and the Language Server Protocol both take it. */

export function literal(text: string): string {
  return text.replace(/[\\$}]/g, "\\$&");
}

/** Tab goes through the places by their numbers. */
export function stop(number: number, text: string): string {
  return `\${${number}:${literal(text)}}`;
}

/** A snippet from text whose places stand between « and », in the order in which they are filled in. */
export function snippetOf(marked: string): string {
  let number = 0;
  return marked.replace(/«(.*?)»/g, (_, text: string) => stop(++number, text));
}

/** The snippet as it reads before anything is filled in. */
export function plainText(snippet: string): string {
  return snippet.replace(
    /\\(.)|\$\{\d+:((?:\\.|[^\\}])*)\}/gs,
    (_, sign?: string, inner: string = "") => sign ?? plainText(inner),
  );
}
