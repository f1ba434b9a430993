# The studio reads its command line the same way.
set(shared_sources arguments.c flags.c options.c progress.c request.c system_posix.c
    system_windows.c terminal.c)
add_library(groundwork_command_line OBJECT ${shared_sources})
target_include_directories(groundwork_command_line PUBLIC .)
target_link_libraries(groundwork_command_line PUBLIC groundwork)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(REMOVE_ITEM sources ${shared_sources})
add_executable(groundwork_cli ${sources})
add_executable(groundwork::command ALIAS groundwork_cli)
set_target_properties(groundwork_cli PROPERTIES OUTPUT_NAME groundwork EXPORT_NAME command
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(groundwork_cli PRIVATE groundwork_command_line)
if(MINGW)
    target_link_options(groundwork_cli PRIVATE -municode)
elseif(MSVC)
    target_link_options(groundwork_cli PRIVATE wsetargv.obj)
endif()
