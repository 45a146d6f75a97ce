/** The questions in a typed line, which `;` separates wherever it stands outside brackets and texts. */
export function questionsIn(line: string): string[] {
  const questions = [""];
  let depth = 0;
  for (const [part] of line.matchAll(/"(?:[^"\\]|\\.)*"|./gsu)) {
    depth += Number("([{".includes(part)) - Number(")]}".includes(part));
    if (part === ";" && depth <= 0) questions.push("");
    else questions.push(`${questions.pop()}${part}`);
  }
  const asked = questions.map((question) => question.trim()).filter((question) => question !== "");
  return asked.length > 0 ? asked : [line];
}
