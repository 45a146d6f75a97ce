import { CircleAlert, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Prose } from "../../../ui/controls/index";
import type { Fault } from "../../engine/index";
import { useTable } from "../state/context";

const ICONS = { info: Info, warning: TriangleAlert, danger: CircleAlert } as const;

interface NoticeProps {
  readonly tone: keyof typeof ICONS;
  /** The buttons at the notice's end. */
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

export function Notice({ tone, actions, children }: NoticeProps): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className="table-notice" data-tone={tone} role={tone === "danger" ? "alert" : "status"}>
      <Icon size={14} aria-hidden />
      <div className="table-notice-text">{children}</div>
      {actions}
    </div>
  );
}

export function FaultList({ faults }: { readonly faults: readonly Fault[] }): ReactNode {
  const { showSource } = useTable();
  return faults.map(({ message, hint, places }, index) => (
    <p key={String(index)}>
      <Prose text={hint === null ? message : `${message} ${hint}`} />{" "}
      {showSource &&
        places.map(({ path, start, end, line }, place) => (
          <button key={String(place)} type="button" className="table-link" onClick={() => showSource(path, start, end)}>
            {path.split("/").at(-1)}, line {line}
          </button>
        ))}
    </p>
  ));
}
