if(GOSHAWK_FUZZ)
    add_executable(readers_fuzz readers_fuzz.cpp)
    target_link_options(readers_fuzz PRIVATE -fsanitize=fuzzer)
else()
    add_library(readers_fuzz OBJECT readers_fuzz.cpp) # so that it keeps compiling
endif()
target_link_libraries(readers_fuzz PRIVATE goshawk_engine)
