#include "document.h"

#include "common.h"

#include <algorithm>
#include <deque>
#include <fstream>
#include <sstream>

namespace
{

const char new_recipe[] = R"({"format": "groundwork-recipe", "version": 1, "size": [128, 64, 128],
    "seed": 1,
    "materials": [{"name": "stone", "color": "#8d8b92"}, {"name": "grass", "color": "#7dbb4c"}],
    "procedures": [{"type": "heightmap", "material": "stone"},
                   {"type": "paint", "material": "grass", "depth": 2}]})";

std::vector<value> values_of(gw_properties properties)
{
    std::vector<value> values;
    for (int i = 0; i < properties.count; i++) {
        const gw_property &item = properties.items[i];
        values.push_back({item.key, item.type, item.number, item.text, values_of(item.members)});
    }
    return values;
}

// The result points into the values and into `storage`.
gw_properties properties_of(const std::vector<value> &values,
                            std::deque<std::vector<gw_property>> &storage)
{
    std::vector<gw_property> &items = storage.emplace_back();
    for (const value &item : values) {
        items.push_back({item.key.c_str(), item.type, item.number, item.text.c_str(),
                         properties_of(item.members, storage)});
    }
    return {items.data(), static_cast<int>(items.size())};
}

bool parse(const std::string &json, const char *name, value &into, gw_error *error)
{
    gw_properties *tree = gw_read_recipe_tree({json.data(), json.size()}, name, nullptr, error);
    if (tree) {
        into = {"", GW_VALUE_RECORD, 0, "", values_of(*tree)};
        gw_free(tree);
    }
    return tree != nullptr;
}

bool read_file(const std::string &path, std::string &content)
{
    std::ifstream file(path, std::ios::binary);
    std::ostringstream bytes;
    bytes << file.rdbuf();
    content = bytes.str();
    return file.is_open();
}

} // namespace

value value::of_number(double number)
{
    return {"", GW_VALUE_NUMBER, number, "", {}};
}

value value::of_text(const std::string &text)
{
    return {"", GW_VALUE_TEXT, 0, text, {}};
}

value value::of_list(const std::vector<value> &members)
{
    return {"", GW_VALUE_LIST, 0, "", members};
}

value value::of_json(const std::string &json)
{
    value holder;
    return parse("{\"\": " + json + "}", nullptr, holder, nullptr) ? holder.members[0] : holder;
}

const value *value::find(const std::string &name) const
{
    auto found = std::find_if(members.begin(), members.end(),
                              [&](const value &member) { return member.key == name; });
    return found != members.end() ? &*found : nullptr;
}

value *value::find(const std::string &name)
{
    return const_cast<value *>(static_cast<const value *>(this)->find(name));
}

std::string value::text_of(const std::string &name) const
{
    const value *member = find(name);
    return member ? member->text : "";
}

value &value::set(const std::string &name, value member)
{
    type = GW_VALUE_RECORD;
    member.key = name;
    value *old = find(name);
    return (old ? *old : members.emplace_back()) = std::move(member);
}

void value::erase(const std::string &name)
{
    if (const value *member = find(name)) {
        members.erase(members.begin() + (member - members.data()));
    }
}

value &value::list(const std::string &name)
{
    value *member = find(name);
    return member ? *member : set(name, of_list({}));
}

bool document::open(const std::string &file, gw_error *error)
{
    std::string content;
    bool exists = read_file(file, content) || errno != ENOENT;
    value read;
    if (!parse(exists ? content : new_recipe, file.c_str(), read, error)) {
        return false;
    }
    if (read.text_of("format") != "groundwork-recipe" && !read.find("procedures")) {
        *error = {GW_BAD_INPUT, 0, ""};
        snprintf(error->text, sizeof error->text,
                 "%s: error: the file is not a recipe; name one, or a file that does not exist yet",
                 file.c_str());
        return false;
    }
    root = read;
    root.list("materials");
    root.list("procedures");
    path_ = file;
    on_disk_ = content;
    saved_ = exists ? json() : "";
    checkpoint();
    return true;
}

std::string value::json() const
{
    std::deque<std::vector<gw_property>> storage;
    gw_error error;
    auto *bytes = static_cast<gw_bytes *>(
        required(gw_write_recipe_tree(properties_of(members, storage), nullptr, &error), &error));
    std::string written(static_cast<const char *>(bytes->data), bytes->size);
    gw_free(bytes);
    return written;
}

const std::string &document::json() const
{
    if (!(root == written_)) {
        written_ = root;
        json_ = root.json();
    }
    return json_;
}

void document::checkpoint()
{
    const std::string &now = json();
    if (history_.empty() || now != history_[present_]) {
        history_.resize(std::min(history_.size(), present_ + 1));
        history_.push_back(now);
        present_ = history_.size() - 1;
    }
}

bool document::can_undo() const
{
    return present_ > 0;
}

bool document::can_redo() const
{
    return present_ + 1 < history_.size();
}

void document::undo()
{
    checkpoint();
    if (can_undo()) {
        parse(history_[--present_], nullptr, root, nullptr);
    }
}

void document::redo()
{
    checkpoint();
    if (can_redo()) {
        parse(history_[++present_], nullptr, root, nullptr);
    }
}

bool document::is_modified() const
{
    return json() != saved_;
}

bool document::changed_on_disk() const
{
    std::string content;
    return read_file(path_, content) && content != on_disk_;
}

// In JSON that parses, a slash outside a string can only begin a comment.
bool document::would_lose_comments() const
{
    bool in_string = false;
    for (size_t i = 0; i < on_disk_.size(); i++) {
        if (on_disk_[i] == '/' && !in_string) {
            return true;
        }
        in_string = in_string != (on_disk_[i] == '"');
        i += on_disk_[i] == '\\';
    }
    return false;
}

bool document::save(gw_error *error)
{
    const std::string &text = json();
    bool is_saved = gw_save_bytes({text.data(), text.size()}, path_.c_str(), error);
    if (is_saved) {
        on_disk_ = saved_ = text;
    }
    return is_saved;
}

bool value::operator==(const value &other) const
{
    return key == other.key && type == other.type && number == other.number && text == other.text &&
           members == other.members;
}
