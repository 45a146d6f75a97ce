import type { GroupProps, Layout } from "react-resizable-panels";
import { z } from "zod";

// Zod would otherwise try `new Function`, which the page's policy forbids.
z.config({ jitless: true });

const KEY = "rulewright.layouts";
const schema = z.object({ version: z.literal(1), groups: z.record(z.string(), z.record(z.string(), z.number())) });

function storedLayouts(): Record<string, Layout> {
  try {
    return schema.parse(JSON.parse(localStorage.getItem(KEY) ?? "")).groups;
  } catch {
    return {};
  }
}

/** The props that make a group of panes remember its sizes. */
export function rememberedLayout(id: string): Pick<GroupProps, "id" | "defaultLayout" | "onLayoutChanged"> {
  return {
    id,
    defaultLayout: storedLayouts()[id],
    onLayoutChanged(layout, { isUserInteraction }): void {
      if (!isUserInteraction) return;
      try {
        localStorage.setItem(KEY, JSON.stringify({ version: 1, groups: { ...storedLayouts(), [id]: layout } }));
      } catch {
        // Where the browser stores nothing, the panes still resize.
      }
    },
  };
}
