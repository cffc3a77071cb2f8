add_custom_command(OUTPUT goshawk.1.gz DEPENDS goshawk COMMAND goshawk --man > goshawk.1 COMMAND gzip -9nf goshawk.1)
add_custom_target(installed_files ALL DEPENDS goshawk.1.gz goshawk_library)

install(FILES ${CMAKE_CURRENT_BINARY_DIR}/goshawk.1.gz DESTINATION share/man/man1)
install(FILES desktop/goshawk.desktop DESTINATION share/applications)
install(FILES desktop/goshawk.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES desktop/goshawk.mime.xml DESTINATION share/mime/packages RENAME goshawk.xml)
install(FILES desktop/app.goshawk.Goshawk.metainfo.xml DESTINATION share/metainfo)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME goshawk)
install(FILES ../README.md ../CHANGELOG.md copyright DESTINATION share/doc/goshawk)
install(DIRECTORY ../docs DESTINATION share/doc/goshawk)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME goshawk)
execute_process(COMMAND git log -1 "--format=%an <%ae>" OUTPUT_VARIABLE author
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET
)
set(CPACK_PACKAGE_CONTACT "${author}" CACHE STRING "Who answers for the package, as NAME <ADDRESS>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "workbench for tracking objects in recorded video")
set(CPACK_PACKAGE_DESCRIPTION "Goshawk follows boxes through video with correlation filters, on an NVIDIA GPU
or on the CPU. It annotates ground truth, measures motion, and exports
trajectories and datasets. It needs no NVIDIA software, and uses the GPU when
a driver is installed.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE
)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/debian_changelog.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION video)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Qt loads its platforms at run time, so the binaries do not name them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libqt6svg6)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libopencv-core-dev, qt6-wayland")
file(CONFIGURE OUTPUT shlibs CONTENT "libgoshawk ${PROJECT_VERSION_MAJOR} goshawk (>= ${PROJECT_VERSION})\n")
file(CONFIGURE OUTPUT triggers CONTENT "activate-noawait ldconfig\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_BINARY_DIR}/shlibs ${CMAKE_CURRENT_BINARY_DIR}/triggers)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
