# shellcheck shell=bash
# Sourced by each part: it then works in a copy of the sources, and leaves build/ here alone.
set -euo pipefail
unset MAKEFLAGS MFLAGS MAKELEVEL
export EVERY_ANSWER=1 EVERY_CASE=1 # for the grader's suite, and the checker's

top=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work"
mkdir -p "$work/course/build"
sh common/make/sources.sh | tar --create --verbatim-files-from --files-from - | tar --extract --directory "$work/course"
[[ ! -d build/deps ]] || cp -a build/deps "$work/course/build"
cd "$work/course"

# need PROGRAM PACKAGES
need() {
    command -v "$1" >/dev/null || { echo "error: this part needs $1: $2" >&2 && exit 1; }
}

# conda_tools NAME PACKAGE...: installs from conda-forge under build/tools, once, and prints the folder.
conda_tools() {
    local folder=$top/build/tools/$1
    shift
    if [[ ! -d $folder/bin ]]; then
        need micromamba "see mamba.readthedocs.io"
        micromamba create --quiet --yes --prefix "$folder" --channel conda-forge "$@" >&2
    fi
    echo "$folder"
}
