import "./write.css";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Session } from "../shell/session";
import { ChangeRule } from "./change-rule";
import { type Mounted, mountEditor } from "./editor/mount";
import { FileNotice } from "./file-notice";
import { FileTabs } from "./file-tabs";
import { Insets } from "./insets/insets";

export function EditorPane({ session }: { readonly session: Session }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<Mounted["view"] | null>(null);
  useEffect(() => {
    const mounted = element.current && mountEditor(element.current, session);
    setView(mounted?.view ?? null);
    return mounted?.dispose;
  }, [session]);
  return (
    <section className="editor-pane" aria-label="Editor">
      <FileTabs session={session} />
      <FileNotice session={session} />
      <div className="editor-surface" ref={element} />
      {view && <Insets session={session} view={view} />}
      {view && <ChangeRule session={session} view={view} />}
    </section>
  );
}
