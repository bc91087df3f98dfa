find_package(benchmark REQUIRED)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo-ft fontconfig)

add_library(bench_scenes STATIC scenes.cpp)
target_compile_definitions(bench_scenes PUBLIC "SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\"")
target_link_libraries(bench_scenes PUBLIC ls_render)

add_executable(benchmarks benchmarks.cpp cairo_peer.cpp)
target_link_libraries(benchmarks PRIVATE bench_scenes benchmark::benchmark PkgConfig::cairo stb)

add_executable(luma_psnr luma_psnr.cpp)
target_link_libraries(luma_psnr PRIVATE bench_scenes)
