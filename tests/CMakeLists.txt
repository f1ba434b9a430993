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

add_library(fuzz_targets STATIC ../fuzz/targets.c)
target_include_directories(fuzz_targets PUBLIC ../fuzz)
target_link_libraries(fuzz_targets PUBLIC test_support)

# Without GW_FUZZ it is only compiled, so that it is linted.
add_library(fuzz_entry OBJECT ../fuzz/fuzzer.c)
target_link_libraries(fuzz_entry PRIVATE fuzz_targets)

# Each FOLDER/NAME_test.c is a program, and the test FOLDER_NAME.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.c)
foreach(source ${test_sources})
    string(REPLACE "_test.c" "" name ${source})
    string(REPLACE "/" "_" name ${name})
    add_executable(test_${name} ${source})
    target_link_libraries(test_${name} PRIVATE fuzz_targets)
    add_test(NAME ${name} COMMAND test_${name})
endforeach()

# The tests of the command run the real program, and the examples.
add_dependencies(test_cli_command groundwork_cli)
foreach(example load_level painted_ball voxel_blast)
    add_executable(${example} ../examples/${example}.c)
    target_link_libraries(${example} PRIVATE groundwork)
    add_dependencies(test_cli_command ${example})
endforeach()

add_executable(rollback_player ../examples/rollback_player.c)
target_link_libraries(rollback_player PRIVATE groundwork)
add_test(NAME examples_rollback COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/terrain/two_players.sh
    $<TARGET_FILE:rollback_player> ${PROJECT_SOURCE_DIR}/examples/levels/meadow.svg)

# The reference of recipes' settings, and their schema, are as the library's table has them.
add_executable(describe_settings ../tools/describe_settings.c)
target_link_libraries(describe_settings PRIVATE groundwork_runtime)
add_test(NAME docs_settings WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND sh -ec
    "\"$0\" manual | diff docs/recipe-settings.md -; \"$0\" schema | diff schemas/procedure.schema.json -"
    $<TARGET_FILE:describe_settings>)

add_subdirectory(adapters)

if(TARGET groundwork_studio AND NOT GW_SANITIZE)
    add_executable(studio_tumbling studio/tumbling.c ../apps/studio/voxels/tumbling.c)
    target_include_directories(studio_tumbling PRIVATE ../apps/studio)
    target_link_libraries(studio_tumbling PRIVATE test_support PkgConfig::STUDIO)
    add_test(NAME studio_tumbling COMMAND studio_tumbling)
    foreach(script play walk islands breaking drive art edit sculpt labels rewind chase)
        add_test(NAME studio_${script}
            COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/studio/${script}.sh $<TARGET_FILE:groundwork_cli>)
    endforeach()
    pkg_check_modules(SDL REQUIRED IMPORTED_TARGET sdl2)
    add_executable(sdl_draw ../examples/sdl_draw.c)
    target_link_libraries(sdl_draw PRIVATE groundwork PkgConfig::SDL)
    add_test(NAME studio_sdl_draw
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/studio/sdl_draw.sh $<TARGET_FILE:sdl_draw>)
    add_test(NAME studio_shader_is_glsl_es
        COMMAND glslangValidator ${PROJECT_SOURCE_DIR}/apps/studio/shaders/terrain.frag)
endif()

add_test(NAME docs_schemas
    COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/docs/schemas.py $<TARGET_FILE:groundwork_cli>)

if(TARGET groundwork_chipmunk AND NOT GW_SANITIZE AND GW_INSTALL)
    add_test(NAME docs_snippets COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/docs/snippets.py
        ${PROJECT_BINARY_DIR} ${CMAKE_C_COMPILER})
endif()
