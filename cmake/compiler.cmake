# Flags for all of the project's own code.
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
    # A fused multiply-add rounds differently, and results must not depend on the processor. The
    # other two change no result, and let loops use vectors.
    add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math)
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla)
    add_compile_options("$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
    if(MINGW)
        add_compile_options(-Wno-float-conversion) # its isfinite has a branch for floats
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
endif()
