function(goshawk_bench name)
    add_executable(${name}_bench ${name}_bench.cpp)
    target_link_libraries(${name}_bench PRIVATE goshawk_engine ${ARGN})
endfunction()

goshawk_bench(step)
