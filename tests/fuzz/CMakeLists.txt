# The modules themselves are instrumented in the top-level file.
file(GLOB sources CONFIGURE_DEPENDS "*_fuzzer.cpp")
foreach(source IN LISTS sources)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE ls_batch)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()
