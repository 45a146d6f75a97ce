import "./contrast.css";
import { type ReactNode, useEffect, useState } from "react";
import type { Contrast, Frame } from "../../engine/index";
import { useTable } from "../state/context";

/** While a replay is shown, each value and line that differs stands beside what it was. */
export function ContrastTable({ frame }: { readonly frame: Frame }): ReactNode {
  const { session } = useTable();
  const [found, setFound] = useState<{ readonly of: Frame; readonly contrast: Contrast | null } | null>(null);
  useEffect(() => {
    void session
      .attempt((api) => api.contrast())
      .then((outcome) => {
        setFound({ of: frame, contrast: outcome?.ok ? outcome.value : null });
      });
  }, [session, frame]);
  // What was found for other eyes must not stay on the screen.
  const contrast = JSON.stringify(found?.of.viewer) === JSON.stringify(frame.viewer) ? found?.contrast : null;
  if (!contrast || contrast.values.length + contrast.lines.length === 0) return null;
  const rows = [
    ...contrast.values,
    ...contrast.lines.map(({ move, was, now }) => ({ label: move === 0 ? "Setup" : `Move ${move}`, was, now })),
  ];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section className="contrast" aria-label="What differs" tabIndex={0}>
      <table>
        <thead>
          <tr>
            <td />
            <th scope="col">As played</th>
            <th scope="col">On these rules</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ label, was, now }, index) => (
            <tr key={String(index)}>
              <th scope="row">{label}</th>
              <td>{was ?? "–"}</td>
              <td>{now ?? "–"}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
