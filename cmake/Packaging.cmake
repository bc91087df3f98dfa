include(GNUInstallDirs)

install(TARGETS letterstrings)
install(FILES packaging/completion.bash
  DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" RENAME letterstrings)
# The checkout's layout is kept, so that the links between the pages hold.
install(FILES README.md CHANGELOG.md DESTINATION "${CMAKE_INSTALL_DOCDIR}" OPTIONAL)
install(DIRECTORY docs examples DESTINATION "${CMAKE_INSTALL_DOCDIR}" USE_SOURCE_PERMISSIONS OPTIONAL)
install(FILES packaging/copyright DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(FILES fonts/OFL.txt fonts/Apache-2.0.txt DESTINATION "${CMAKE_INSTALL_DOCDIR}/fonts")

# The program writes its own manual, so a cross-build, which cannot run it, has none.
if(NOT CMAKE_CROSSCOMPILING)
  set(manual "${PROJECT_BINARY_DIR}/letterstrings.1")
  add_custom_command(OUTPUT "${manual}.gz"
    COMMAND letterstrings --manual > "${manual}"
    COMMAND gzip -9nf "${manual}"
    DEPENDS letterstrings
    VERBATIM)
  add_custom_target(manual ALL DEPENDS "${manual}.gz")
  install(FILES "${manual}.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endif()

# scripts/bundle makes this the archive's bin/letterstrings.
add_executable(launcher EXCLUDE_FROM_ALL packaging/launcher.cpp)
target_link_options(launcher PRIVATE -static -Wl,--gc-sections)

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "Letterstrings maintainers <maintainers@users.noreply.letterstrings.example>")
set(CPACK_PACKAGE_DESCRIPTION
  "Fills a silhouette with letters, hangs threads of letters from it, drags them
with a scripted pointer, and writes MP4, GIF, WebM, MOV, Y4M or PNG.")
# Or the folders would take the builder's umask.
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION video)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS bash-completion)
include(CPack)
