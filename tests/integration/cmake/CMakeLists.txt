# A project as people write them, which knows nothing of the simulator.
cmake_minimum_required(VERSION 3.18)
project(ordinary LANGUAGES CXX CUDA)
find_package(CUDAToolkit REQUIRED)
set(CMAKE_CUDA_STANDARD 17)

add_library(kernels ${KIND} kernels.cu)
set_target_properties(kernels PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_ARCHITECTURES "75;86")
target_compile_options(kernels PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-lineinfo --use_fast_math>)
target_include_directories(kernels PUBLIC .)

add_executable(program main.cpp)
target_link_libraries(program PRIVATE kernels CUDA::cudart)
