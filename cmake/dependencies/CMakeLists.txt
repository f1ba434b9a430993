# Builds expat, zlib, libpng and zstd's decoder as static libraries, for a system that has no
# packages of them. SOURCES is a folder that scripts/fetch-dependencies has filled. What is installed
# includes share/dependencies.txt, with each one's version and licence.
cmake_minimum_required(VERSION 3.18)
project(groundwork_dependencies C)
set(SOURCES "" CACHE PATH "The folder that holds expat, zlib, libpng and zstd")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(versions "")
set(licences "")

# Adds to `versions` and `licences`. The version is in the header's macros that match the pattern.
function(record name header pattern licence)
    file(STRINGS ${header} lines REGEX "^# *define +${pattern} ")
    string(REGEX MATCHALL "[0-9][0-9.]*" numbers "${lines}")
    list(JOIN numbers . version)
    if(EXISTS ${SOURCES}/${name}/debian/changelog)
        file(STRINGS ${SOURCES}/${name}/debian/changelog entry LIMIT_COUNT 1)
        string(REGEX MATCH "^[^)]*\\)" package "${entry}")
        string(APPEND version ", from the source package ${package}")
    endif()
    file(READ ${licence} text)
    set(versions "${versions}${name} ${version}\n" PARENT_SCOPE)
    set(licences "${licences}\n\n== ${name} ==\n\n${text}" PARENT_SCOPE)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
endfunction()

# A release of expat is the folder `expat` of its repository.
set(expat ${SOURCES}/expat)
if(EXISTS ${expat}/expat/CMakeLists.txt)
    set(expat ${expat}/expat)
endif()
foreach(part BUILD_DOCS BUILD_EXAMPLES BUILD_PKGCONFIG BUILD_TESTS BUILD_TOOLS SHARED_LIBS)
    set(EXPAT_${part} OFF CACHE BOOL "")
endforeach()
# Debian's patches need XML_DTD to be 1, and expat's own option defines it as nothing.
set(EXPAT_DTD OFF CACHE BOOL "" FORCE)
add_subdirectory(${expat} expat)
target_compile_definitions(expat PRIVATE XML_DTD=1)
record(expat ${expat}/lib/expat.h "XML_M[A-Z]+_VERSION" ${expat}/COPYING)

# Debian leaves out files that the other three's own builds need, and they are plain C.
set(zlib ${SOURCES}/zlib)
file(GLOB zlib_sources ${zlib}/*.c)
list(FILTER zlib_sources EXCLUDE REGEX "/gz[a-z]*[.]c$")
add_library(z STATIC ${zlib_sources})
install(FILES ${zlib}/zlib.h ${zlib}/zconf.h DESTINATION include)
record(zlib ${zlib}/zlib.h ZLIB_VERSION ${zlib}/LICENSE)

set(png ${SOURCES}/libpng)
file(GLOB png_sources ${png}/png*.c)
list(REMOVE_ITEM png_sources ${png}/pngtest.c)
configure_file(${png}/scripts/pnglibconf.h.prebuilt pnglibconf.h COPYONLY)
add_library(png STATIC ${png_sources})
target_include_directories(png PRIVATE ${zlib} ${PROJECT_BINARY_DIR})
target_compile_definitions(png PRIVATE PNG_ARM_NEON_OPT=0)
install(FILES ${png}/png.h ${png}/pngconf.h ${PROJECT_BINARY_DIR}/pnglibconf.h DESTINATION include)
record(libpng ${png}/png.h PNG_LIBPNG_VER_STRING ${png}/LICENSE)

set(zstd ${SOURCES}/zstd)
file(GLOB zstd_sources ${zstd}/lib/common/*.c ${zstd}/lib/decompress/*.c)
add_library(zstd STATIC ${zstd_sources})
target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM)
install(FILES ${zstd}/lib/zstd.h ${zstd}/lib/zstd_errors.h DESTINATION include)
record(zstd ${zstd}/lib/zstd.h "ZSTD_VERSION_(MAJOR|MINOR|RELEASE)" ${zstd}/LICENSE)

file(WRITE ${PROJECT_BINARY_DIR}/dependencies.txt "${versions}${licences}")
install(FILES ${PROJECT_BINARY_DIR}/dependencies.txt DESTINATION share)
install(TARGETS z png zstd DESTINATION lib)
