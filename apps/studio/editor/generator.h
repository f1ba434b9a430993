// Runs recipes on a thread of its own, so that the window never waits.
#pragma once

#include <groundwork/groundwork.h>

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

template <typename result> using owned = std::unique_ptr<result, void (*)(void *)>;

struct generated {
    owned<gw_level> level{nullptr, gw_free};   // null if the recipe is wrong
    owned<gw_volume> volume{nullptr, gw_free}; // with its triangles
    owned<gw_assets> assets{nullptr, gw_free};
    std::string error;
    double ms = 0;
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

    bool is_busy();

  private:
    void work();
    generated run(const std::string &json);

    std::string path_;
    gw_host host_;
    bool smooth_;
    owned<gw_recipe_cache> cache_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::optional<std::string> asked_;
    std::optional<generated> done_;
    bool is_running_ = false;
    std::atomic<bool> is_closing_{false};
    std::thread thread_;
};
