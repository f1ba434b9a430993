#include "generator.h"

#include "common.h"

generator::generator(std::string path, gw_host host, bool smooth)
    : path_(std::move(path)), host_(host), smooth_(smooth),
      cache_(gw_make_recipe_cache(&host_, nullptr), gw_free), thread_(&generator::work, this)
{
}

generator::~generator()
{
    {
        std::lock_guard<std::mutex> lock(mutex_);
        is_closing_ = true;
    }
    changed_.notify_all();
    thread_.join();
}

void generator::ask(const std::string &json)
{
    std::lock_guard<std::mutex> lock(mutex_);
    asked_ = json;
    changed_.notify_all();
}

std::optional<generated> generator::take(bool wait)
{
    std::unique_lock<std::mutex> lock(mutex_);
    changed_.wait(lock, [&] { return !wait || (!asked_ && !is_running_); });
    return std::exchange(done_, std::nullopt);
}

void generator::ask_for_step(const step_request &step)
{
    std::lock_guard<std::mutex> lock(mutex_);
    asked_step_ = step;
    changed_.notify_all();
}

std::optional<generated_step> generator::take_step()
{
    std::lock_guard<std::mutex> lock(mutex_);
    return std::exchange(done_step_, std::nullopt);
}

bool generator::is_busy()
{
    std::lock_guard<std::mutex> lock(mutex_);
    return asked_ || is_running_;
}

void generator::work()
{
    std::unique_lock<std::mutex> lock(mutex_);
    while (changed_.wait(lock, [this] { return asked_ || asked_step_ || is_closing_; }),
           !is_closing_) {
        if (!asked_) {
            run_step(lock);
            continue;
        }
        std::string json = *std::exchange(asked_, std::nullopt);
        is_running_ = true;
        lock.unlock();
        generated result = run(json);
        lock.lock();
        done_ = std::move(result);
        is_running_ = false;
        changed_.notify_all();
    }
}

// One that gives way to a whole recipe stays asked for, and so begins again after it.
void generator::run_step(std::unique_lock<std::mutex> &lock)
{
    generated_step result;
    result.asked = asked_step_.value_or(step_request());
    lock.unlock();
    result.before.reset(load(result.asked.first, nullptr));
    result.after.reset(load(result.asked.second, nullptr));
    lock.lock();
    if (!asked_ && asked_step_ == result.asked) {
        asked_step_.reset();
        done_step_ = std::move(result);
    }
}

gw_level *generator::load(const std::string &json, gw_error *error)
{
    gw_recipe_options recipe = gw_default_recipe_options();
    recipe.cache = cache_.get();
    recipe.context = this;
    recipe.progress = [](void *context, int, int) {
        auto *self = static_cast<generator *>(context);
        std::lock_guard<std::mutex> lock(self->mutex_);
        return !self->is_closing_ && (self->is_running_ || !self->asked_);
    };
    gw_load_options options = gw_default_load_options();
    options.recipe = &recipe;
    options.host = &host_;
    return gw_load_level_from_memory({json.data(), json.size()}, path_.c_str(), &options, error);
}

owned<gw_volume> generator::volume_of(const gw_level &level, gw_error *error) const
{
    gw_volume_options live = gw_default_volume_options();
    live.smooth = smooth_;
    live.smooth_borders = live.occlusion = true;
    live.host = &host_;
    owned<gw_volume> volume(gw_make_volume(&level, &live, error), gw_free);
    if (volume && !owned<gw_volume_uploads>(gw_remesh_volume(volume.get(), error), gw_free)) {
        volume.reset();
    }
    return volume;
}

generated generator::run(const std::string &json)
{
    double start = now_ms();
    generated result;
    gw_error error;
    result.json = json;
    result.level.reset(load(json, &error));
    if (result.level) {
        result.volume = volume_of(*result.level, &error);
    }
    if (result.volume) {
        result.assets.reset(gw_load_assets(result.level.get(), &host_, &error));
    } else {
        result.level.reset();
    }
    result.error = error.text;
    result.ms = now_ms() - start;
    return result;
}
