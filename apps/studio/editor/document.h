// A recipe's JSON while it is being edited, with its history and its file.
#pragma once

#include <groundwork/groundwork.h>

#include <string>
#include <vector>

// A JSON value. An object keeps its keys in order, known or not.
struct value {
    std::string key;
    gw_value_type type = GW_VALUE_NULL;
    double number = 0;
    std::string text;
    std::vector<value> members;

    static value of_number(double number);
    static value of_text(const std::string &text);
    static value of_list(const std::vector<value> &members);
    static value of_json(const std::string &json); // which must be valid

    std::string json() const; // of an object
    bool operator==(const value &other) const;
    value *find(const std::string &name);
    const value *find(const std::string &name) const;
    std::string text_of(const std::string &name) const; // empty if there is none
    value &set(const std::string &name, value member);
    void erase(const std::string &name);
    value &list(const std::string &name); // which is made if need be
};

class document
{
  public:
    value root;

    // A path with no file starts a new recipe. Returns false and an error if the file is not one.
    bool open(const std::string &file, gw_error *error);

    const std::string &path() const
    {
        return path_;
    }

    const std::string &json() const;

    // Makes all changes since the last call one step of the history.
    void checkpoint();
    bool can_undo() const;
    bool can_redo() const;
    void undo();
    void redo();

    bool is_modified() const;
    bool changed_on_disk() const;
    bool would_lose_comments() const;
    bool save(gw_error *error);

  private:
    std::string path_;
    std::string on_disk_; // as it was last read or written
    std::string saved_;   // the same, as json() writes it
    std::vector<std::string> history_;
    size_t present_ = 0;
    mutable value written_; // the last root whose JSON was asked for
    mutable std::string json_;
};
