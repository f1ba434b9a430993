// The text of --help.
#pragma once

#include "request.h"

#include <stdio.h>

void print_overview(FILE *stream, const command *commands, int count);
void print_command_help(FILE *stream, const command *chosen);
void print_man_page(FILE *stream, const command *commands, int count);
