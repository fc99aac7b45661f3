#!/bin/sh
# shellcheck disable=SC2086  # CXX may be several words, as in "ccache g++"
# Prints the choice of back end as make assignments, each ended by a bar. backend.mk reads them.

. common/make/choose.sh

assign() {
    printf '%s := %s|' "$1" "$(printf '%s' "$2" | tr '|\n' '  ' | sed 's/\$/$$/g; s/#/\\#/g')"
}

# A path as one shell word, without quotes where it needs none.
shell_word() {
    case $1 in
    *[!A-Za-z0-9_./+-]*) printf "'%s'" "$(printf '%s' "$1" | sed "s/'/'\\\\''/g")" ;;
    *) printf '%s' "$1" ;;
    esac
}

# openmp_flags COMPILER ARGUMENT...
openmp_flags() {
    if probe "$@" -fopenmp; then echo "-Xcompiler -fopenmp"; else echo "-Xcompiler -Wno-unknown-pragmas"; fi
}

if ! choose_backend; then
    assign FOUND_ERROR "$usage_error"
    exit
fi

if [ "$backend" = sim ] && ! probe $CXX -x c++; then
    assign FOUND_ERROR "the simulator needs a C++ compiler, and $CXX cannot build an empty program. Run: sudo apt install g++"
    exit
fi

# Said on every run, even when there is nothing to build: nobody should take the simulator for their GPU.
if [ -n "$gpu_problem" ] && [ "${MAKELEVEL:-0}" = 0 ]; then
    cat >&2 <<MESSAGE
warning: $gpu_problem.
  To fix it: $gpu_remedy
  Until then, programs run on the CPU simulator. BACKEND=sim hides this warning.
MESSAGE
fi

assign FOUND_BACKEND "$backend"
assign BACKEND_REASON "backend = $backend ($reason)"
assign SIM_OPENMP "$(openmp_flags $CXX -x c++)"
if [ -n "$nvcc_problem" ]; then
    assign NVCC_PROBLEM "$nvcc_problem. To fix it: $nvcc_remedy"
    exit
fi
assign FOUND_NVCC "$(shell_word "$nvcc")"
assign NVCC_VERSION "$nvcc_version"
assign NVCC_ARCH "$nvcc_arch"
assign NVCC_HOST "${nvcc_ccbin:+-ccbin $(shell_word "$nvcc_ccbin")}"
assign GPU_OPENMP "$(openmp_flags "$nvcc" ${nvcc_ccbin:+-ccbin "$nvcc_ccbin"} -Xcompiler)"
