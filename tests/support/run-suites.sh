#!/bin/sh
# run-suites.sh FILTER SUITE...
# Runs each built Criterion program, keeps going after a failure, and ends on one line of totals.
# FILTER is a Criterion pattern such as 'step03*/*', or empty for every test.

filter=$1
shift

# Criterion closes every possible descriptor before each test, and Docker allows a billion.
# shellcheck disable=SC3045  # dash, bash and busybox all have ulimit -n
ulimit -S -n 1024 2>/dev/null

# A test that runs make must not inherit this make's options.
unset MAKEFLAGS MFLAGS MAKELEVEL CHECK WERROR EX EXERCISES
# Tests run side by side, so idle OpenMP threads should sleep, not spin.
export OMP_WAIT_POLICY=passive
# The tests grade only their own files, so they can run on a machine that has no sandbox.
export GRADE_TRUST_ANSWERS=1

TEST_SCRATCH=$(mktemp -d) || exit
export TEST_SCRATCH
trap 'rm -rf "$TEST_SCRATCH"' EXIT
trap 'exit 130' INT TERM HUP

results=$TEST_SCRATCH/results.tap
: >"$results"

record_failure() {
    echo "not ok - $1" >>"$results"
}

run_suite() {
    report=$TEST_SCRATCH/$1.tap
    : >"$report"
    "build/tests/$1" --tap="$report" ${filter:+--filter "$filter"} </dev/null
    status=$?
    cat "$report" >>"$results"
    if [ "$status" != 0 ] && ! grep -q '^not ok' "$report"; then
        record_failure "tests/$1 ended with status $status"
    fi
}

for suite; do
    echo "== tests/$suite"
    started=$(date +%s)
    if [ -e "build/tests/$suite.ready" ]; then
        run_suite "$suite"
    else
        record_failure "tests/$suite did not build"
    fi
    echo "== tests/$suite took $(($(date +%s) - started)) s"
done

# Criterion reports a test that the filter left out as skipped, with no reason of its own.
awk -v filter="$filter" '
    filter && /^ok .*# SKIP (test|suite) was skipped/ { next }
    /^ok .*# SKIP/ { skipped++; sub(/^ok - /, ""); sub(/ *# SKIP */, ": "); print "skipped: " $0; next }
    /^ok /         { passed++ }
    /^not ok /     { failed++; sub(/^not ok - /, ""); print "FAILED: " $0 }
    END {
        if (passed + failed + skipped == 0) { print "FAILED: no test was run"; failed = 1 }
        printf "%d passed, %d failed%s\n", passed, failed, skipped ? ", " skipped " skipped" : ""
        exit failed > 0
    }' "$results"
