if(NOT CMAKE_CUDA_ARCHITECTURES)
    # Code for one architecture runs on later ones of the same major version, and the driver compiles the PTX for
    # any that this nvcc does not know.
    execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --list-gpu-arch OUTPUT_VARIABLE known COMMAND_ERROR_IS_FATAL ANY)
    foreach(architecture 75 80 90 100 120)
        if(known MATCHES "compute_${architecture}\n")
            list(APPEND chosen ${architecture}-real)
            set(newest ${architecture})
        endif()
    endforeach()
    set(CMAKE_CUDA_ARCHITECTURES ${chosen} ${newest}-virtual)
endif()
enable_language(CUDA)
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20) # CMake knows this from 3.25.2 on
set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
find_package(CUDAToolkit 12.0 REQUIRED)

add_library(goshawk-cuda MODULE cuda_backend.cu cuda_device.cu cuda_frames.cu program_graph.cu)
set_target_properties(goshawk-cuda PROPERTIES CUDA_STANDARD 20 CUDA_VISIBILITY_PRESET hidden)
# The exact division, sine and power are long routines, and the tests hold the quick ones to the same tolerances.
target_compile_options(goshawk-cuda PRIVATE --use_fast_math --expt-relaxed-constexpr --threads=2 -Xcompiler=-Wall,-Wextra)
target_link_libraries(goshawk-cuda PRIVATE goshawk_plan ${CMAKE_DL_LIBS})
add_dependencies(goshawk_engine goshawk-cuda)
install(TARGETS goshawk-cuda DESTINATION lib/goshawk)
