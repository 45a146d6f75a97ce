import "./shell.css";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { Home } from "../home/home";
import { ReferencePane } from "../reference/index";
import { QuestionDialog } from "./question-dialog";
import { studio } from "./session";
import { Workspace } from "./workspace";

export function App(): ReactNode {
  const { session } = useStore(studio);
  return (
    <>
      {session ? <Workspace key={session.project.key} session={session} /> : <Home />}
      <ReferencePane />
      <QuestionDialog />
    </>
  );
}
