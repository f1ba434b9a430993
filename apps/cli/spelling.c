#include "spelling.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

enum {
    LONGEST_WORD = 32,
    SHORTEST_PREFIX = 3,
};

static int least(int a, int b)
{
    return a < b ? a : b;
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// The fewest insertions, deletions, changes and swaps of neighbours that turn a into b.
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    int cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            int best = i + j;
            if (i > 0 && j > 0) {
                best = least(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = least(best, cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1])) {
                best = least(best, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

void offer_spelling(spelling *search, const char *word)
{
    if (strlen(search->typed) > LONGEST_WORD || strlen(word) > LONGEST_WORD) {
        return;
    }
    int length = (int)strlen(search->typed);
    int distance = edit_distance(search->typed, length, word, (int)strlen(word));
    bool is_prefix = length >= SHORTEST_PREFIX && strncmp(search->typed, word, (size_t)length) == 0;
    bool is_close = is_prefix || distance <= (length + 1) / 3;
    if (is_close && (!search->nearest || distance < search->distance)) {
        search->nearest = word;
        search->distance = distance;
    }
}
