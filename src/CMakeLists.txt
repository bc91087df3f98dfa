# One library for each folder. USES lists the modules that it may include, which
# scripts/check-layers enforces; WITH lists the outside libraries, which stay out of its headers.
function(add_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;WITH")
  file(GLOB sources CONFIGURE_DEPENDS "${name}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  list(TRANSFORM arg_USES PREPEND ls_)
  add_library(ls_${name} STATIC ${sources})
  target_include_directories(ls_${name} PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
  target_link_libraries(ls_${name} PUBLIC ${arg_USES} fmt::fmt Threads::Threads PRIVATE ${arg_WITH})
endfunction()

add_module(base WITH PkgConfig::clipper)
add_module(io USES base WITH PkgConfig::icu ${CSV_LIBRARY})
add_module(spec USES base)
add_module(physics USES base spec WITH PkgConfig::highway)
add_module(text USES base WITH PkgConfig::fontconfig PkgConfig::freetype PkgConfig::harfbuzz PkgConfig::icu
  PkgConfig::png)
add_module(content USES base io spec text WITH PkgConfig::cmark nlohmann_json::nlohmann_json)
add_module(settings USES base spec text WITH PkgConfig::toml)
add_module(raster USES base WITH stb PkgConfig::highway)
add_module(shape USES base spec raster)
add_module(scene USES base spec physics text)
add_module(script USES base io spec settings text physics scene)
add_module(layout USES base spec physics text shape scene)
add_module(motion USES base physics scene)
add_module(direct USES base spec settings text scene script motion)
add_module(sound USES base scene)
add_module(page USES base spec text scene)
add_module(cards USES base spec text physics scene page)
add_module(picture USES base spec text raster scene page cards)
add_module(svg USES base WITH PkgConfig::svg)
add_module(codec USES base WITH stb PkgConfig::libav PkgConfig::deflate)
add_module(decode USES base io raster svg codec WITH PkgConfig::libav PkgConfig::avif PkgConfig::deflate PkgConfig::lcms
  PkgConfig::tiff PkgConfig::turbojpeg)
add_module(encode USES base io spec codec decode WITH PkgConfig::libav PkgConfig::highway
  PkgConfig::imagequant ${CMAKE_DL_LIBS})
add_module(assets USES base io spec settings script text content shape layout codec decode)
add_module(plan USES base io spec settings script text content raster shape scene layout motion direct
  sound page cards picture decode encode assets)
add_module(render USES base io spec settings script raster scene motion cards picture codec encode assets plan
  WITH nlohmann_json::nlohmann_json)
add_module(batch USES base io spec settings script text raster picture codec decode encode assets plan render
  WITH nlohmann_json::nlohmann_json)
add_module(preview USES base io spec settings scene script raster motion picture codec encode assets plan render
  WITH PkgConfig::httplib nlohmann_json::nlohmann_json)
add_module(cli USES base io spec settings script encode assets plan render batch preview
  WITH CLI11::CLI11 nlohmann_json::nlohmann_json)

# These read input or drive the others, and do next to nothing for each frame. Optimising them fully
# would only lengthen the build.
foreach(name content settings script direct assets plan batch preview cli)
  target_compile_options(ls_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()

# Highway includes these once for each instruction set.
set_source_files_properties(encode/yuv_vector.cpp physics/link_waves.cpp raster/blend.cpp raster/face_edge.cpp
  raster/lanczos.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# A source that compiles in the files that match a pattern, and so depends on them.
function(embeds source pattern)
  file(GLOB files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${pattern}")
  set_source_files_properties(${source} PROPERTIES
    COMPILE_DEFINITIONS "PROJECT_FOLDER=\"${PROJECT_SOURCE_DIR}\"" OBJECT_DEPENDS "${files}")
endfunction()

embeds(text/bundled_fonts.cpp "fonts/*.[ot]t[fc]")
embeds(assets/templates.cpp "src/assets/templates/*")
embeds(preview/page_files.cpp "src/preview/page/*")

set_source_files_properties(base/version.cpp PROPERTIES
  COMPILE_DEFINITIONS "LETTERSTRINGS_VERSION=\"${PROJECT_VERSION}\"")

add_executable(letterstrings cli/main.cpp)
target_link_libraries(letterstrings PRIVATE ls_cli)
