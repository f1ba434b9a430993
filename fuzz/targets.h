// Each target gives some bytes to one parser, or to the kernel, and must return. The fuzzers and
// the test that replays fuzz/cases both call them.
#pragma once

#include <groundwork/base.h>

// Returns false if there is no target of that name.
bool run_fuzz_target(const char *name, gw_bytes input);
