# shellcheck shell=sh
# Runs the commands that the pages show, always in a copy of the checkout, so that neither a broken
# step nor `make homework` touches the user's files. Sourced in place of pages.sh.

# shellcheck source=docs/tools/pages.sh
. "$(dirname "$0")/pages.sh"

BUILD_FAILED=90

# The commands see what a reader's shell would, and nothing of the make that started us.
unset MAKEFLAGS MAKELEVEL MFLAGS CHECK EX

scratch=$(mktemp -d "${TMPDIR:-/tmp}/book.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM
plan=$scratch/plan

# Fills $plan; runs.awk says with what.
make_plan() {
    mkdir "$plan"
    walk_all_pages runs.awk plan="$plan"
}

# What is in build/ comes along, to save compiling. ./step04 does not: a page must say to make it.
copy_checkout() {
    mkdir -p "$1/build"
    cp -Rp Makefile step0*-* common tests docs "$1"
    for built in README.md build/probes build/cusim build/grader build/*/command build/*/step0* \
        build/*/lab0* build/*/example-*; do
        if [ ! -e "$built" ]; then continue; fi
        mkdir -p "$1/$(dirname "$built")"
        cp -Rp "$built" "$1/$built"
    done
    if [ -d build/deps ]; then ln -s "$PWD/build/deps" "$1/build/deps"; fi
}

# prepare_copy FOLDER BREAK PLACE, where BREAK may be "-"
prepare_copy() {
    if [ -d "$1" ]; then return; fi
    copy_checkout "$1"
    if [ "$2" = - ]; then return; fi
    awk -f "$tools/text.awk" -f "$tools/break.awk" copy="$1" place="$3" "$plan/$2.break"
    # A broken program may draw warnings, which must not stop it under WERROR=1.
    echo 'EXTRA_FLAGS += -w' >>"$1/Makefile"
}

# Stands in for make. What it says while it builds a program is not that program's output.
# Installing, and the tests that we are a part of, get a dry run.
# shellcheck disable=SC2317 # called by the pages' commands
make() {
    case " $* " in
    *" deps "* | *" test "* | *" test-"*) command make -n "$@" >/dev/null ;;
    *" step0"* | *" lab"* | *" example"* | *" cusimcc "* | *" grade "* | "  ")
        if ! build_log=$(command make "$@" 2>&1); then
            printf '%s\n' "$build_log"
            return $BUILD_FAILED
        fi
        ;;
    *) command make -s "$@" ;;
    esac
}

# run_commands COPY BACK_END FILE. Stops at the first line that fails, with that line's status.
run_commands() (
    set +eu
    cd "$1" || exit
    export BACKEND="$2" LC_ALL=C.UTF-8
    while IFS= read -r command_line <&3; do
        eval "$command_line" </dev/null 2>&1 || exit
    done 3<"$3"
)

# Prints only the parts of a block that build a program.
build_commands() {
    tr ';&|#' '[\n*]' <"$1" | grep -E '^ *make +(step0|lab|example|cusimcc|grade)' || true
}

recording_of() {
    echo "docs/recorded/$1.$2.txt"
}

# recording_inputs ID BREAK: what a recording depends on, as it stands in the recording's header.
recording_inputs() {
    sed 's/^/$ /' "$plan/$1.shown.sh"
    if [ "$2" != - ]; then sed 's/^/changed: /' "$plan/$2.break"; fi
}

# is_recorded FILE ID BREAK: was it made from the commands that the page shows now?
is_recorded() {
    [ -f "$1" ] && [ "$(sed -e 1d -e '/^$/,$d' "$1")" = "$(recording_inputs "$2" "$3")" ]
}

# Prints the line of $plan/runs for the block with this name.
run_named() {
    awk -v name="$1" '$3 == name' "$plan/runs"
}
