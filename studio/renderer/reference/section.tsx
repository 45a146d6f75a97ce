import { type MouseEvent, memo, type ReactNode } from "react";
import Markdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { LANGUAGE } from "../write/editor/language";
import { editor } from "../write/editor/monaco";
import { PAGES, pageAt, type Section } from "./pages";

interface SectionProps {
  readonly section: Section;
  readonly onGo: (address: string) => void;
}

export const SectionText = memo(function SectionText({ section, onGo }: SectionProps): ReactNode {
  const components: Components = {
    // The studio never leaves its page, so only a link into the manual is one.
    a({ href = "", children }): ReactNode {
      const address = href.startsWith("#") ? section.address.replace(/#.*/, href) : href.replace(/^\.\//, "");
      if (!pageAt(PAGES, address)) return children;
      const follow = (event: MouseEvent): void => {
        event.preventDefault();
        onGo(address);
      };
      return (
        <a href={address} className="reference-link" draggable={false} onClick={follow} onAuxClick={follow}>
          {children}
        </a>
      );
    },
    img: ({ alt }) => alt,
    // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be within the keyboard's reach.
    pre: ({ children }) => <pre tabIndex={0}>{children}</pre>,
    code: ({ className, children }) => (
      <code data-grid={typeof children === "string" && /\| |"""/.test(children)}>
        {className === "language-rules" && typeof children === "string" ? coloured(children) : children}
      </code>
    ),
    th: ({ children }) => (children ? <th>{children}</th> : <td />),
    table: ({ children }) => (
      // biome-ignore lint/a11y/noNoninteractiveTabindex: as above.
      <div className="reference-table" tabIndex={0}>
        <table>{children}</table>
      </div>
    ),
  };
  return (
    <div data-address={section.address}>
      <Markdown remarkPlugins={[remarkGfm]} components={components} skipHtml>
        {section.markdown}
      </Markdown>
    </div>
  );
});

function coloured(code: string): ReactNode {
  const lines = code.trimEnd().split("\n");
  return editor.tokenize(lines.join("\n"), LANGUAGE).map((tokens, line) => [
    tokens.map(({ offset, type }, index) => (
      <span key={offset} data-token={type}>
        {lines[line]?.slice(offset, tokens[index + 1]?.offset)}
      </span>
    )),
    "\n",
  ]);
}
