#!/bin/sh
# sanitize.sh PROGRAM...: runs each at a small size, and fails unless its errors are the expected ones.
# A program in a folder called gpu runs under compute-sanitizer; any other has cusim's checks in it.
set -u

here=$(dirname "$0")
limit_seconds=300
log=$(mktemp) || exit
trap 'rm -f "$log"' EXIT

# expected PROGRAM TOOL: the errors that a program provokes on purpose, in alphabetical order.
expected() {
    case $1/$2 in
    step02/memcheck) echo "cudaErrorInvalidValue cudaErrorMemoryAllocation" ;;
    lab02-sticky/memcheck) echo "invalid-access" ;;
    lab02-sticky/cusim) echo "host-pointer-on-device" ;;
    esac
}

# check PROGRAM TOOL COMMAND...: runs the command, and prints the verdict.
check() {
    name=${1##*/} tool=$2
    shift 2
    timeout "$limit_seconds" "$@" >"$log" 2>&1
    status=$?
    wanted=$(expected "$name" "$tool")
    found=$(awk -f "$here/errors.awk" "$log" | LC_ALL=C sort -u | paste -s -d ' ' -)
    # Only the lab that makes a kernel fault may be stopped before its end.
    if [ "$found" = "$wanted" ] && { [ "$status" = 0 ] || [ "$name" = lab02-sticky ]; }; then
        printf '%-18s %-10s ok%s\n' "$name" "$tool" "${wanted:+, provokes $wanted}"
        return
    fi
    printf '%-18s %-10s FAILED with status %s: expected %s, found %s\n' \
        "$name" "$tool" "$status" "${wanted:-no error}" "${found:-none}"
    echo "    $*"
    sed 's/^/    /; 60q' "$log"
    failures=$((failures + 1))
}

check_on_gpu() {
    sanitizer=$(sh "$here/find-sanitizer.sh") || exit
    # After its sticky error that lab can free nothing, and has nothing to show the other tools.
    if [ "${1##*/}" = lab02-sticky ]; then
        check "$1" memcheck "$sanitizer" "$@"
        return
    fi
    check "$1" memcheck "$sanitizer" --leak-check full "$@"
    for other in initcheck racecheck synccheck; do
        check "$1" "$other" "$sanitizer" --tool "$other" --report-api-errors no "$@"
    done
}

failures=0
for program; do
    # shellcheck disable=SC2046 # the arguments are separate words
    case $program in
    */gpu/*) check_on_gpu "$program" $(sh "$here/../../common/make/small_size.sh" "$program") ;;
    *) check "$program" cusim "$program" $(sh "$here/../../common/make/small_size.sh" "$program") ;;
    esac
done
echo "$# programs, $failures failed checks"
[ "$failures" = 0 ]
