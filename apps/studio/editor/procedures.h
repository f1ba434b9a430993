// Changes to a recipe's list of procedures, none of which reshuffles another procedure.
#pragma once

#include "document.h"

using procedure_list = std::vector<value>;

// Null if there is none.
value *procedure_at(procedure_list &all, int index);

bool is_enabled(const value &procedure);
bool has_sampler(const value *procedure); // which may be null

// `order` has the old index of each new entry. Writes down the seed of each that would change.
void rearrange(procedure_list &all, const std::vector<size_t> &order);

// Adds it after the selected one, with a stream that no other has, and selects it.
void insert(procedure_list &all, value procedure, int &selected);

// These two select the procedure that takes the stroke or the point. A stroke goes to the selected
// sculpt, else to one at the end. A point goes to the selected stamp or place, or to a copy of it
// if it chooses its own points, else to a new place.
void add_stroke(procedure_list &all, const value &stroke, int &selected);
void add_point(procedure_list &all, const value &point, int &selected);

// The recipe with only so many of its procedures.
std::string json_of_first(const value &recipe, int count);
