#include "jobs/file_guard.h"

#include <fmt/core.h>

#include <system_error>
#include <utility>

#include "core/case_folding.h"
#include "core/words.h"
#include "io/foreign_formats.h"
#include "io/mesh_formats.h"
#include "report/renderer.h"
#include "system/input_file.h"
#include "system/output_file.h"
#include "vbproc/mesh_io.h"

namespace vbproc {
namespace {

using FileType = platform::FileStatus::Type;

/// What the file seems to be, if that is worth keeping.
std::string_view precious_kind(const std::filesystem::path& path) {
    if (const std::string_view foreign = foreign_format_of(path); !foreign.empty()) return foreign;
    if (equal_ignoring_case(path.extension().string(), ".jsonc")) return "a state";
    const FileKind kind = kind_of_file(path);
    if (kind == FileKind::mesh) return "a mesh";
    if (kind == FileKind::dump) return {};
    const auto format = dump_format_of(path);
    if (kind == FileKind::other && format && format != DumpFormat::text) {
        return "a file that is not one of vbproc's dumps or reports";
    }
    // `mtllib` may name any file.
    const std::string lines = '\n' + InputFile{path}.head(4096);
    return !lines.contains("\nnewmtl ") ? std::string_view{} : "an OBJ material library";
}

/// What would be lost with the file; empty for one of our dumps or reports, even under a name that misleads.
std::string_view lost_with(const std::filesystem::path& path) {
    const std::string_view kind = precious_kind(path);
    if (kind.empty()) return {};
    const InputFile file{path};
    return starts_like_report(file.head(512)) || holds_dump(file) ? std::string_view{} : kind;
}

/// `-`, or a link such as /dev/stdout.
bool names_stdout(const std::filesystem::path& path, const platform::FileStatus& status) {
    if (path == "-") return true;
    return status.is_link && status.type != FileType::missing &&
           status.identity == platform::status_of(Channel::out).identity;
}

}  // namespace

std::string_view what_is_lost(const PlannedOutput& output) {
    if (output.is_stdout || output.status.type != FileType::regular || output.status.size == 0) return {};
    const std::string_view lost = lost_with(output.path);
    return lost.empty() && output.status.is_link ? lost_with(follow_links(output.path)) : lost;
}

void FileGuard::add_input(const std::filesystem::path& path, const platform::FileStatus& status) {
    if (status.type != FileType::regular) return;
    const std::scoped_lock lock(mutex_);
    inputs_.try_emplace(status.identity, path.string());
}

PlannedOutput FileGuard::plan_output(const std::filesystem::path& path, std::string purpose) {
    PlannedOutput output = claim_output(path, platform::status_of(path), std::move(purpose), nullptr);
    require_replaceable(output);
    return output;
}

void FileGuard::require_replaceable(const PlannedOutput& output) const {
    require_no_input(output);
    if (force_) return;
    const std::string_view lost = what_is_lost(output);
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

PlannedOutput FileGuard::claim_output(std::filesystem::path path, const platform::FileStatus& status,
                                      std::string purpose, const std::filesystem::path* within) {
    const Location where{.file = path.string()};
    PlannedOutput output{std::move(path), where.file == "-" ? platform::status_of(Channel::out) : status};
    output.is_stdout = names_stdout(output.path, output.status);
    if (output.status.type == FileType::folder || !output.path.has_filename()) {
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
    const Claim claim{where.file, std::move(purpose)};
    const std::string key = fold_case(real);
    const auto [earlier, is_new] = claims_.try_emplace(key, claim);
    if (!is_new) refuse_clash(earlier->second, claim);
    claim_folders_above(key, claim);
    return output;
}

void FileGuard::claim_folders_above(std::string key, Claim claim) {
    claim.is_folder = true;
    for (std::size_t slash = key.rfind('/'); slash != std::string::npos; slash = key.rfind('/')) {
        key.resize(slash);
        const auto [earlier, is_new] = claims_.try_emplace(key, claim);
        if (is_new) continue;
        if (earlier->second.is_folder) return;
        refuse_clash(earlier->second, claim);
    }
}

void FileGuard::refuse_clash(const Claim& other, const Claim& claim) {
    const Location where{.file = claim.path};
    const std::string help = "rename one, or write them to different folders";
    if (other.is_folder || claim.is_folder) {
        const Claim& file = claim.is_folder ? other : claim;
        const Claim& inner = claim.is_folder ? claim : other;
        throw Error{fmt::format("{} would be a file here, but {} needs a folder", file.purpose, inner.purpose),
                    {.file = file.path},
                    help};
    }
    std::string message = fmt::format("{} and {} would share this output", other.purpose, claim.purpose);
    if (other.path != claim.path) {
        const bool by_case = fold_case(other.path) == fold_case(claim.path);
        message += by_case ? fmt::format(" on some systems: {} differs in letter case alone", other.path)
                           : fmt::format(", which is also {}", other.path);
    }
    throw Error{message, where, other.purpose == claim.purpose ? "name that mesh only once" : help};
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
