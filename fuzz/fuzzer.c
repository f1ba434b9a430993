// libFuzzer's way in. The variable GW_FUZZ_TARGET names the target.
#include "targets.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *name = getenv("GW_FUZZ_TARGET");
    if (!name || !run_fuzz_target(name, (gw_bytes){data, size})) {
        fputs("set GW_FUZZ_TARGET to the name of a folder in fuzz/cases\n", stderr);
        abort();
    }
    return 0;
}
