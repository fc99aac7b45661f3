#!/bin/bash
# The simulator, the steps and the grader with an older gcc, with clang, and with a recent gcc.
# COMPILERS="g++-13 clang++-17" chooses others.
# shellcheck source=tests/full/copy.sh
. tests/full/copy.sh

if [[ -z ${COMPILERS:-} ]]; then
    recent=$(conda_tools gcc 'gxx=15')
    ln -s "$recent" ../gcc # the grader's sandbox must find a compiler behind a link
    COMPILERS="g++-11 clang++ $work/gcc/bin/g++"
fi

# conda-forge's compilers have a system root of their own, which lacks our libraries.
mkdir ../lib
for name in stb jansson pcre2-8; do ln -s "$(cc -print-file-name="lib$name.so")" ../lib; done
export EXTRA_FLAGS="-L$work/lib -Xlinker --allow-shlib-undefined"

for compiler in $COMPILERS; do
    need "$compiler" "apt install g++-11 clang libomp-dev"
    "$compiler" --version | sed -n 1p
    for suite in cusim conformance checker common steps sanitize model integration grader; do
        make -s BACKEND=sim WERROR=1 CXX="$compiler" "test-$suite"
    done
done
