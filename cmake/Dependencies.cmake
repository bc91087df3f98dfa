# Everything comes from the system; scripts/packages.txt has Debian's names.
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

pkg_check_modules(libav REQUIRED IMPORTED_TARGET
  libavcodec>=59.37 libavformat libavutil libswscale libswresample)
pkg_check_modules(avif REQUIRED IMPORTED_TARGET libavif>=0.11)
pkg_check_modules(clipper REQUIRED IMPORTED_TARGET polyclipping)
pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(fontconfig REQUIRED IMPORTED_TARGET fontconfig)
pkg_check_modules(freetype REQUIRED IMPORTED_TARGET freetype2)
pkg_check_modules(harfbuzz REQUIRED IMPORTED_TARGET harfbuzz>=4)
pkg_check_modules(highway REQUIRED IMPORTED_TARGET libhwy>=1)
# Newer releases of its header call libcrypto, which its own flags leave out.
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib>=0.11 libcrypto)
pkg_check_modules(icu REQUIRED IMPORTED_TARGET icu-uc)
pkg_check_modules(imagequant REQUIRED IMPORTED_TARGET imagequant)
pkg_check_modules(cmark REQUIRED IMPORTED_TARGET libcmark-gfm)
pkg_check_modules(lcms REQUIRED IMPORTED_TARGET lcms2)
pkg_check_modules(png REQUIRED IMPORTED_TARGET libpng)
pkg_check_modules(svg REQUIRED IMPORTED_TARGET librsvg-2.0>=2.52 gdk-pixbuf-2.0 libxml-2.0)
pkg_check_modules(tiff REQUIRED IMPORTED_TARGET libtiff-4>=4.5)
pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)
pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET libturbojpeg>=2.1)

find_library(CSV_LIBRARY csv REQUIRED)

# Only stb's headers: its code must be compiled with our floating-point flags and our hooks.
find_path(STB_INCLUDE_DIR stb_truetype.h PATH_SUFFIXES stb REQUIRED)
add_library(stb INTERFACE)
target_include_directories(stb SYSTEM INTERFACE "${STB_INCLUDE_DIR}")
