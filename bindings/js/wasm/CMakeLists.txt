# Three modules from the same objects: the run-time library for 2D and for 3D, and all of it with the
# command. They have none of Emscripten's JavaScript; ../src/imports.ts gives them their few imports.
add_library(groundwork_callbacks OBJECT callbacks.c memory.c)
set_source_files_properties(memory.c PROPERTIES COMPILE_OPTIONS "-fno-builtin;-fno-vectorize")
target_link_libraries(groundwork_callbacks PRIVATE groundwork_runtime)

# A module exports the functions that its entry point can call, and the linker drops the others.
file(GLOB modules CONFIGURE_DEPENDS ../src/*.ts)
set(list_exports ${CMAKE_CURRENT_SOURCE_DIR}/../generator/exports.py)
function(gw_add_module name entry)
    set(exports ${CMAKE_CURRENT_BINARY_DIR}/${name}.exports)
    add_custom_command(OUTPUT ${exports} DEPENDS ${modules} ${list_exports}
        COMMAND python3 ${list_exports} ${CMAKE_CURRENT_SOURCE_DIR}/../src/${entry}.ts >${exports})
    add_executable(${name} $<TARGET_OBJECTS:groundwork_callbacks>
        $<TARGET_OBJECTS:groundwork_runtime_objects> ${exports} ${ARGN})
    set_target_properties(${name} PROPERTIES SUFFIX .wasm LINK_DEPENDS ${exports}
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    # The stack holds the deepest nesting that the limits allow, and lies first, so that an overflow
    # traps and overwrites nothing.
    target_link_options(${name} PRIVATE --no-entry @${exports} -sSTANDALONE_WASM
        -sEXPORTED_FUNCTIONS=_malloc,_free -sERROR_ON_UNDEFINED_SYMBOLS=0 -sFILESYSTEM=0
        -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=8MB -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=1MB
        -Wl,--stack-first -O1 -Wl,--strip-all -sSUPPORT_LONGJMP=wasm -sDEFAULT_TO_CXX=0
        -sAUTO_NATIVE_LIBRARIES=0)
endfunction()

# A page waits for every byte, so only what takes the time is compiled for speed. The rest has -Os.
function(gw_optimize level pattern)
    set(sources ${runtime_sources} ${format_sources})
    list(FILTER sources INCLUDE REGEX "/src/(${pattern})")
    set_source_files_properties(${sources} DIRECTORY ${PROJECT_SOURCE_DIR}
        PROPERTIES COMPILE_OPTIONS ${level})
endfunction()
gw_optimize(-Oz "export|mesh|navigation|physics|store|terrain/(art|bodies|history)|volume")
gw_optimize(-Oz "base/(color|confine|defaults|encoding|file|limits|page|relative|report|tools)")
gw_optimize(-Oz "geometry/(path/(dash|stroke)|public|validity)")
gw_optimize(-Oz "terrain/(chunks/lines|cut|edit/(brush|connectivity)|hashes|pixels/loose|terrain)")
gw_optimize(-Os "export/.*raster|store/(binary|level_writer|volume_file)")
gw_optimize(-Os "volume/(.*/)?(checksum|edit|levels|paint|shapes|slots|where)[.]")
gw_optimize(-O2 "base/(json_writer|number|text)|codec/png_[cr]|import/image|math|geometry/raster")
gw_optimize(-O2 "volume/(.*/)?(blend|block|heightmap|march|volume)[.]")

foreach(name runtime runtime3d)
    gw_add_module(${name} ${name})
    target_link_options(${name} PRIVATE -sMALLOC=emmalloc) # the smaller allocator
endforeach()

# The command's sources are compiled again, with `main` under a name that JavaScript can call.
file(GLOB command_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/apps/cli/*.c)
gw_add_module(full index $<TARGET_OBJECTS:groundwork_format_objects> ${command_sources} command.c)
target_compile_definitions(full PRIVATE main=run_main)
target_compile_options(full PRIVATE -Oz -Wno-missing-prototypes)
target_include_directories(full PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(full PRIVATE ${format_libraries})
