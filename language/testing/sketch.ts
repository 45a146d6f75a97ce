import { expect } from "vitest";
import { parse, parseExpression } from "../index";

/** An expression with a bracket around each operation. */
export function sketch(node): string {
  const all = (nodes) => nodes.map(sketch).join(", ");
  switch (node.kind) {
    case "name":
      return node.name.text;
    case "number":
    case "bool":
      return String(node.value);
    case "binary":
      return `(${sketch(node.left)} ${node.operator} ${sketch(node.right)})`;
    case "unary":
      return `(${node.operator} ${sketch(node.operand)})`;
    case "brackets":
      return sketch(node.inner);
    case "member":
      return `${sketch(node.of)}${node.optional ? "?." : "."}${node.name.text}`;
    case "index":
      return `${sketch(node.of)}[${sketch(node.index)}]`;
    case "call":
      return `${sketch(node.callee)}(${all(node.arguments.map((each) => each.value))})`;
    case "list":
      return `[${all(node.items)}]`;
    case "if":
      return `if(${all([node.test, node.ifTrue, node.ifFalse])})`;
    case "text":
      return `<${node.parts.map((part) => (typeof part === "string" ? part : `«${sketch(part)}»`)).join("")}>`;
    default:
      return node.kind;
  }
}

export function value(text: string) {
  const { expression, diagnostics } = parseExpression(text, 0);
  expect(diagnostics).toEqual([]);
  return expression;
}

export function declarations(text: string) {
  const { tree, diagnostics } = parse(text, 0);
  expect(diagnostics).toEqual([]);
  return tree.declarations;
}

/** The kinds of the statements in a block. */
export function statements(body: string, heading = "flow"): string[] {
  return declarations(`${heading} {\n${body}\n}`)[0].body.statements.map((each) => each.kind);
}
