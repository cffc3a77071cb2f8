# Debian wants a changelog in its own form; this one points to the real one.
set(file ${CPACK_TEMPORARY_DIRECTORY}/usr/share/doc/goshawk/changelog)
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${file} "goshawk (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * CHANGELOG.md, in this folder, lists the changes.

 -- ${CPACK_PACKAGE_CONTACT}  ${date}
")
execute_process(COMMAND gzip -9n ${file} COMMAND_ERROR_IS_FATAL ANY)
