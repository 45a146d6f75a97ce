/** The manual in `docs/`, taken in when the studio is built, and cut into sections for linking and searching. */
import Slugger from "github-slugger";

export interface Section {
  /** The file of the section's page and its anchor, as in "language.md#dice". */
  readonly address: string;
  readonly title: string;
  /** The level of its heading, which is 1 for a page's opening. */
  readonly depth: number;
  readonly markdown: string;
}

export interface Page {
  readonly file: string;
  readonly title: string;
  readonly sections: readonly Section[];
}

const LEADING = ["tutorial.md", "recipes.md", "language.md", "cards.md", "boards.md", "looks.md", "faces.md"];

const found = import.meta.glob<string>(["../../../docs/*.md", "!**/architecture.md", "!**/performance.md"], {
  query: "?raw",
  import: "default",
  eager: true,
});

const rank = ({ file }: Page): number => (LEADING.includes(file) ? LEADING.indexOf(file) : LEADING.length);

export const PAGES: readonly Page[] = Object.entries(found)
  .map(([path, markdown]) => pageOf(path.slice(path.lastIndexOf("/") + 1), markdown))
  .sort((a, b) => rank(a) - rank(b));

export function pageOf(file: string, markdown: string): Page {
  const slugger = new Slugger();
  const parts: { title: string; depth: number; lines: string[] }[] = [];
  let fenced = false;
  for (const line of markdown.split(/\r?\n/)) {
    if (/^\s*```/.test(line)) fenced = !fenced;
    const [, marks, title] = (fenced ? null : /^(#+) (.*)/.exec(line)) ?? [];
    if (marks && title) parts.push({ title: title.replaceAll("`", ""), depth: marks.length, lines: [] });
    parts.at(-1)?.lines.push(line);
  }
  const sections = parts.map(({ title, depth, lines }) => ({
    address: `${file}#${slugger.slug(title)}`,
    title,
    depth,
    markdown: lines.join("\n"),
  }));
  return { file, title: sections[0]?.title ?? file, sections };
}

export function pageAt(pages: readonly Page[], address: string): Page | undefined {
  return pages.find(({ file }) => file === address.split("#")[0]);
}

/** The sections that hold every word: first those with the words in their title, then those that say them most. */
export function search(pages: readonly Page[], query: string): Section[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const count = (text: string): number => Math.min(...words.map((word) => text.toLowerCase().split(word).length - 1));
  return pages
    .flatMap(({ sections }) => sections)
    .map((section) => ({ section, inTitle: count(section.title), inText: count(section.markdown) }))
    .filter(({ inText }) => inText > 0)
    .sort((a, b) => b.inTitle - a.inTitle || b.inText - a.inText)
    .map(({ section }) => section);
}
