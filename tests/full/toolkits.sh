#!/bin/bash
# Every CUDA file compiles in full with nvcc 12.9, and with the nvcc that is installed, which also builds
# each step with no other flag than -Icommon.
# shellcheck source=tests/full/copy.sh
. tests/full/copy.sh

need nvcc "the CUDA Toolkit"
for step in step*/main.cu; do
    nvcc -Icommon "$step"
done
make -s nvcc-all NVCC_STAGE=-c
older=$(conda_tools cuda-12.9 cuda-nvcc cuda-cccl cuda-cudart-dev libcublas-dev cuda-version=12.9)
# These tests call graph functions that gained an argument in CUDA 13.
export NVCC_EXCLUDE="%/clean-graphs-and-pools.cu %/program/capture.cu %/program/graphs.cu"
make -s nvcc-all NVCC_STAGE=-c NVCC="$older/bin/nvcc"
