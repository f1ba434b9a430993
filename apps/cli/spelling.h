// Finds the word that somebody meant to type.
#pragma once

// Start with `typed` and the rest zero, and offer it every word that would have been right.
typedef struct spelling {
    const char *typed;
    const char *nearest; // NULL while no word is close
    int distance;
} spelling;

void offer_spelling(spelling *search, const char *word);
