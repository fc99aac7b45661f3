#!/bin/sh
# on-gpu.sh FOLDER CASE: builds the case in FOLDER, and prints "case,plain run,compute-sanitizer".
# The last column is the first of compute-sanitizer's four tools that reports anything.
set -eu

program=$1/$2
name=$2
limit_seconds=60
cd "$(dirname tests/checker/cases/*/"$name.cu")"

plain_run() {
    status=0
    timeout "$limit_seconds" "$program" >"$program.plain.log" 2>&1 || status=$?
    if grep -q '^cudaError' "$program.plain.log"; then status=refused; fi
    case $status in
    0) echo right ;;
    1) echo wrong ;;
    refused) echo "CUDA error" ;;
    124) echo "timed out" ;;
    *) echo crashed ;;
    esac
}

sanitized_runs() {
    for tool in memcheck initcheck racecheck synccheck; do
        set -- --tool "$tool"
        # Nearly every case leaks, so a leak counts only where it is the bug.
        if [ "$tool" = memcheck ] && grep -q '// WARN leak' "$name.cu"; then set -- "$@" --leak-check full; fi
        status=0
        timeout "$limit_seconds" "$SANITIZER" "$@" "$program" >"$program.$tool.log" 2>&1 || status=$?
        if grep -q '^=* [A-Z]* SUMMARY: [1-9]' "$program.$tool.log"; then echo "$tool" && return; fi
        if [ "$status" = 124 ]; then echo "timed out" && return; fi
    done
    echo none
}

# With -arch=sm_90a nvcc also builds for plain sm_90, which lacks wgmma.
own_flags=$(sed -n 's|-arch=sm_90a|-arch=compute_90a -code=sm_90a|; s|^// FLAGS ||p' "$name.cu")

# A case that does not build is left out too, so that the others' results are not lost.
# shellcheck disable=SC2086 # the flags are separate words
if grep -q '^// SIMULATOR ONLY' "$name.cu" ||
    ! "$NVCC" $NVCC_FLAGS -w -lineinfo "$name.cu" $own_flags -o "$program" >&2; then
    echo "$name,not run,not run"
    exit
fi
echo "$name,$(plain_run),$(sanitized_runs)"
rm -f "$program"
