import "./reference.css";
import { SearchX, X } from "lucide-react";
import { type ReactNode, useCallback, useDeferredValue, useEffect, useLayoutEffect, useRef, useState } from "react";
import { Empty, IconButton, Select } from "../../../ui/controls/index";
import { PAGES, pageAt, search } from "./pages";
import { SectionText } from "./section";

const MOST_RESULTS = 12;

interface ReferenceProps {
  readonly open: boolean;
  readonly place: { readonly address: string };
  readonly onGo: (address: string) => void;
  readonly onClose: () => void;
}

/** The manual, at the right of the window, so that it can be read while writing. */
export function Reference({ open, place, onGo, onClose }: ReferenceProps): ReactNode {
  const [typed, setTyped] = useState("");
  const query = useDeferredValue(typed.trim());
  const field = useRef<HTMLInputElement>(null);
  const body = useRef<HTMLElement>(null);
  const go = useCallback(
    (address: string): void => {
      setTyped("");
      onGo(address);
    },
    [onGo],
  );
  const page = pageAt(PAGES, place.address);
  const sections = query === "" ? (page?.sections ?? []) : search(PAGES, query).slice(0, MOST_RESULTS);
  const contents = (page?.sections ?? []).filter(({ depth }) => depth <= 2);

  useEffect(() => {
    if (open) field.current?.select();
  }, [open]);
  useLayoutEffect(() => {
    const target = query === "" && body.current?.querySelector(`[data-address="${CSS.escape(place.address)}"]`);
    body.current?.scrollTo({ top: target instanceof HTMLElement ? target.offsetTop : 0 });
    // The link that was followed may have gone with its page.
    if (document.activeElement === document.body) body.current?.focus();
  }, [place, query]);

  return (
    <aside
      className="reference"
      aria-label="Reference"
      hidden={!open}
      onKeyDown={({ key, defaultPrevented }) => key === "Escape" && !defaultPrevented && onClose()}
    >
      <div className="reference-bar">
        <Select
          label="Page"
          value={page?.file ?? ""}
          options={PAGES.map(({ file, title }) => ({ value: file, label: title }))}
          onChange={go}
        />
        <input
          ref={field}
          className="input"
          type="search"
          aria-label="Search the reference"
          placeholder="Search: dice, amend, secret…"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <IconButton icon={X} label="Close the reference" onClick={onClose} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be within the keyboard's reach. */}
      <article ref={body} className="reference-body" tabIndex={0}>
        {query === "" && contents.length > 3 && (
          <nav className="reference-contents" aria-label="Contents">
            {contents.slice(1).map(({ address, title }) => (
              <button key={address} type="button" className="reference-link" onClick={() => go(address)}>
                {title}
              </button>
            ))}
          </nav>
        )}
        {sections.map((section) => (
          <SectionText key={section.address} section={section} onGo={go} />
        ))}
        {sections.length === 0 && (
          <Empty icon={SearchX} title="Nothing says that">
            Try fewer words, or pick a page and look through its contents.
          </Empty>
        )}
      </article>
    </aside>
  );
}
