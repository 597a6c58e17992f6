#!/bin/sh
# Finds the system packages that a job lacks. Installs them where it has the right, and otherwise names them.
#
#   system-packages.sh python [PYTHON]    what making .venv needs
#   system-packages.sh demo|test|bench    what that target needs, once .venv is made
set -eu

job=${1:-}
python=${2:-.venv/bin/python}
VULKAN="libvulkan1 mesa-vulkan-drivers"

runs() { "$python" -c "$1" >/dev/null 2>&1; }
has() { command -v "$1" >/dev/null 2>&1; }

# Opening a device is the only sure check: a driver can be installed and still have nothing to drive.
draws() { runs "from emberwire.client.render import open_device; open_device()"; }
draws_with() { (export WGPU_BACKEND_TYPE="$1" && draws); }

missing_for_windows() {
    for pair in libX11.so.6:libx11-6 libXcursor.so.1:libxcursor1 libXi.so.6:libxi6 libXrandr.so.2:libxrandr2; do
        runs "import ctypes; ctypes.CDLL('${pair%:*}')" || echo "${pair#*:}"
    done
}

missing() {
    case $job in
    python)
        if ! has "$python"; then
            echo python3 python3-venv
        elif ! runs "import ensurepip, venv"; then
            "$python" -c "import sys; print('python%d.%d-venv' % sys.version_info[:2])"
        fi
        ;;
    bench)
        draws || echo "$VULKAN"
        ;;
    demo)
        draws || echo "$VULKAN"
        [ -z "${DISPLAY:-}" ] || missing_for_windows
        ;;
    test)
        draws_with Vulkan || echo "$VULKAN"
        draws_with OpenGL || echo libegl1 libgl1-mesa-dri
        missing_for_windows
        runs "from emberwire.server.typesetting import typeset; typeset('\u706b')" || echo fonts-droid-fallback
        for pair in Xvfb:xvfb xdotool:xdotool chromium:chromium git:git; do
            has "${pair%:*}" || echo "${pair#*:}"
        done
        ;;
    esac
}

install() {
    has apt-get || return 1
    if [ "$(id -u)" = 0 ]; then
        as_root=
    elif has sudo && sudo -n true 2>/dev/null; then
        as_root="sudo -n"
    else
        return 1
    fi
    echo "Installing $*"
    $as_root apt-get update -qq || true # One broken source need not stop the rest.
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@" >/dev/null
}

check_python_version() {
    if has "$python" && ! runs "import sys; sys.exit(sys.version_info < (3, 11))"; then
        echo "Emberwire needs Python 3.11 or newer, and $python is $("$python" --version 2>&1)." >&2
        echo "Install one (such as the packages python3.11 and python3.11-venv), or run: make PYTHON=/path/to/it" >&2
        exit 1
    fi
}

case $job in
python | demo | test | bench) ;;
*) echo "usage: $0 python|demo|test|bench [PYTHON]" >&2 && exit 2 ;;
esac

check_python_version
[ "$(uname -s)" = Linux ] || exit 0 # Other systems come with a driver and a window system.

# shellcheck disable=SC2046 # One word for each package.
set -- $(missing)
[ $# -gt 0 ] || exit 0
if install "$@"; then
    check_python_version
    exit 0
fi

echo "These packages are missing. On Debian or Ubuntu, run:" >&2
echo "    sudo apt-get install $*" >&2
# Most tests need only some adapter, and the others say what they lack.
[ "$job" = test ] && draws
