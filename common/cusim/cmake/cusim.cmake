# A toolchain file that builds an ordinary CUDA project for the simulator:
#     cmake -B build --toolchain PREFIX/share/cusim/cusim.cmake [-DCUSIM_FAST=ON]

option(CUSIM_FAST "Build without the simulator's checks" OFF)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CUSIM_FAST)
get_filename_component(CUSIM_ROOT "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)

# CMake's own modules look for NVIDIA's toolkit. Those of the same names beside this file replace them.
list(INSERT CMAKE_MODULE_PATH 0 "${CMAKE_CURRENT_LIST_DIR}")
