/** The compiler's public face. */
export { type Diagnostic, locate, renderDiagnostic, type Span } from "../language/index";
export { check } from "./check";
export { type Compilation, type CompileOptions, compile, compileDice } from "./compile";
export type { ReadSource } from "./files/load";
