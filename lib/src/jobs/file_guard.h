#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>

#include "system/platform.h"

namespace vbproc {

/// An output that the guard has agreed to.
struct PlannedOutput {
    std::filesystem::path path;
    platform::FileStatus status;  ///< Of what is there now.
    bool is_stdout = false;       ///< `-`, or another name for it.

    /// Whether bytes that are written cannot be taken back.
    [[nodiscard]] bool is_direct() const { return is_stdout || status.type == platform::FileStatus::Type::stream; }
};

/// What the output would replace, such as "a mesh"; empty if that needs no --force.
[[nodiscard]] std::string_view what_is_lost(const PlannedOutput& output);

/// Sees that nothing is lost: no output may be an input or another output, nor, unless forced, a mesh or a state.
/// Files are compared by identity, so links count. Any thread may call it.
class FileGuard {
public:
    explicit FileGuard(bool force) : force_(force) {}

    /// Protects a file from now on, also against the outputs that are planned already. It need not exist.
    void add_input(const std::filesystem::path& path) { add_input(path, platform::status_of(path)); }
    void add_input(const std::filesystem::path& path, const platform::FileStatus& status);

    /// Throws Error if the output is not allowed. `purpose` is for messages: "the report", "the dump of a.obj".
    [[nodiscard]] PlannedOutput plan_output(const std::filesystem::path& path, std::string purpose);

    /// The first half of `plan_output`: it is no input, no other output has its name, and it lies in the folder
    /// `within`, if one is given, when all links are followed.
    [[nodiscard]] PlannedOutput claim_output(std::filesystem::path path, const platform::FileStatus& status,
                                             std::string purpose, const std::filesystem::path* within);
    /// The second half, which looks into the file that is there now.
    void require_replaceable(const PlannedOutput& output) const;

    /// Throws Error if the output has turned out to be an input.
    void require_no_input(const PlannedOutput& output) const;

private:
    struct Claim {
        std::string path;
        std::string purpose;
        bool is_folder = false;  ///< The claim is to a folder above that output.
    };

    void claim_folders_above(std::string key, Claim claim);
    [[noreturn]] static void refuse_clash(const Claim& other, const Claim& claim);

    std::string real_path(const PlannedOutput& output);
    const std::string& real_folder(const std::filesystem::path& folder);

    bool force_;
    mutable std::mutex mutex_;
    std::map<platform::FileIdentity, std::string> inputs_;
    std::unordered_map<std::string, Claim> claims_;              ///< By real path, with letter case folded.
    std::unordered_map<std::string, std::string> real_folders_;  ///< Most outputs share their folder.
};

}  // namespace vbproc
