#!/bin/sh
# tidy.sh FILE FLAG...: runs clang-tidy on one C, C++ or CUDA file, and prints only its findings.

file=$1
shift

# The path analysis takes minutes on what Criterion's assertions expand to.
case $file in */test_*.c) checks='-clang-analyzer-*' ;; *) checks='' ;; esac

# clang-tidy 14 cannot read CUDA 13's headers, so a CUDA file is read against cusim's.
case $file in
*.cu)
    set -- -x cuda --cuda-host-only -nocudainc -nocudalib -Wno-unknown-cuda-version -std=gnu++17 \
        -Xclang -fcuda-allow-variadic-functions -D__CUSIM__ -isystem common/cusim/include -include cuda_runtime.h "$@"
    ;;
*.c) set -- -std=c11 -D_GNU_SOURCE -Icommon/cusim/include "$@" ;;
*) set -- -std=gnu++17 -isystem common/cusim/include "$@" ;;
esac

# The analysis gives up on a function after so many steps. `make test-full` allows clang's own 225,000.
findings=$(clang-tidy --quiet --checks="$checks" "$file" -- -Wall -Wextra -fopenmp \
    -Xclang -analyzer-config -Xclang "max-nodes=${TIDY_STEPS:-10000}" "$@" 2>&1) && exit
echo "$findings" | sed '/^[0-9]* warnings* .*generated/d'
exit 1
