# The toolchain of the npm package. Emscripten links, but its clang is called directly to compile,
# with the flags that it would pass, since starting emcc takes as long as compiling a file.
set(CMAKE_SYSTEM_NAME Linux) # as its C library is Linux's musl
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(EMSCRIPTEN 1)

# scripts/build-wasm asks Emscripten for these.
set(CMAKE_C_COMPILER $ENV{GW_LLVM}/clang)
set(CMAKE_AR $ENV{GW_LLVM}/llvm-ar CACHE FILEPATH "")
set(CMAKE_RANLIB $ENV{GW_LLVM}/llvm-ranlib CACHE FILEPATH "")
set(CMAKE_C_FLAGS_INIT "$ENV{GW_WASM_FLAGS} -Wno-unused-command-line-argument")
set(CMAKE_C_LINK_EXECUTABLE "emcc <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")

set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
