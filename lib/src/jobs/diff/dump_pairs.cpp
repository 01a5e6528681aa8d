#include "jobs/diff/dump_pairs.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <string>

#include "core/words.h"
#include "io/dump/text_table.h"
#include "io/mesh_formats.h"
#include "jobs/batch/folder_walk.h"
#include "vbproc/mesh_io.h"

namespace vbproc {
namespace {

using Names = std::vector<std::string>;

bool is_index_file(const std::filesystem::path& file) {
    return equal_ignoring_case(file.extension().string(), ".ib");
}

bool is_compared_as_bytes(const std::filesystem::path& file) {
    return is_index_file(file) || dump_format_of(file) == DumpFormat::text;
}

/// States, reports and notes may lie among the dumps.
bool looks_like_dump(const std::filesystem::path& file) {
    const std::optional<DumpFormat> format = dump_format_of(file);
    if (!format) return is_index_file(file);
    if (format == DumpFormat::text) return is_text_table(file);
    return format == DumpFormat::vbd || kind_of_file(file) != FileKind::other;
}

Names names_only_in(const Names& names, const Names& others) {
    Names only;
    std::ranges::set_difference(names, others, std::back_inserter(only));
    return only;
}

bool is_there(const std::filesystem::path& file) {
    std::error_code ignored;
    return std::filesystem::exists(file, ignored);
}

}  // namespace

std::vector<DumpPair> pair_dumps(const std::filesystem::path& a, const std::filesystem::path& b) {
    const Names in_a = meshes_under(a, {.skipped = {b}, .takes = looks_like_dump});
    const Names in_b = meshes_under(b, {.skipped = {a}, .takes = looks_like_dump});

    // A file that is there but too damaged to look like a dump is still paired, so that reading it says what is wrong.
    std::map<std::string, DumpPair> pairs;
    for (const std::string& name : in_a) pairs[name] = {a / name, b / name};
    std::map<std::filesystem::path, std::array<Names, 2>> by_stem;
    const auto note_alone = [&](const std::string& name, std::size_t side) {
        if (!is_compared_as_bytes(name))
            by_stem[std::filesystem::path{name}.replace_extension()].at(side).push_back(name);
    };
    for (const std::string& name : names_only_in(in_a, in_b)) {
        pairs[name].has_b = is_there(b / name);
        if (!pairs[name].has_b) note_alone(name, 0);
    }
    for (const std::string& name : names_only_in(in_b, in_a)) {
        pairs[name] = {a / name, b / name, is_there(a / name)};
        if (!pairs[name].has_a) note_alone(name, 1);
    }
    for (const auto& [stem, alone] : by_stem) {
        if (alone[0].size() != 1 || alone[1].size() != 1) continue;
        pairs[alone[0].front()] = {a / alone[0].front(), b / alone[1].front()};
        pairs.erase(alone[1].front());
    }

    std::vector<DumpPair> sorted;
    sorted.reserve(pairs.size());
    for (auto& [name, pair] : pairs) {
        pair.as_bytes = is_compared_as_bytes(name);
        sorted.push_back(std::move(pair));
    }
    return sorted;
}

}  // namespace vbproc
