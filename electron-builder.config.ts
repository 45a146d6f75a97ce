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
  // A deb must have a home page. The project has no address, so it is the README that the deb installs.
  extraMetadata: { homepage: "file:///opt/Rulewright/README.md" },
  // The app can't be run as a plain Node or opened to its debugger, and loads only its archive. On macOS and Windows it
  // also refuses an archive that has been changed; Electron can't check that on Linux.
  electronFuses: {
    runAsNode: false,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    onlyLoadAppFromAsar: true,
    enableEmbeddedAsarIntegrityValidation: true,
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
      { from: "README.md", to: "README.md" },
    ],
  },
  mac: { target: "dmg", category: "public.app-category.developer-tools" },
  win: { target: "nsis" },
} satisfies Configuration;
