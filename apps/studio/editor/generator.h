// Runs recipes on a thread of its own, so that the window never waits.
#pragma once

#include <groundwork/groundwork.h>

#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <utility>

template <typename result> using owned = std::unique_ptr<result, void (*)(void *)>;

struct generated {
    owned<gw_level> level{nullptr, gw_free};   // null if the recipe is wrong
    owned<gw_volume> volume{nullptr, gw_free}; // with its triangles
    owned<gw_assets> assets{nullptr, gw_free};
    std::string json, error;
    double ms = 0;
};

// A recipe that ends just before a procedure, and the one that ends with it.
using step_request = std::pair<std::string, std::string>;

struct generated_step {
    step_request asked;
    owned<gw_level> before{nullptr, gw_free}, after{nullptr, gw_free}; // null if it is wrong
};

class generator
{
  public:
    generator(std::string path, gw_host host, bool smooth);
    ~generator();

    // Replaces any request that has not begun. One that has is finished, so that a slider that
    // never rests still shows results.
    void ask(const std::string &json);

    // The newest result, once. With `wait`, that of the last request.
    std::optional<generated> take(bool wait);

    // The same for a step, which runs only while no whole recipe is waiting.
    void ask_for_step(const step_request &step);
    std::optional<generated_step> take_step();

    bool is_busy();

    // A volume as the view shows it, with its triangles. Null if it fails. Any thread may call it.
    owned<gw_volume> volume_of(const gw_level &level, gw_error *error) const;

  private:
    void work();
    gw_level *load(const std::string &json, gw_error *error);
    generated run(const std::string &json);
    void run_step(std::unique_lock<std::mutex> &lock);

    std::string path_;
    gw_host host_;
    bool smooth_;
    owned<gw_recipe_cache> cache_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::optional<std::string> asked_;
    std::optional<generated> done_;
    std::optional<step_request> asked_step_;
    std::optional<generated_step> done_step_;
    bool is_running_ = false; // a whole recipe
    bool is_closing_ = false;
    std::thread thread_;
};
