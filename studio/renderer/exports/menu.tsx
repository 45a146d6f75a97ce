import "./exports.css";
import { Check, ChevronDown } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { Button } from "../../../ui/controls/index";
import { EXPORT_NAMES, EXPORTS } from "../../host/exports";
import type { Session } from "../shell/session";
import { ExportDialog } from "./dialog";
import { justExported } from "./save";

export function ExportMenu({ session }: { readonly session: Session }): ReactNode {
  const asking = useStore(session.exporter.store, (state) => state.asking);
  const exported = useStore(justExported, ({ name }) => name);
  return (
    <>
      <DropdownMenu.Root modal={false}>
        <DropdownMenu.Trigger asChild>
          <Button className="select">
            Export <ChevronDown size={14} aria-hidden />
          </Button>
        </DropdownMenu.Trigger>
        <DropdownMenu.Portal>
          <DropdownMenu.Content className="popover select-list" align="end" sideOffset={4} collisionPadding={8}>
            {EXPORT_NAMES.map((name) => (
              <DropdownMenu.Item
                key={name}
                className="select-item export-item"
                onSelect={() => session.exporter.store.setState({ asking: name })}
              >
                {EXPORTS[name].label}…<small>{EXPORTS[name].note}</small>
              </DropdownMenu.Item>
            ))}
          </DropdownMenu.Content>
        </DropdownMenu.Portal>
      </DropdownMenu.Root>
      {asking && <ExportDialog key={asking} session={session} name={asking} />}
      <div aria-live="polite" className="export-done-place">
        {exported !== null && (
          <p className="export-done">
            <Check size={14} aria-hidden /> Saved {exported}
          </p>
        )}
      </div>
    </>
  );
}
