// From the words after a command's name to a request.
#pragma once

#include "request.h"

// Complains and returns false if the words are wrong. Either way, free the request afterwards.
bool parse_arguments(const command *chosen, char *const *words, int count, request *asked);
void free_request(request *asked);
