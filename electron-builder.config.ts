import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Configuration } from "electron-builder";

const ICON = "studio/renderer/public/icon.png";

/** An Electron that is already on this machine, in place of a download. */
const local = process.env.ELECTRON_OVERRIDE_DIST_PATH;

export default {
  appId: "app.rulewright.studio",
  icon: ICON,
  directories: { output: "dist/desktop" },
  files: ["dist/main/**", "dist/preload/**", "dist/renderer/**"],
  // Every library is inside the built files, so no node_modules go in.
  beforeBuild: async () => false,
  publish: null,
  // The app can't be made to run other code than its own, as a plain Node or through a debugger.
  electronFuses: {
    runAsNode: false,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    onlyLoadAppFromAsar: true,
    grantFileProtocolExtraPrivileges: false,
    resetAdHocDarwinSignature: true,
  },
  ...(local && { electronDist: local, electronVersion: readFileSync(join(local, "version"), "utf8").trim() }),
  fileAssociations: [
    {
      ext: "rules",
      name: "Rulewright rules",
      description: "Rulewright rules",
      mimeType: "text/x-rulewright",
      role: "Editor",
    },
  ],
  linux: {
    // The tools for an AppImage or a deb are downloads of their own: `npm run package -- --linux AppImage deb`.
    target: "dir",
    category: "Development",
    maintainer: "Rulewright",
    extraFiles: [
      { from: "studio/launch/linux/add-to-menu.sh", to: "add-to-menu.sh" },
      { from: ICON, to: "icon.png" },
    ],
  },
  mac: { target: "dmg", category: "public.app-category.developer-tools" },
  win: { target: "nsis" },
} satisfies Configuration;
