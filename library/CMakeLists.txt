include(CMakePackageConfigHelpers)

# Shared, with the engine hidden inside, so that its users need no header but its own and OpenCV's.
add_library(goshawk_library SHARED image_tracker.cpp)
add_library(Goshawk::engine ALIAS goshawk_library)
set_target_properties(goshawk_library PROPERTIES
    EXPORT_NAME engine
    OUTPUT_NAME goshawk
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    VISIBILITY_INLINES_HIDDEN ON
)
target_include_directories(goshawk_library PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>
)
target_include_directories(goshawk_library SYSTEM PUBLIC $<BUILD_INTERFACE:${OpenCvHeaders}>)
target_compile_features(goshawk_library INTERFACE cxx_std_17)
target_link_libraries(goshawk_library PUBLIC $<BUILD_INTERFACE:${OpenCvCore}> PRIVATE goshawk_engine)
target_link_options(goshawk_library PRIVATE LINKER:--exclude-libs,ALL LINKER:--as-needed LINKER:--gc-sections)

write_basic_package_version_file(GoshawkConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS goshawk_library EXPORT GoshawkTargets DESTINATION lib)
install(DIRECTORY include/goshawk DESTINATION include)
install(EXPORT GoshawkTargets NAMESPACE Goshawk:: DESTINATION lib/cmake/Goshawk)
install(FILES GoshawkConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/GoshawkConfigVersion.cmake DESTINATION lib/cmake/Goshawk)
