import "./write.css";
import { type ReactNode, useEffect, useRef } from "react";
import type { Session } from "../shell/session";
import { mountEditor } from "./editor/mount";
import { FileNotice } from "./file-notice";
import { FileTabs } from "./file-tabs";

export function EditorPane({ session }: { readonly session: Session }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => (element.current ? mountEditor(element.current, session) : undefined), [session]);
  return (
    <section className="editor-pane" aria-label="Editor">
      <FileTabs session={session} />
      <FileNotice session={session} />
      <div className="editor-surface" ref={element} />
    </section>
  );
}
