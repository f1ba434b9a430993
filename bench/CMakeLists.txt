find_package(PkgConfig REQUIRED)
pkg_check_modules(GEOS REQUIRED IMPORTED_TARGET geos)
pkg_check_modules(BULLET REQUIRED IMPORTED_TARGET bullet)

file(GLOB bench_sources CONFIGURE_DEPENDS *.c *.cpp)
add_executable(groundwork_bench ${bench_sources} ../tests/support/sprites.c ../tests/support/surfaces.c)
target_include_directories(groundwork_bench PRIVATE ../src ../tests)
find_path(OPENCV_INCLUDE_DIR opencv2/imgproc.hpp PATH_SUFFIXES opencv4 REQUIRED)
find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
target_include_directories(groundwork_bench SYSTEM PRIVATE ${OPENCV_INCLUDE_DIR} ${RECAST_INCLUDE_DIR})
target_compile_definitions(groundwork_bench PRIVATE
    _DEFAULT_SOURCE
    PROJECT_FOLDER="${PROJECT_SOURCE_DIR}"
    BUILD_FOLDER="${PROJECT_BINARY_DIR}")
target_link_libraries(groundwork_bench PRIVATE
    groundwork_chipmunk groundwork opencv_imgproc opencv_core PkgConfig::GEOS PNG::PNG ZLIB::ZLIB gmp mpfr stb
    embree3 meshoptimizer Recast Detour)
target_link_libraries(groundwork_bench PRIVATE PkgConfig::BULLET)

add_executable(web_native ../bindings/js/bench/native.c)
target_compile_definitions(web_native PRIVATE _DEFAULT_SOURCE)
target_link_libraries(web_native PRIVATE groundwork)

add_custom_target(bench COMMAND groundwork_bench USES_TERMINAL)
add_dependencies(bench groundwork_cli web_native)
