#!/bin/sh
# Finds uv, or offers to fetch it, and hands over to launch.py. The Mac's launcher runs this too.
here=$(dirname "$0")
PATH="$PATH:$HOME/.local/bin"
# Trust what the system trusts, such as an antivirus that inspects https. Older uvs read the second.
export UV_SYSTEM_CERTS=1 UV_NATIVE_TLS=1
# Standard output is for the app alone, as it may be piped. This script speaks on standard error.
exec 3>&1 1>&2

OFFLINE="The first start needs the internet. Connect to it, and start again."
UNTRUSTED="Check this computer's date and time, or try on another network."

give_up() {
    printf '\n%s\nPress Enter to close this window. ' "$1"
    read -r _
    exit 1
}

install_uv() {
    version=$(sed -n 's/^uv==//p' "$here/tested-versions.txt")
    address="https://astral.sh/uv/$version/install.sh"
    if command -v curl >/dev/null; then
        installer=$(curl -LsSf "$address")
    elif command -v wget >/dev/null; then
        installer=$(wget -qO- "$address")
    else
        give_up "Fetching uv needs curl or wget. Install one of them, and start again."
    fi
    # For a certificate that they cannot trust, curl exits with 60 and wget with 5.
    case $? in
        0) ;;
        60 | 5) give_up "The download of uv could not be trusted. $UNTRUSTED" ;;
        *) give_up "uv could not be fetched. $OFFLINE" ;;
    esac
    printf '%s\n' "$installer" | UV_INSTALL_DIR="$HOME/.local/bin" UV_NO_MODIFY_PATH=1 sh
    command -v uv >/dev/null || give_up "uv could not be installed, for the reason above."
}

[ -f "$here/launch.py" ] || give_up "Unpack the whole ZIP, and open this file from inside that folder."
if ! command -v uv >/dev/null; then
    echo "Newmarket Companion needs uv, a free program from astral.sh that fetches Python."
    printf 'Install it for this user? Type y or n, then press Enter: '
    read -r answer
    case $answer in
        [Yy]*) install_uv ;;
        *) give_up "Nothing was installed, so the app cannot start." ;;
    esac
fi
uv run --no-project --python '>=3.11,<3.15' python -S "$here/launch.py" "$@" 1>&3
# The app gives its own advice and exits with 1. uv itself fails with 2.
case $? in
    0) ;;
    2) give_up "Python could not be fetched. $OFFLINE
If the lines above speak of a certificate: $UNTRUSTED" ;;
    *) give_up "Newmarket Companion stopped, for the reason above." ;;
esac
