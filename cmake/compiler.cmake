# Flags for all of the project's own code.
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
    # A fused multiply-add rounds differently, and results must not depend on the processor. The
    # other two change no result, and let loops use vectors.
    add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math)
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla)
    add_compile_options("$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
    if(EMSCRIPTEN)
        add_compile_options(-Wno-enum-float-conversion) # our integer constants are enums
    endif()
    if(MINGW)
        add_compile_options(-Wno-float-conversion) # its isfinite has a branch for floats
        add_compile_definitions(__USE_MINGW_ANSI_STDIO=1) # for C99's snprintf
    endif()
    if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
        # GCC spills 32-byte vectors to Windows's stack as if that were aligned for them. Binutils
        # 2.38 and later can make those moves unaligned; before that, the vector paths must go.
        include(CheckCCompilerFlag)
        check_c_compiler_flag(-Wa,-muse-unaligned-vector-move GW_HAS_UNALIGNED_MOVES)
        if(GW_HAS_UNALIGNED_MOVES)
            add_compile_options(-Wa,-muse-unaligned-vector-move)
        else()
            add_compile_definitions(GW_PORTABLE)
        endif()
    endif()
    if(GW_WERROR)
        add_compile_options(-Werror)
    endif()
    if(GW_FUZZ)
        add_compile_options(-fsanitize=fuzzer-no-link)
    endif()
    if(GW_SANITIZE)
        add_compile_options(-fsanitize=${GW_SANITIZE} -fno-sanitize-recover=all
            -fno-omit-frame-pointer)
        add_compile_definitions(GW_SANITIZE)
        add_link_options(-fsanitize=${GW_SANITIZE})
    endif()
elseif(MSVC)
    if(CMAKE_C_COMPILER_ID STREQUAL "Clang")
        add_compile_options(/clang:-ffp-contract=off)
    elseif(MSVC_VERSION LESS 1935)
        message(FATAL_ERROR "Groundwork needs Visual Studio 2022 17.5 or later, which has C's "
            "atomics, and whose /fp:precise fuses nothing")
    else()
        add_compile_options(/fp:precise $<$<COMPILE_LANGUAGE:C>:/experimental:c11atomics>)
    endif()
    add_compile_options(/utf-8)
    add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
endif()
