find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Tests spend their time in the program, not in themselves, so they are built for a quick build.
add_compile_options(-O0)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 30)

add_library(test_support STATIC support/chromium.cpp support/workspace.cpp)
target_include_directories(test_support PUBLIC
  "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/src")
target_compile_definitions(test_support PRIVATE
  "PROGRAM_FOLDER=\"${PROJECT_BINARY_DIR}\"" "SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\"")
target_link_libraries(test_support PUBLIC
  GTest::gmock GTest::gtest_main fmt::fmt nlohmann_json::nlohmann_json PRIVATE PkgConfig::png)

# e2e runs the real binary, and decodes what it wrote with ffmpeg. unit links the modules.
foreach(suite e2e unit)
  file(GLOB sources CONFIGURE_DEPENDS "${suite}/*.cpp")
  add_executable(${suite}_tests ${sources})
  target_link_libraries(${suite}_tests PRIVATE test_support)
  gtest_discover_tests(${suite}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 900)
endforeach()
target_link_libraries(unit_tests PRIVATE ls_batch rapidcheck PkgConfig::highway)
