#include "jobs/batch/folder_walk.h"

#include <algorithm>
#include <set>
#include <system_error>
#include <utility>

#include "io/mesh_formats.h"
#include "system/platform.h"
#include "vbproc/error.h"

namespace vbproc {
namespace {

class FolderWalk {
public:
    FolderWalk(std::filesystem::path top, const WalkRules& rules, const WalkFilter& filter)
        : top_(std::move(top)), rules_(rules), filter_(filter) {
        for (const std::filesystem::path& folder : rules.skipped) first_visit(folder);
        // A link to a folder above the top is a loop too.
        std::error_code ignored;
        std::filesystem::path above = std::filesystem::canonical(top_, ignored);
        for (; above.has_relative_path(); above = above.parent_path()) first_visit(above);
        first_visit(above);
    }

    std::vector<std::string> run() {
        list("");
        while (!waiting_.empty()) {
            const std::string folder = waiting_.extract(waiting_.begin()).value().second;
            if (first_visit(top_ / folder)) list(folder);
        }
        std::ranges::sort(meshes_);
        return std::move(meshes_);
    }

private:
    bool first_visit(const std::filesystem::path& folder) {
        return visited_.insert(platform::status_of(folder).identity).second;
    }

    void list(const std::string& folder) {
        std::error_code error;
        std::filesystem::directory_iterator entry(top_ / folder, error);
        for (; !error && entry != std::filesystem::directory_iterator{}; entry.increment(error)) {
            const std::string name = entry->path().filename().string();
            // macOS leaves such a file of attributes beside each file on a foreign disk.
            if (!name.starts_with("._")) visit(*entry, folder.empty() ? name : std::string(folder).append("/") += name);
        }
        if (!error) return;
        if (folder.empty()) throw Error{"cannot read this folder: " + error.message(), {.file = top_.string()}};
        meshes_.push_back(folder);
    }

    void visit(const std::filesystem::directory_entry& entry, std::string relative) {
        std::error_code ignored;
        const bool is_folder = entry.is_directory(ignored);
        if (filter_ && !filter_(relative, is_folder)) return;
        if (is_folder) {
            waiting_.emplace(entry.is_symlink(ignored), std::move(relative));
        } else if (!entry.is_other(ignored) && is_wanted(entry.path())) {
            meshes_.push_back(std::move(relative));
        }
    }

    [[nodiscard]] bool is_wanted(const std::filesystem::path& file) const {
        if (rules_.takes) return rules_.takes(file);
        const FileKind kind = kind_of_file(file);
        return kind == FileKind::mesh || (kind == FileKind::raw && rules_.takes_raw);
    }

    std::filesystem::path top_;
    const WalkRules& rules_;
    const WalkFilter& filter_;
    std::set<platform::FileIdentity> visited_;
    /// Links come last, so that a folder with two names is known by its own.
    std::set<std::pair<bool, std::string>> waiting_;
    std::vector<std::string> meshes_;
};

}  // namespace

std::vector<std::string> meshes_under(const std::filesystem::path& folder, const WalkRules& rules,
                                      const WalkFilter& filter) {
    return FolderWalk{folder.empty() ? "." : folder, rules, filter}.run();
}

}  // namespace vbproc
