// The one file that includes spdlog.
#include "terminal.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <optional>

#include "progress_bar.h"

namespace vbproc::app {
namespace {

std::string_view environment(const char* name) {
    const char* const value = std::getenv(name);
    return value ? value : "";
}

bool takes_escape_codes(Channel channel) {
    return is_terminal(channel) && environment("TERM") != "dumb";
}

class Terminal final : public Console {
public:
    explicit Terminal(Verbosity verbosity)
        : verbosity_(verbosity), shows_progress_(verbosity != Verbosity::quiet && takes_escape_codes(Channel::err)) {
        if (verbosity != Verbosity::verbose) return;
        logger_.emplace("vbproc", std::make_shared<spdlog::sinks::stderr_sink_st>());
        logger_->set_pattern("[%H:%M:%S.%e] %v");
    }
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal() override { erase_bar(); }

    void write(Channel channel, std::span<const std::byte> bytes) override {
        const std::scoped_lock lock(mutex_);
        erase_bar();
        write_standard_stream(channel, bytes);
    }

    [[nodiscard]] bool is_terminal(Channel channel) const override { return vbproc::is_terminal(channel); }
    [[nodiscard]] bool has_color(Channel channel) const override {
        return takes_escape_codes(channel) && environment("NO_COLOR").empty();
    }
    [[nodiscard]] Verbosity verbosity() const override { return verbosity_; }

    void log(std::string_view line) override {
        if (!logger_) return;
        const std::scoped_lock lock(mutex_);
        erase_bar();
        logger_->log(spdlog::level::info, spdlog::string_view_t{printable(line)});
    }

    void progress(std::uint64_t done, std::uint64_t total, std::string_view unit) override {
        if (!shows_progress_) return;
        const std::scoped_lock lock(mutex_);
        if (done >= total) return erase_bar();
        const auto now = Clock::now();
        // Short jobs show no bar. One that a report's line has erased comes back at once.
        if (now - start_ < redraw_interval || (bar_width_ != 0 && now - drawn_ < redraw_interval)) return;
        drawn_ = now;
        std::string bar = progress_bar(done, total, unit, std::chrono::duration<double>(now - start_).count());
        bar.resize(std::max(bar.size(), bar_width_), ' ');
        bar_width_ = bar.size();
        draw('\r' + bar);
    }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::milliseconds redraw_interval{100};

    /// A bar that cannot be shown is no reason to fail.
    static void draw(const std::string& text) { std::fputs(text.c_str(), stderr); }

    void erase_bar() {
        if (bar_width_ != 0) draw('\r' + std::string(bar_width_, ' ') + '\r');
        bar_width_ = 0;
    }

    Verbosity verbosity_;
    bool shows_progress_;
    std::optional<spdlog::logger> logger_;
    std::mutex mutex_;
    Clock::time_point start_ = Clock::now();
    Clock::time_point drawn_;
    std::size_t bar_width_ = 0;  ///< 0 if no bar is showing.
};

}  // namespace

std::unique_ptr<Console> open_terminal(Verbosity verbosity) {
    return std::make_unique<Terminal>(verbosity);
}

}  // namespace vbproc::app
