#include "io/side_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <string>
#include <system_error>

#include "core/words.h"

namespace vbproc {
namespace {

namespace fs = std::filesystem;

fs::path or_current_folder(const fs::path& folder) {
    return folder.empty() ? "." : folder;
}

/// Of several matches the first by name, so that the folder's order does not matter.
std::optional<fs::path> entry_ignoring_case(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return folder / name;
    std::optional<fs::path> best;
    for (fs::directory_iterator entry(or_current_folder(folder), error), end; entry != end; entry.increment(error)) {
        const fs::path found = entry->path().filename();
        if (equal_ignoring_case(found.string(), name.string()) && (!best || folder / found < *best)) {
            best = folder / found;
        }
    }
    return best;
}

std::optional<fs::path> find_ignoring_case(const fs::path& folder, const fs::path& name) {
    std::optional<fs::path> path = folder;
    for (const fs::path& part : name) {
        if (path) path = entry_ignoring_case(*path, part);
    }
    return path;
}

/// On Windows, bytes that are not UTF-8 name no file.
bool can_name_a_file(const std::string& name) {
    try {
        return !fs::path{name}.empty() && !name.contains('\0');
    } catch (const fs::filesystem_error&) {
        return false;
    }
}

bool lies_under(const fs::path& folder, const fs::path& file) {
    std::error_code error;
    const fs::path inside = fs::relative(file, or_current_folder(folder), error);
    return !error && !inside.empty() && *inside.begin() != "..";
}

}  // namespace

std::optional<InputFile> open_side_file(const InputFile& model, std::string_view name, SideFileReach reach,
                                        const ReadOptions& options) {
    std::string spelling(name);
    std::ranges::replace(spelling, '\\', '/');
    while (spelling.starts_with("./")) spelling.erase(0, spelling.find_first_not_of('/', 1));
    if (!can_name_a_file(spelling)) return std::nullopt;

    const fs::path folder = model.path().parent_path();
    fs::path path = folder / spelling;
    std::error_code ignored;
    fs::file_status status = fs::status(path, ignored);
    if (!fs::exists(status)) {
        path = find_ignoring_case(folder, spelling).value_or(path);
        status = fs::status(path, ignored);
    }
    if (!fs::exists(status)) return std::nullopt;
    if (reach == SideFileReach::under_model_folder && !lies_under(folder, path)) {
        throw Error{fmt::format("{} lies outside the model's folder", in_quotes(name)), model.location(),
                    "move that file into the model's folder, and name it there"};
    }
    if (!fs::is_regular_file(status)) {
        throw Error{fmt::format("{} is not a regular file", in_quotes(name)), model.location()};
    }
    if (options.on_side_file) options.on_side_file(path);
    return InputFile{path};
}

}  // namespace vbproc
