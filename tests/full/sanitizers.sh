#!/bin/bash
# common/, the simulator's fast mode and the grader under AddressSanitizer and UBSan.
# shellcheck source=tests/full/copy.sh
. tests/full/copy.sh

flags="-fsanitize=address -fsanitize=undefined -fno-sanitize-recover=all -g"
# The grader frees little: its strings are needed until it exits.
ASAN_OPTIONS=detect_leaks=0 GRADE_PROGRAM=build/grader/grade-asan make -s BACKEND=sim build/grader/grade-asan test-grader

# The simulator has its own handler for faults, and its fibers' frames must stay on their stacks.
export ASAN_OPTIONS=handle_segv=0:detect_stack_use_after_return=0
make -s BACKEND=sim CUSIM_EXTRA_FLAGS="$flags -w" EXTRA_FLAGS="$flags" all labs build/sim/conformance
for program in step0[12] lab01-printf; do
    "./$program" 997 --save saved.npy | grep 'result = PASS'
done
for program in step0[3-8] lab03-divergence lab0[478]-*; do
    "./$program" 100003 --save saved.npy | grep 'result = PASS'
done
./lab03-image | grep 'result = PASS'
build/sim/conformance device copies host-memory symbols streams events blocks warps atomics >/dev/null
