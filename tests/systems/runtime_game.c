// A game that links only the run-time library. It counts the pieces of the level's JSON that it is
// given on standard input.
#include <groundwork/level.h>

#include <stdio.h>

int main(void)
{
    static char json[1 << 22];
    gw_error error;
    gw_level *level =
        gw_read_level((gw_bytes){json, fread(json, 1, sizeof json, stdin)}, NULL, &error);
    if (!level) {
        puts(error.text);
        return 1;
    }
    printf("%d pieces\n", level->bodies[gw_body_index(level, "terrain")]->piece_count);
    gw_free(level);
    return 0;
}
