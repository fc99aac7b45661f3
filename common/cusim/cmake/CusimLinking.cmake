# A program in C or C++ may call CUDA too, and only cusimcc knows how to link the simulator.

set(CUSIM_LINK "\"${CUSIM_ROOT}/bin/cusimcc\" <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")
if(CUSIM_FAST)
    string(APPEND CUSIM_LINK " --fast")
endif()
foreach(language C CXX CUDA)
    set(CMAKE_${language}_LINK_EXECUTABLE "${CUSIM_LINK}")
    set(CMAKE_${language}_CREATE_SHARED_MODULE "${CUSIM_LINK} -shared")
    set(CMAKE_${language}_CREATE_SHARED_LIBRARY "${CUSIM_LINK} -shared <SONAME_FLAG><TARGET_SONAME>")
endforeach()
