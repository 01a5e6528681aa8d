#include "system/temporary_file.h"

#include <fmt/core.h>

#include <atomic>
#include <mutex>
#include <system_error>

namespace vbproc {
namespace {

// A signal handler can take no lock. So it leaves the clean-up to the last thread that is changing the list of names,
// if there is one, and no thread starts a change once a signal has come.
std::list<std::filesystem::path> temporary_names;
std::mutex temporary_names_mutex;
std::atomic<int> changes_under_way = 0;
std::atomic<int> pending_signal = 0;

[[noreturn]] void clean_up_and_end() {
    for (const std::filesystem::path& name : temporary_names) platform::remove_file(name);
    platform::end_by_signal(pending_signal);
}

/// While one exists, files and the list of their names may disagree.
class NameChange {
public:
    NameChange() {
        ++changes_under_way;
        if (pending_signal == 0) return;
        leave();
        platform::wait_forever();
    }
    NameChange(const NameChange&) = delete;
    NameChange& operator=(const NameChange&) = delete;
    ~NameChange() { leave(); }

private:
    static void leave() {
        if (--changes_under_way == 0 && pending_signal != 0) clean_up_and_end();
    }
};

}  // namespace

void clean_up_on_interrupt() {
    platform::on_interrupt([](int signal) {
        pending_signal = signal;
        if (changes_under_way == 0) clean_up_and_end();
    });
}

TemporaryFile::TemporaryFile(const std::filesystem::path& folder) {
    static const std::uint64_t process = platform::process_id();
    static std::atomic<std::uint64_t> serial = 0;
    const NameChange change;
    std::filesystem::path name;
    while (!file_) {
        name = folder / fmt::format(".vbproc-{}-{}.tmp", process, serial++);
        try {
            file_ = platform::File::create(name);
        } catch (const std::system_error& error) {
            // A killed process, or one on another machine, may have had the same id.
            if (error.code() != std::errc::file_exists) throw;
        }
    }
    const std::scoped_lock lock(temporary_names_mutex);
    name_ = temporary_names.insert(temporary_names.end(), std::move(name));
}

TemporaryFile::~TemporaryFile() {
    if (!name_) return;
    file_.reset();
    const NameChange change;
    platform::remove_file(path());
    forget_name();
}

void TemporaryFile::rename_to(const std::filesystem::path& target) {
    file_->close();
    const NameChange change;
    std::filesystem::rename(path(), target);
    forget_name();
}

void TemporaryFile::forget_name() {
    const std::scoped_lock lock(temporary_names_mutex);
    temporary_names.erase(*name_);
    name_.reset();
}

}  // namespace vbproc
