#!/bin/sh
# Usage: reader.sh LINE...
# Runs a block's lines in one shell, as a reader would. Stops at the first that fails.

BUILD_FAILED=90

# What make says while it builds a program is not that program's output.
# Installing, and the tests that we are a part of, get a dry run.
# shellcheck disable=SC2317 # called by the pages' commands
make() {
    case " $* " in
    *" deps "* | *" test "* | *" test-"*) command make -n "$@" >/dev/null ;;
    *" step0"* | *" project"* | *" lab"* | *" example"* | *" cusimcc "* | *" lib"* | *" grade "* | "  ")
        if ! build_log=$(command make "$@" 2>&1); then
            printf '%s\n' "$build_log"
            return $BUILD_FAILED
        fi
        ;;
    *) command make -s "$@" ;;
    esac
}

for command_line; do
    eval "$command_line" 2>&1 || exit
done
