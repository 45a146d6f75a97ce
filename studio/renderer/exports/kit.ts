import type { Kit } from "../../../compiler/index";

/** Loads the parts that go inside an export. `npm run build` makes these files before it builds the studio. */
export async function loadKit(): Promise<Kit> {
  const [runtime, types, page, icons] = await Promise.all([
    import("../../../dist/kit/runtime.js?raw"),
    import("../../../dist/kit/types.txt?raw"),
    import("../../../dist/kit/page.html?raw"),
    import("@iconify-json/game-icons/icons.json?raw"),
  ]);
  return { runtime: runtime.default, types: types.default, page: page.default, icons: icons.default };
}
