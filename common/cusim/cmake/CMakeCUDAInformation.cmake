# CMake's rules for nvcc, but without response files, and with cusimcc as the linker.

include("${CMAKE_ROOT}/Modules/CMakeCUDAInformation.cmake")
foreach(kind INCLUDES LIBRARIES OBJECTS)
    set(CMAKE_CUDA_USE_RESPONSE_FILE_FOR_${kind} 0)
endforeach()
if(CUSIM_FAST)
    string(REPLACE "<FLAGS>" "--fast <FLAGS>" CMAKE_CUDA_COMPILE_OBJECT "${CMAKE_CUDA_COMPILE_OBJECT}")
endif()
include(CusimLinking)
