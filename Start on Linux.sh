#!/bin/sh
# Finds uv, or offers to fetch it, and hands over to launch.py. The Mac's launcher runs this too.
PATH="$PATH:$HOME/.local/bin"
give_up() { printf '\n%s\nPress Enter to close this window. ' "$1"; read -r _; exit 1; }

if ! command -v uv >/dev/null; then
    echo "Newmarket Companion needs uv, a free program from astral.sh that fetches Python."
    printf 'Install it for this user? Type y or n, then press Enter: '
    read -r answer
    case $answer in [Yy]*) ;; *) give_up "Nothing was installed, so the app cannot start." ;; esac
    from=https://astral.sh/uv/install.sh
    { curl -LsSf $from || wget -qO- $from; } | UV_INSTALL_DIR="$HOME/.local/bin" UV_NO_MODIFY_PATH=1 sh
    command -v uv >/dev/null || give_up "uv could not be fetched. Connect to the internet and try again."
fi
uv run --no-project --python '>=3.11' python -S "$(dirname "$0")/launch.py" "$@" ||
    give_up "Newmarket Companion stopped, for the reason above. If this is its first start, connect to the internet."
