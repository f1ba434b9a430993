cmake_minimum_required(VERSION 3.16)

file(STRINGS include/groundwork/base.h version_line REGEX "define GW_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(groundwork VERSION ${version} LANGUAGES C)

option(GW_TESTS "Build the tests, which need cmocka and GEOS" OFF)
option(GW_BENCH "Build the benchmarks, which need their peers" OFF)
option(GW_WERROR "Treat compiler warnings as errors" OFF)
option(GW_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    # A fused multiply-add rounds differently, and results must not depend on the processor.
    add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math)
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla)
    add_compile_options("$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
    if(GW_WERROR)
        add_compile_options(-Werror)
    endif()
    if(GW_SANITIZE)
        set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
        add_compile_options(${sanitizers} -fno-omit-frame-pointer)
        add_compile_definitions(GW_SANITIZE)
        add_link_options(${sanitizers})
    endif()
endif()

find_package(Threads REQUIRED)
find_package(EXPAT REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)

# What a shipped game needs: the kernel, the level and our own formats, on the C library alone.
file(GLOB_RECURSE runtime_sources CONFIGURE_DEPENDS
    src/base/*.c src/math/*.c src/geometry/*.c src/level/*.c src/mesh/*.c src/terrain/*.c
    src/volume/*.c src/store/*.c)
add_library(groundwork_runtime STATIC ${runtime_sources})
target_include_directories(groundwork_runtime PUBLIC include PRIVATE src)
target_link_libraries(groundwork_runtime PUBLIC m Threads::Threads)

# That, with the importers and the exporters.
file(GLOB_RECURSE format_sources CONFIGURE_DEPENDS src/import/*.c src/export/*.c)
add_library(groundwork STATIC ${format_sources})
target_include_directories(groundwork PRIVATE src ${ZSTD_INCLUDE_DIR})
target_link_libraries(groundwork PUBLIC groundwork_runtime
    PRIVATE EXPAT::EXPAT PNG::PNG ZLIB::ZLIB ${ZSTD_LIBRARY})

file(GLOB cli_sources CONFIGURE_DEPENDS apps/cli/*.c)
add_executable(groundwork_cli ${cli_sources})
set_target_properties(groundwork_cli PROPERTIES OUTPUT_NAME groundwork)
target_link_libraries(groundwork_cli PRIVATE groundwork)

if(GW_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(GW_BENCH)
    add_subdirectory(bench)
endif()
