import {
  Blocks,
  Bookmark,
  ChartColumn,
  Dot,
  FlaskConical,
  Hand,
  House,
  type LucideIcon,
  Map as MapIcon,
  PenLine,
  SlidersHorizontal,
  SquareFunction,
  Table2,
} from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import type { OutlineItem } from "../../../compiler/index";
import { counted } from "../../../runtime/index";
import type { Session } from "../shell/session";
import { writingOf } from "./writing";

const ICONS: Readonly<Partial<Record<OutlineItem["kind"], LucideIcon>>> = {
  section: Bookmark,
  house: House,
  scenario: MapIcon,
  rule: SquareFunction,
  phase: SquareFunction,
  turn: SquareFunction,
  action: Hand,
  kind: Blocks,
  table: Table2,
  enum: Table2,
  setting: SlidersHorizontal,
  change: PenLine,
  forbid: PenLine,
  waive: PenLine,
  set: PenLine,
  example: FlaskConical,
  odds: ChartColumn,
};

const GROUPS: readonly OutlineItem["kind"][] = ["section", "house", "scenario"];

export function Outline({ session }: { readonly session: Session }): ReactNode {
  const active = useStore(session.project.store, (state) => state.active);
  const facts = useStore(writingOf(session).facts, (state) => (state.facts?.path === active ? state.facts : null));
  const rows = (items: readonly OutlineItem[], depth: number): ReactNode[] =>
    items.flatMap(({ kind, label, nameAt, children }) => {
      if (!facts) return [];
      const Icon = ICONS[kind] ?? Dot;
      const changes = facts.changeables.find(({ at }) => at.start === nameAt.start)?.changes.length ?? 0;
      const show = (): void =>
        session.project.show({ ...nameAt, path: facts.path }, new Map([[facts.path, facts.text]]));
      return [
        <li key={nameAt.start}>
          <button
            type="button"
            className="file-row"
            style={{ paddingLeft: 8 + depth * 12 }}
            aria-label={`Go to ${label}`}
            title={label}
            onClick={show}
          >
            <Icon size={14} aria-hidden />
            <span>{label}</span>
            {changes > 0 && (
              <small className="outline-count" title={counted(changes, "change")}>
                +{changes}
              </small>
            )}
          </button>
        </li>,
        ...(GROUPS.includes(kind) ? rows(children, depth + 1) : []),
      ];
    });
  return (
    <nav className="outline" aria-label="Outline">
      <h2>Outline</h2>
      {facts?.outline.length === 0 ? (
        <p>What this file declares is listed here.</p>
      ) : (
        <ul className="result-list">{rows(facts?.outline ?? [], 0)}</ul>
      )}
    </nav>
  );
}
