/** The compiler's public face. */
export { type Diagnostic, locate, renderDiagnostic, type Span } from "../language/index";
export { type Compilation, type CompileOptions, compile, compile as check, compileDice } from "./compile";
export type { ReadSource } from "./files/load";
