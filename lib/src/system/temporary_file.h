#pragma once

#include <filesystem>
#include <list>
#include <optional>

#include "system/platform.h"

namespace vbproc {

/// A new file that is removed again unless it is given its real name: by the destructor, or by Ctrl-C once
/// `clean_up_on_interrupt` has been called. Failures throw std::system_error.
class TemporaryFile {
public:
    explicit TemporaryFile(const std::filesystem::path& folder);
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile();

    [[nodiscard]] const platform::File& file() const { return *file_; }
    [[nodiscard]] const std::filesystem::path& path() const { return **name_; }

    /// Closes the file, and puts it in the place of `target` in one step.
    void rename_to(const std::filesystem::path& target);

private:
    void forget_name();

    std::optional<platform::File> file_;
    std::optional<std::list<std::filesystem::path>::iterator> name_;  ///< In the list that Ctrl-C goes through.
};

}  // namespace vbproc
