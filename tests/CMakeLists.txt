find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
pkg_check_modules(GEOS REQUIRED IMPORTED_TARGET geos)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ../src)
target_compile_definitions(test_support PUBLIC
    _XOPEN_SOURCE=700
    PROJECT_FOLDER="${PROJECT_SOURCE_DIR}"
    BUILD_FOLDER="${PROJECT_BINARY_DIR}")
target_link_libraries(test_support PUBLIC
    groundwork PkgConfig::CMOCKA PkgConfig::GEOS EXPAT::EXPAT PNG::PNG ZLIB::ZLIB)

# Each FOLDER/NAME_test.c is a program, and the test FOLDER_NAME.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.c)
foreach(source ${test_sources})
    string(REPLACE "_test.c" "" name ${source})
    string(REPLACE "/" "_" name ${name})
    add_executable(test_${name} ${source})
    target_link_libraries(test_${name} PRIVATE test_support)
    add_test(NAME ${name} COMMAND test_${name})
endforeach()

# The tests of the command run the real program, and the README's example.
add_executable(load_level ../examples/load_level.c)
target_link_libraries(load_level PRIVATE groundwork)
add_dependencies(test_cli_command groundwork_cli load_level)
