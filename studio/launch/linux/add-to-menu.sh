#!/bin/sh
# Puts this folder's Rulewright in your menu of applications, and lets it open .rules files. Run it again if you move the folder.
set -eu
here="$(cd "$(dirname "$0")" && pwd)"
data="${XDG_DATA_HOME:-$HOME/.local/share}"
mkdir -p "$data/applications" "$data/mime/packages"
program="$(printf '%s' "$here/rulewright" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')"

cat >"$data/applications/rulewright.desktop" <<END
[Desktop Entry]
Type=Application
Name=Rulewright
Comment=Design tabletop rules
Exec="$program" %f
Icon=$here/icon.png
Categories=Development;
MimeType=text/x-rulewright;
StartupWMClass=Rulewright
END

# The weight is low, because udev and others end their files in .rules too.
cat >"$data/mime/packages/rulewright.xml" <<END
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-rulewright">
    <comment>Rulewright rules</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.rules" weight="40"/>
  </mime-type>
</mime-info>
END

if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
if [ "$(cat /proc/sys/kernel/apparmor_restrict_unprivileged_userns 2>/dev/null)" = 1 ] && [ ! -u "$here/chrome-sandbox" ]; then
  echo "This system doesn't let Rulewright make its sandbox. To allow that, run this once in $here:"
  echo "  sudo chown root chrome-sandbox && sudo chmod 4755 chrome-sandbox"
fi
echo "Rulewright is in your menu. To take it out, delete $data/applications/rulewright.desktop and $data/mime/packages/rulewright.xml."
