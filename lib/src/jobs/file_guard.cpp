#include "jobs/file_guard.h"

#include <fmt/core.h>

#include <system_error>
#include <utility>

#include "core/case_folding.h"
#include "core/words.h"
#include "io/mesh_formats.h"
#include "report/renderer.h"
#include "system/input_file.h"
#include "system/output_file.h"
#include "vbproc/mesh_io.h"

namespace vbproc {
namespace {

using FileType = platform::FileStatus::Type;

/// What would be lost with the file at `path`; empty if it is one of our dumps or reports, or no mesh or state.
std::string_view what_is_lost(const std::filesystem::path& path) {
    if (equal_ignoring_case(path.extension().string(), ".mtl")) return "a material library";
    const FileKind kind = kind_of_file(path);
    if (kind == FileKind::mesh) return "a mesh";
    const auto format = dump_format_of(path);
    if (kind != FileKind::other || !format || format == DumpFormat::text) return {};
    if (starts_like_report(InputFile{path}.head(512))) return {};
    return "a file that is not one of vbproc's dumps or reports";
}

/// `-`, or a link such as /dev/stdout.
bool names_stdout(const std::filesystem::path& path, const platform::FileStatus& status) {
    if (path == "-") return true;
    return status.is_link && status.type != FileType::missing &&
           status.identity == platform::status_of(Channel::out).identity;
}

}  // namespace

void FileGuard::add_input(const std::filesystem::path& path) {
    const platform::FileStatus status = platform::status_of(path);
    if (status.type != FileType::regular) return;
    const std::scoped_lock lock(mutex_);
    inputs_.try_emplace(status.identity, path.string());
}

PlannedOutput FileGuard::plan_output(const std::filesystem::path& path, std::string purpose) {
    PlannedOutput output = claim_output(path, std::move(purpose), nullptr);
    require_replaceable(output);
    return output;
}

void FileGuard::require_replaceable(const PlannedOutput& output) const {
    require_no_input(output);
    if (force_ || output.is_stdout || output.status.type != FileType::regular || output.status.size == 0) return;
    std::string_view lost = what_is_lost(output.path);
    if (lost.empty() && output.status.is_link) lost = what_is_lost(follow_links(output.path));
    if (lost.empty()) return;
    throw Error{fmt::format("this output would replace {}", lost),
                {.file = output.path.string()},
                "choose another name, or give --force to replace it"};
}

void FileGuard::require_no_input(const PlannedOutput& output) const {
    if (output.status.type != FileType::regular) return;
    const std::scoped_lock lock(mutex_);
    const auto input = inputs_.find(output.status.identity);
    if (input == inputs_.end()) return;
    throw Error{fmt::format("this output would replace the input {}", input->second),
                {.file = output.path.string()},
                "choose another name or folder for the output"};
}

PlannedOutput FileGuard::claim_output(const std::filesystem::path& path, std::string purpose,
                                      const std::filesystem::path* within) {
    const Location where{.file = path.string()};
    PlannedOutput output{path, path == "-" ? platform::status_of(Channel::out) : platform::status_of(path)};
    output.is_stdout = names_stdout(path, output.status);
    if (output.status.type == FileType::folder || !path.has_filename()) {
        throw Error{fmt::format("{} needs the name of a file, and this is a folder", purpose), where};
    }
    require_no_input(output);
    if (output.status.type == FileType::stream && !output.is_stdout) return output;

    const std::scoped_lock lock(mutex_);
    const std::string real = output.is_stdout ? "-" : real_path(output);
    if (within && !real.starts_with(real_folder(*within))) {
        throw Error{fmt::format("{} would leave the output folder: a link leads to {}", purpose, real), where,
                    "remove the link, or name the folder that it leads to"};
    }
    const auto [earlier, is_new] = claims_.try_emplace(fold_case(real), Claim{where.file, purpose});
    if (is_new) return output;
    const Claim& other = earlier->second;
    std::string message = fmt::format("{} and {} would share this output", other.purpose, purpose);
    if (other.path != where.file) {
        const bool by_case = fold_case(other.path) == fold_case(where.file);
        message += by_case ? fmt::format(" on some systems: {} differs in letter case alone", other.path)
                           : fmt::format(", which is also {}", other.path);
    }
    throw Error{message, where, "rename one, or write them to different folders"};
}

std::string FileGuard::real_path(const PlannedOutput& output) {
    try {
        const std::filesystem::path path = output.status.is_link ? follow_links(output.path) : output.path;
        return real_folder(path.parent_path()) + path.filename().string();
    } catch (const std::system_error& error) {
        throw Error{"cannot write this file: " + error.code().message(), {.file = output.path.string()}};
    }
}

const std::string& FileGuard::real_folder(const std::filesystem::path& folder) {
    std::string& real = real_folders_[folder.string()];
    if (real.empty()) {
        real = (std::filesystem::weakly_canonical(std::filesystem::current_path() / folder) / "").generic_string();
    }
    return real;
}

}  // namespace vbproc
