import type { ReactNode } from "react";
import { useStore } from "zustand";
import { Button, Dialog, Prose } from "../../../ui/controls/index";
import { questions } from "./questions";

export function QuestionDialog(): ReactNode {
  const asked = useStore(questions, (all) => all[0]);
  if (!asked) return null;
  const { title, text, choices } = asked.question;
  const cancel = (): void => asked.answer(null);
  const asList = choices.length > 1 && choices.every(({ variant }) => !variant);
  const buttons = choices.map(({ value, label, variant }) => (
    <Button key={value} variant={variant} onClick={() => asked.answer(value)}>
      {label}
    </Button>
  ));
  // Cancel comes first and takes the focus, so that a stray key can't throw anything away.
  const actions = (
    <>
      <Button onClick={cancel}>{choices.length > 0 ? "Cancel" : "OK"}</Button>
      {!asList && buttons}
    </>
  );
  return (
    <Dialog key={asked.id} title={title} description={<Prose text={text} />} onClose={cancel} actions={actions}>
      {asList && <div className="dialog-list">{buttons}</div>}
    </Dialog>
  );
}
