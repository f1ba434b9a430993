# The shared libraries, what is installed, and the packages.
include(CMakePackageConfigHelpers)

# Sets `result` to the objects that a shared library takes in place of a target's own. On Windows,
# an object that exports does so from every program that links it, so those are compiled apart.
function(gw_shared_objects result target)
    if(WIN32 AND NOT GW_COMPILE_ONCE)
        add_library(${target}_dll OBJECT)
        foreach(property SOURCES INCLUDE_DIRECTORIES COMPILE_DEFINITIONS LINK_LIBRARIES)
            get_property(value TARGET ${target} PROPERTY ${property})
            set_property(TARGET ${target}_dll PROPERTY ${property} ${value})
        endforeach()
        set(target ${target}_dll)
    endif()
    if(WIN32)
        target_compile_definitions(${target} PRIVATE GW_BUILDING_DLL)
    endif()
    set(${result} $<TARGET_OBJECTS:${target}> PARENT_SCOPE)
endfunction()

function(gw_add_shared_library name alias)
    add_library(${name}_shared SHARED ${ARGN})
    set_target_properties(${name}_shared PROPERTIES OUTPUT_NAME ${name} EXPORT_NAME ${alias}
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
    target_include_directories(${name}_shared INTERFACE
        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_link_libraries(${name}_shared PRIVATE ${system_libraries})
    if(MINGW)
        set_target_properties(${name}_shared PROPERTIES PREFIX "")
        target_link_options(${name}_shared PRIVATE LINKER:--output-def,${name}.def)
    elseif(MSVC) # where the import library would have the static one's name
        set_target_properties(${name} PROPERTIES OUTPUT_NAME ${name}_static)
        set_target_properties(${name}_shared PROPERTIES PDB_NAME ${name}_dll)
    endif()
endfunction()

# The prefix is found from the file's own place, so that an installed tree can be moved.
function(gw_install_pkg_config name libraries private_libraries requires)
    set(prefix "${CMAKE_INSTALL_PREFIX}")
    file(RELATIVE_PATH to_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${prefix}")
    file(RELATIVE_PATH libdir "${prefix}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    file(RELATIVE_PATH includedir "${prefix}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
    configure_file(cmake/groundwork.pc.in ${name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

gw_shared_objects(runtime_objects groundwork_runtime_objects)
gw_add_shared_library(groundwork_runtime runtime_shared ${runtime_objects})
gw_install_pkg_config(groundwork-runtime -lgroundwork_runtime "-lm -pthread" "")

if(GW_IMPORTERS)
    gw_shared_objects(format_objects groundwork_format_objects)
    gw_add_shared_library(groundwork shared ${format_objects} ${runtime_objects})
    target_link_libraries(groundwork_shared PRIVATE ${format_libraries})
    gw_install_pkg_config(groundwork -lgroundwork
        "-lgroundwork_runtime -lexpat -lpng -lz -lzstd -lm -pthread" "")
    if(NOT CMAKE_CROSSCOMPILING)
        add_custom_command(OUTPUT groundwork.1 COMMAND groundwork_cli --man > groundwork.1
            DEPENDS groundwork_cli)
        add_custom_target(man_page ALL DEPENDS groundwork.1)
        install(FILES ${PROJECT_BINARY_DIR}/groundwork.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    endif()
    install(FILES packaging/groundwork.bash RENAME groundwork
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
    install(FILES packaging/groundwork.zsh RENAME _groundwork
        DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
endif()
if(TARGET groundwork_chipmunk)
    gw_install_pkg_config(groundwork-chipmunk "-lgroundwork_chipmunk -lchipmunk -lm" "" groundwork)
endif()
if(TARGET groundwork_box2d)
    gw_install_pkg_config(groundwork-box2d -lgroundwork_box2d "" "groundwork box2d")
endif()

foreach(target groundwork_runtime groundwork_runtime_shared groundwork groundwork_shared
        groundwork_chipmunk groundwork_box2d groundwork_box2d3 groundwork_cli)
    if(TARGET ${target})
        install(TARGETS ${target} EXPORT groundwork)
    endif()
endforeach()
if(TARGET groundwork_studio)
    install(TARGETS groundwork_studio)
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/groundwork)
set(GW_HAS_BOX2D3 OFF)
if(TARGET groundwork_box2d3)
    set(GW_HAS_BOX2D3 ON)
endif()
configure_file(cmake/groundwork-config.cmake.in groundwork-config.cmake @ONLY)
write_basic_package_version_file(groundwork-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT groundwork NAMESPACE groundwork:: FILE groundwork-targets.cmake
    DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/groundwork-config.cmake
    ${PROJECT_BINARY_DIR}/groundwork-config-version.cmake cmake/GroundworkLevels.cmake
    DESTINATION ${package_folder})
install(DIRECTORY include/groundwork TYPE INCLUDE)
install(DIRECTORY schemas examples DESTINATION ${CMAKE_INSTALL_DATADIR}/groundwork)
install(FILES apps/studio/shaders/terrain.frag DESTINATION ${CMAKE_INSTALL_DATADIR}/groundwork)
install(DIRECTORY bindings/lua/groundwork DESTINATION ${CMAKE_INSTALL_DATADIR}/groundwork/lua)
install(DIRECTORY docs TYPE DOC)
install(FILES README.md LICENSE TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Groundwork project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libexpat1-dev, libpng-dev, libzstd-dev, libchipmunk-dev, libbox2d-dev")
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME groundwork-${PROJECT_VERSION})
string(REGEX REPLACE "[^A-Za-z0-9_/]" "." source_pattern "${PROJECT_SOURCE_DIR}")
set(CPACK_SOURCE_IGNORE_FILES "^${source_pattern}/(build[^/]*|[.]git|[.]cache)(/|$)")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
