#!/bin/sh
# The `tare` of the packaged app on Linux. Chromium looks for a display and starts its sandbox before any of Tare runs.
folder=$(dirname "$(readlink -f "$0")")
[ -x "$folder/tare-app" ] || folder=/opt/Tare

# A command opens no page, so there is nothing to put in a sandbox.
headless() {
  exec "$folder/tare-app" --no-sandbox --no-zygote --disable-gpu --ozone-platform=headless --log-level=3 -- "$@"
}
case $1 in
  diff | upgrades | outdated | log | source | mcp | -h | --help | -V | --version) headless "$@" ;;
  '' | -* | *[!a-zA-Z-]*) ;;
  # A plain word that is no file is a mistyped command.
  *) [ -e "$1" ] || headless "$@" ;;
esac

[ "$(id -u)" != 0 ] || exec "$folder/tare-app" --no-sandbox "$@"
helper=$folder/chrome-sandbox
if [ -u "$helper" ] || unshare --user --map-root-user true 2>/dev/null; then exec "$folder/tare-app" "$@"; fi

# An AppArmor profile, such as the deb's, may still let the sandbox start. If not, Chromium ends by a trap or an abort.
"$folder/tare-app" "$@"
status=$?
case $status in
  133 | 134)
    echo "tare: this system keeps Chromium's sandbox from starting. Mend that once with:" \
      "sudo chown root:root '$helper' && sudo chmod 4755 '$helper'" >&2
    ;;
esac
exit $status
