// Widgets for a recipe's values, made from a table of settings.
#pragma once

#include "document.h"

// What the widgets need to know beyond their own value.
struct form {
    const value &materials;
    bool has_ranges; // any number may be one
};

// Null if it has none.
const gw_setting *member_named(const gw_setting &setting, const std::string &name);

std::string help_of(const gw_setting &setting);
float label_width_of(const gw_setting &group);

// One for each of the group's settings. A setting enters the object only once it is changed.
void edit_group(const gw_setting &group, value &object, const form &within);

// A label, after which the next widget fills the row. It is dim for what the file does not give.
void begin_row(const char *label, bool is_given, float label_width);

// An x, a y or a z before the next widget.
void label_axis(int axis);

// These return whether they changed their value, or were pressed.
bool edit_text(const char *label, std::string &text);
bool slider(const char *id, double &number, double least, double most, const char *format);
bool choose(const std::vector<std::string> &words, std::string &chosen);
bool choose_row(const std::string &name, const std::string &remark, bool is_selected);
bool button_beside(const char *label, bool enabled);
