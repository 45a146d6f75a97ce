import { createStore, type StoreApi } from "zustand";

export interface DialogQuestion<T extends string> {
  readonly title: string;
  readonly text: string;
  readonly choices: readonly { readonly value: T; readonly label: string; readonly variant?: "primary" | "danger" }[];
}

interface Asked {
  readonly id: string;
  readonly question: DialogQuestion<string>;
  readonly answer: (value: string | null) => void;
}

/** The questions that wait for an answer. The first is on the screen. */
export const questions: StoreApi<readonly Asked[]> = createStore<readonly Asked[]>(() => []);

/** Shows a question, and gives the value that is picked, or null if the user cancels. */
export function ask<T extends string>(question: DialogQuestion<T>): Promise<T | null> {
  return new Promise((resolve) => {
    const id = crypto.randomUUID();
    const answer = (value: string | null): void => {
      questions.setState((all) => all.filter((other) => other.id !== id), true);
      resolve(question.choices.find((choice) => choice.value === value)?.value ?? null);
    };
    questions.setState((all) => [...all, { id, question, answer }], true);
  });
}

export async function tell(title: string, text: string): Promise<void> {
  await ask({ title, text, choices: [] });
}
