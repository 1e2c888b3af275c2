#!/bin/sh
# A Mac's own python3 is a stub that offers to install developer tools, so uv must not try it.
export UV_PYTHON_PREFERENCE="${UV_PYTHON_PREFERENCE:-only-managed}"
exec sh "$(dirname "$0")/Start on Linux.sh" "$@"
