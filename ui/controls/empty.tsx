import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

export interface EmptyProps {
  readonly icon: LucideIcon;
  readonly title: string;
  /** What to do next. */
  readonly children?: ReactNode;
}

/** Fills a pane that has nothing to show. */
export function Empty({ icon: Icon, title, children }: EmptyProps): ReactNode {
  return (
    <div className="empty">
      <Icon size={20} strokeWidth={1.6} aria-hidden />
      <strong>{title}</strong>
      {children && <div>{children}</div>}
    </div>
  );
}
