# Builds expat, zlib, libpng and the decoders of zstd and libdeflate as static libraries, for a system
# that has no packages of them. SOURCES is a folder that scripts/fetch-dependencies has filled. What is
# installed includes share/dependencies.txt, with each one's version and licence.
cmake_minimum_required(VERSION 3.18)
project(groundwork_dependencies C)
set(SOURCES "" CACHE PATH "The folder that holds their sources")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(versions "")
set(licences "")

# Adds to `versions` and `licences`. The version is in the header's macros that match the pattern.
function(record name header pattern licence)
    file(STRINGS ${header} lines REGEX "^# *define +${pattern}[ \t]")
    string(REGEX MATCHALL "[0-9][0-9.]*" numbers "${lines}")
    list(JOIN numbers . version)
    if(NOT version)
        message(FATAL_ERROR "${header} does not give the version of ${name}")
    endif()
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
if(EMSCRIPTEN)
    target_compile_options(expat PRIVATE -Os)
endif()
record(expat ${expat}/lib/expat.h "XML_M[A-Z]+_VERSION" ${expat}/COPYING)

# Debian leaves out files that the other three's own builds need, and they are plain C.
set(zlib ${SOURCES}/zlib)
file(GLOB zlib_sources ${zlib}/*.c)
list(FILTER zlib_sources EXCLUDE REGEX "/gz[a-z]*[.]c$")
add_library(z STATIC ${zlib_sources})
if(EMSCRIPTEN)
    target_compile_definitions(z PRIVATE DYNAMIC_CRC_TABLE) # its tables do not compress
endif()
install(FILES ${zlib}/zlib.h ${zlib}/zconf.h DESTINATION include)
record(zlib ${zlib}/zlib.h ZLIB_VERSION ${zlib}/LICENSE)

set(png ${SOURCES}/libpng)
file(GLOB png_sources ${png}/png*.c)
list(REMOVE_ITEM png_sources ${png}/pngtest.c)
# Groundwork asks libpng for no conversion, and for no optional chunk but tRNS.
file(STRINGS ${png}/scripts/pnglibconf.h.prebuilt settings REGEX "^#")
list(FILTER settings EXCLUDE REGEX
    "_(bKGD|cHRM|cICP|cLLI|eXIf|gAMA|hIST|iCCP|iTXt|mDCV|oFFs|pCAL|pHYs|sBIT|sCAL|sPLT|sRGB|tEXt|tIME|zTXt)_SUPPORTED")
list(FILTER settings EXCLUDE REGEX
    "_(ALPHA|ALPHA_MODE|BACKGROUND|BGR|COLORSPACE|EXPAND|EXPAND_16|FILLER|GAMMA|INVERT|PACK|PACKSWAP)_SUPPORTED")
list(FILTER settings EXCLUDE REGEX
    "_(QUANTIZE|SHIFT|SWAP|TEXT_COMPRESSION|TO_(8|GRAY|RGB)|TRANSFORM[A-Z_]*|(READ|WRITE|COMPRESSED)_TEXT)_SUPPORTED")
list(FILTER settings EXCLUDE REGEX "PNG_(TEXT|WRITE_FILTER|(SIMPLIFIED|PROGRESSIVE|TIME)_[A-Z0-9_]*)_SUPPORTED")
list(JOIN settings "\n" settings)
file(CONFIGURE OUTPUT pnglibconf.h CONTENT "${settings}\n")
add_library(png STATIC ${png_sources})
target_include_directories(png PRIVATE ${zlib} ${PROJECT_BINARY_DIR})
target_compile_definitions(png PRIVATE PNG_ARM_NEON_OPT=0)
if(EMSCRIPTEN AND EXISTS ${png}/intel)
    # Emscripten turns SSE2 into WebAssembly's own vector instructions.
    target_sources(png PRIVATE ${png}/intel/intel_init.c ${png}/intel/filter_sse2_intrinsics.c)
    target_compile_definitions(png PRIVATE PNG_INTEL_SSE __SSE__ __SSE2__)
endif()
install(FILES ${png}/png.h ${png}/pngconf.h ${PROJECT_BINARY_DIR}/pnglibconf.h DESTINATION include)
record(libpng ${png}/png.h PNG_LIBPNG_VER_STRING ${png}/LICENSE)

set(zstd ${SOURCES}/zstd)
file(GLOB zstd_sources ${zstd}/lib/common/*.c ${zstd}/lib/decompress/*.c)
add_library(zstd STATIC ${zstd_sources})
target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM)
if(EMSCRIPTEN)
    target_compile_options(zstd PRIVATE -Os)
    target_compile_definitions(zstd PRIVATE HUF_FORCE_DECOMPRESS_X1 ZSTD_NO_INLINE
        ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT)
endif()
install(FILES ${zstd}/lib/zstd.h ${zstd}/lib/zstd_errors.h DESTINATION include)
record(zstd ${zstd}/lib/zstd.h "ZSTD_VERSION_(MAJOR|MINOR|RELEASE)" ${zstd}/LICENSE)

set(deflate ${SOURCES}/libdeflate)
file(GLOB deflate_sources ${deflate}/lib/adler32.c ${deflate}/lib/deflate_decompress.c
    ${deflate}/lib/utils.c ${deflate}/lib/zlib_decompress.c ${deflate}/lib/*/cpu_features.c)
add_library(deflate STATIC ${deflate_sources})
target_include_directories(deflate PRIVATE ${deflate})
set_target_properties(deflate PROPERTIES C_VISIBILITY_PRESET hidden)
install(FILES ${deflate}/libdeflate.h DESTINATION include)
record(libdeflate ${deflate}/libdeflate.h LIBDEFLATE_VERSION_STRING ${deflate}/COPYING)

file(WRITE ${PROJECT_BINARY_DIR}/dependencies.txt "${versions}${licences}")
install(FILES ${PROJECT_BINARY_DIR}/dependencies.txt DESTINATION share)
install(TARGETS z png zstd deflate DESTINATION lib)
