#include "procedures.h"

#include <algorithm>

namespace
{

// Its own seed, or else how many like it come before.
double seed_of(const procedure_list &all, size_t index)
{
    const value &own = all[index];
    if (const value *seed = own.find("seed")) {
        return seed->number;
    }
    auto kind_of = [](const value &procedure) {
        return procedure.find("kind") ? procedure.text_of("kind") : "object";
    };
    return static_cast<double>(
        std::count_if(all.begin(), all.begin() + static_cast<long>(index), [&](const value &other) {
            return other.text_of("type") == own.text_of("type") && kind_of(other) == kind_of(own);
        }));
}

bool is_sculpt(const value &procedure)
{
    return procedure.text_of("type") == "sculpt" && is_enabled(procedure);
}

bool lists_its_points(const value &procedure)
{
    const value *sampler = procedure.find("sampler");
    return sampler && sampler->text_of("type") == "points";
}

// Its points stay just where they are put, unless it needs the surface's normal.
value placed_by_hand(value procedure)
{
    std::string name = procedure.text_of("name");
    const value *align = procedure.find("align");
    bool needs_normal = align && (align->number != 0 || align->type == GW_VALUE_LIST);
    bool needs_material = procedure.text_of("type") == "stamp" && !procedure.find("material") &&
                          procedure.text_of("mode") != "carve";
    procedure.erase("enabled");
    procedure.erase("where");
    if (needs_normal || needs_material) {
        procedure.set("where", value::of_json(R"({"surface": "any"})"));
    }
    procedure.set("name", value::of_text(name.empty() ? "by hand" : name + " by hand"));
    procedure.set("sampler", value::of_json(R"({"type": "points"})"));
    return procedure;
}

// At the end, where it sees the ground that the view shows.
void append(procedure_list &all, value procedure, int &selected)
{
    selected = static_cast<int>(all.size()) - 1;
    insert(all, std::move(procedure), selected);
}

} // namespace

bool is_enabled(const value &procedure)
{
    const value *flag = procedure.find("enabled");
    return !flag || flag->number != 0;
}

value *procedure_at(procedure_list &all, int index)
{
    return index >= 0 && index < static_cast<int>(all.size()) ? &all[static_cast<size_t>(index)]
                                                              : nullptr;
}

void rearrange(procedure_list &all, const std::vector<size_t> &order)
{
    procedure_list moved;
    for (size_t from : order) {
        moved.push_back(all[from]);
        if (seed_of(moved, moved.size() - 1) != seed_of(all, from)) {
            moved.back().set("seed", value::of_number(seed_of(all, from)));
        }
    }
    all = moved;
}

void insert(procedure_list &all, value procedure, int &selected)
{
    double seed = 0;
    std::vector<size_t> order;
    for (size_t i = 0; i < all.size(); i++) {
        seed = all[i].text_of("type") == procedure.text_of("type")
                   ? std::max(seed, seed_of(all, i) + 1)
                   : seed;
        order.push_back(i);
    }
    procedure.erase("seed");
    all.push_back(procedure);
    if (seed_of(all, all.size() - 1) != seed) {
        all.back().set("seed", value::of_number(seed));
    }
    order.insert(order.begin() + ++selected, all.size() - 1);
    rearrange(all, order);
}

void add_stroke(procedure_list &all, const value &stroke, int &selected)
{
    if (const value *chosen = procedure_at(all, selected); !chosen || !is_sculpt(*chosen)) {
        selected = static_cast<int>(all.size()) - 1;
        if (all.empty() || !is_sculpt(all.back())) {
            append(all, value::of_json(R"({"type": "sculpt"})"), selected);
        }
    }
    procedure_at(all, selected)->list("strokes").members.push_back(stroke);
}

bool has_sampler(const value *procedure)
{
    return procedure &&
           (procedure->text_of("type") == "place" || procedure->text_of("type") == "stamp");
}

void add_point(procedure_list &all, const value &point, int &selected)
{
    const value *chosen = procedure_at(all, selected);
    if (!has_sampler(chosen)) {
        append(all, placed_by_hand(value::of_json(R"({"type": "place"})")), selected);
    } else if (!lists_its_points(*chosen) || !is_enabled(*chosen)) {
        append(all, placed_by_hand(*chosen), selected);
    }
    procedure_at(all, selected)->find("sampler")->list("points").members.push_back(point);
}

std::string json_of_first(const value &recipe, int count)
{
    value shorter = recipe;
    shorter.list("procedures").members.resize(static_cast<size_t>(count));
    return shorter.json();
}
