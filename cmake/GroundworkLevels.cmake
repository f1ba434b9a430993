# groundwork_add_levels(TARGET SOURCES file... [DESTINATION folder] [FORMATS extension...]
#                       [OPTIONS option...])
#
# Makes TARGET, a part of the default build, which builds each source into DESTINATION (levels/ in
# the current build folder) in each of the FORMATS (json). A level is built again when any file that
# it read has changed. OPTIONS are those of `groundwork build`. Make needs CMake 3.20 for this.
cmake_policy(PUSH)
if(POLICY CMP0116)
    cmake_policy(SET CMP0116 NEW)
endif()

function(groundwork_add_levels target)
    cmake_parse_arguments(PARSE_ARGV 1 given "" DESTINATION "SOURCES;FORMATS;OPTIONS")
    if(NOT given_DESTINATION)
        set(given_DESTINATION levels)
    endif()
    if(NOT given_FORMATS)
        set(given_FORMATS json)
    endif()
    get_filename_component(folder "${given_DESTINATION}" ABSOLUTE
        BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")

    set(all_outputs "")
    foreach(source IN LISTS given_SOURCES)
        get_filename_component(source "${source}" ABSOLUTE)
        get_filename_component(name "${source}" NAME_WLE)
        set(outputs "")
        set(arguments "")
        foreach(format IN LISTS given_FORMATS)
            list(APPEND outputs "${folder}/${name}.${format}")
            list(APPEND arguments -o "${folder}/${name}.${format}")
        endforeach()
        set(depfile "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}-${name}.d")
        add_custom_command(OUTPUT ${outputs}
            COMMAND ${CMAKE_COMMAND} -E make_directory "${folder}"
            COMMAND groundwork::command build "${source}" ${arguments} --depfile "${depfile}"
                ${given_OPTIONS}
            DEPENDS "${source}" groundwork::command
            DEPFILE "${depfile}"
            COMMENT "Building the level ${name}"
            VERBATIM)
        list(APPEND all_outputs ${outputs})
    endforeach()
    add_custom_target(${target} ALL DEPENDS ${all_outputs})
endfunction()

cmake_policy(POP)
