import { join } from "node:path";

/** This source and the built programs both stand two folders below the package's root. */
export const PACKAGE = join(import.meta.dirname, "..", "..");
