// The library's messages name its options. Someone at the command line has to type flags.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

// Rewrites "the option 'solid' set to 'cells'" as "--solid cells", in place, and so on for each
// option that has a flag.
void spell_as_flags(char *message);

#ifdef __cplusplus
}
#endif
