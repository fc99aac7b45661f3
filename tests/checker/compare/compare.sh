#!/bin/sh
# make compare: runs every case on cusim and on the GPU, and prints a table of who saw what.
# Without a GPU, that half comes from gpu.csv beside this script, which a GPU recorded.
set -eu

here=tests/checker/compare
results=build/compare
jobs=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

# Prints the CSV row that script $1 gives for each case, in the order of their names.
for_every_case() {
    for source in tests/checker/cases/*/*.cu; do
        basename "$source" .cu
    done | grep -v '^refused-' | xargs -n 1 -P "$jobs" sh "$here/$1" "$PWD/$results/work" >"$results/rows"
    LC_ALL=C sort "$results/rows"
}

record_gpu() {
    SANITIZER=$(sh tests/sanitize/find-sanitizer.sh)
    export SANITIZER
    # Where compute-sanitizer cannot attach, it reports an error for every program.
    trial=$(sh "$here/on-gpu.sh" "$PWD/$results/work" clean-event-chain)
    if [ "$trial" != "clean-event-chain,right,none" ]; then
        echo "compare: a correct program does not pass here ($trial); see $results/work" >&2
        exit 1
    fi
    card=$(nvidia-smi --query-gpu=name --format=csv,noheader | head -n 1)
    echo "# $card, compute-sanitizer $("$SANITIZER" --version | awk '/^Version/ { print $2 }')"
    echo "case,plain run,compute-sanitizer"
    for_every_case on-gpu.sh
}

rm -rf "$results"
mkdir -p "$results/work"
if [ "$BACKEND" = gpu ]; then
    record_gpu >"$results/gpu.csv"
    echo "To keep this GPU's answers: cp $results/gpu.csv $here/"
else
    cp "$here/gpu.csv" "$results/"
    echo "No GPU is in use, so its columns are the recorded ones."
fi
for_every_case on-cusim.sh >"$results/cusim.csv"
awk -F, -v joined="$results/compare.csv" -f "$here/summary.awk" "$results/gpu.csv" "$results/cusim.csv"
echo "Each case is in $results/compare.csv, and what it printed in $results/work."
