# Each shader becomes a string that is named after its file.
file(GLOB shaders CONFIGURE_DEPENDS shaders/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
set(header "#pragma once\n")
foreach(shader ${shaders})
    get_filename_component(name ${shader} NAME)
    string(MAKE_C_IDENTIFIER ${name} name)
    file(READ ${shader} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
    string(APPEND header "static const char ${name}[] = {${bytes}0};\n")
endforeach()
file(GENERATE OUTPUT generated/shaders.h CONTENT "${header}")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
add_executable(groundwork_studio ${sources})
set_target_properties(groundwork_studio PROPERTIES
    OUTPUT_NAME groundwork-studio RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(groundwork_studio PRIVATE .)
target_include_directories(groundwork_studio SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(groundwork_studio PRIVATE
    groundwork_command_line groundwork_chipmunk groundwork PkgConfig::STUDIO ${CMAKE_DL_LIBS})
