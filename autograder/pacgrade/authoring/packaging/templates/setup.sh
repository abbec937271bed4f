#!/bin/sh
# Makes a small environment beside the system's Python, which Gradescope's harness needs untouched.
set -eu
source=$(cd "$(dirname "$0")" && pwd)
prefix=${PACGRADE_PREFIX:-/opt/pacgrade}

if command -v python3 >/dev/null && ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))'; then
  echo "This autograder needs Python 3.10 or later, and this image has $(python3 -V 2>&1)." >&2
  echo "Under Configure Autograder, choose the base image Ubuntu 22.04, or a later one." >&2
  exit 1
fi
if ! python3 -c 'import ctypes, ensurepip; ctypes.CDLL("libseccomp.so.2")' 2>/dev/null; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
    python3 python3-venv libseccomp2
fi
python3 -m venv "$prefix"
"$prefix/bin/python" -m pip install --no-cache-dir -r "$source/requirements.txt"
"$prefix/bin/python" -m compileall -q "$source/<< bundle >>"

# An image that cannot give the reference full marks must not be built.
PACGRADE_PYTHON="$prefix/bin/python" sh "$source/run_autograder" --self-test
