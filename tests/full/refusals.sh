#!/bin/bash
# nvcc refuses each line that the checker's cases mark as refused, and nothing else in those files.
# shellcheck source=tests/full/copy.sh
. tests/full/copy.sh

need nvcc "the CUDA Toolkit"

# Builds a case with only the marked line $2 left in; 0 leaves none.
builds() {
    awk -v kept="$2" '{ print /\/\/ REFUSED/ && NR != kept ? "" : $0 }' "$1" >one-line.cu
    nvcc -std=c++17 -arch=sm_80 -Itests/checker/cases/refused -c one-line.cu >nvcc.txt 2>&1
}

status=0
for case in tests/checker/cases/refused/*.cu; do
    if ! builds "$case" 0; then
        echo "$case: nvcc refuses a line that is not marked:"
        cat nvcc.txt
        status=1
    fi
    while read -r line; do
        if builds "$case" "$line"; then
            echo "$case:$line: nvcc accepts this line"
            status=1
        fi
    done < <(awk '/\/\/ REFUSED/ { print NR }' "$case")
done
exit "$status"
