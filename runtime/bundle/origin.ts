import type { Bundle } from "./bundle";

/** The bundles that came from a file. Their shape has been checked, but not their types, as the compiler's have. */
export const READ_FROM_FILES: WeakSet<Bundle> = new WeakSet();
