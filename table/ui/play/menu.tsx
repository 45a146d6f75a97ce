import { Check, Ellipsis } from "lucide-react";
import { DropdownMenu as Radix } from "radix-ui";
import type { ReactNode } from "react";
import { IconButton } from "../../../ui/controls/index";
import type { Frame } from "../../engine/index";
import { useOpening } from "../keeping/use-opening";
import { useSaving } from "../keeping/use-saving";
import { useTable } from "../state/context";

function Item({ children, ...item }: Radix.DropdownMenuItemProps): ReactNode {
  return (
    <Radix.Item className="select-item" {...item}>
      {children}
    </Radix.Item>
  );
}

function Switch({ children, ...item }: Radix.DropdownMenuCheckboxItemProps): ReactNode {
  return (
    <Radix.CheckboxItem className="select-item" {...item}>
      {children}
      <Radix.ItemIndicator asChild>
        <Check size={14} aria-hidden />
      </Radix.ItemIndicator>
    </Radix.CheckboxItem>
  );
}

/** All that is done with a game, rather than in it. */
export function Menu({ frame }: { readonly frame: Frame }): ReactNode {
  const { session, write } = useTable();
  const open = useOpening();
  const saving = useSaving(frame);

  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>
        <IconButton icon={Ellipsis} label="More" />
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content className="popover select-list table-menu" align="end" sideOffset={4} collisionPadding={8}>
          <Switch
            checked={frame.setup.ownDice === true}
            onCheckedChange={(on) => void session.change((api) => api.useOwnDice(on))}
          >
            Roll our own dice
          </Switch>
          <Switch checked={frame.refereeing} onCheckedChange={(on) => void session.referee(on)}>
            Referee: see and correct everything
          </Switch>
          {write && (
            <>
              <Radix.Separator />
              <Item disabled={frame.length === 0} onSelect={() => void session.change((api) => api.whatIf())}>
                What if: replay it on the present rules
              </Item>
              <Item disabled={frame.moves === 0} onSelect={() => session.setWriting("example")}>
                Save as example…
              </Item>
              <Item disabled={frame.view.pieces.length === 0} onSelect={() => session.setWriting("pieces")}>
                Keep these pieces…
              </Item>
            </>
          )}
          {saving && (
            <>
              <Radix.Separator />
              <Item onSelect={saving.savePlaytest}>Save the playtest…</Item>
              <Item onSelect={open}>Open a playtest…</Item>
              <Item onSelect={saving.saveReport}>Save a report…</Item>
            </>
          )}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
