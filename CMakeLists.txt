cmake_minimum_required(VERSION 3.22)
project(letterstrings
  VERSION 2.0.0
  DESCRIPTION "Render a silhouette of letters, with threads that a pointer drags, to video"
  LANGUAGES CXX)

option(LETTERSTRINGS_TESTS "Build the tests" OFF)
option(LETTERSTRINGS_BENCHMARKS "Build the benchmarks" OFF)
option(LETTERSTRINGS_FUZZERS "Build the libFuzzer targets (Clang)" OFF)
option(LETTERSTRINGS_STRICT "Turn on strict warnings, as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Most of a file's time would go on the standard library's headers and templates. The debug preset
# turns this off, to show that each file includes what it needs.
option(CMAKE_UNITY_BUILD "Compile the files of each folder together" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 20)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# A fused multiply-add rounds once where others round twice, which would change the pixels. Without
# errno and traps, loops with square roots and clamps can be vectorised; their results are the same.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math)
if(LETTERSTRINGS_STRICT)
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion
    -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough -Werror
    # Indices are int, and designated initialisers leave fields at their defaults on purpose.
    -Wno-sign-conversion -Wno-missing-field-initializers
    # GCC 12 reports a false overlap in any "literal" + std::string (its bug 105329).
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
endif()

if(LETTERSTRINGS_FUZZERS)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

include(cmake/Dependencies.cmake)
add_subdirectory(src)
include(cmake/Packaging.cmake)

if(LETTERSTRINGS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(LETTERSTRINGS_BENCHMARKS)
  add_subdirectory(tests/bench)
endif()
if(LETTERSTRINGS_FUZZERS)
  add_subdirectory(tests/fuzz)
endif()
