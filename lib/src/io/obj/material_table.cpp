#include "io/obj/material_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <set>
#include <string_view>

#include "core/rules/model_files.h"
#include "core/words.h"
#include "io/side_file.h"

namespace vbproc::obj {
namespace {

/// Each costs a count of the file's lines, and says little after the first few.
constexpr std::size_t most_missing_libraries = 8;

/// Names may hold spaces, so a list of them is cut only after each ".mtl".
std::vector<std::string> library_names(std::string line) {
    std::erase(line, '"');
    const std::string lower = to_lower(line);
    std::vector<std::string> names;
    std::size_t start = 0;
    for (std::size_t at = lower.find(".mtl"); at != std::string::npos; at = lower.find(".mtl", at)) {
        at += std::string_view(".mtl").size();
        if (at == line.size() || (line[at] != ' ' && line[at] != '\t')) continue;
        names.emplace_back(trim(std::string_view(line).substr(start, at - start)));
        start = at;
    }
    const std::string_view last = trim(std::string_view(line).substr(start));
    if (!last.empty()) names.emplace_back(last);
    return names;
}

std::optional<InputFile> open_library(const InputFile& file, std::string_view name, const ReadOptions& options) {
    if (auto library = open_side_file(file, name, SideFileReach::anywhere, options)) return library;
    // Exporters write the path on the artist's machine, and the file then travels beside the model.
    const std::size_t slash = name.find_last_of("/\\");
    if (slash == std::string_view::npos) return std::nullopt;
    return open_side_file(file, name.substr(slash + 1), SideFileReach::anywhere, options);
}

/// Returns whether all were found.
bool read_libraries(const InputFile& file, std::span<const NameLine> lines, const ReadOptions& options,
                    MaterialLibrary& library, Findings& warnings) {
    std::set<std::string> seen;
    std::size_t missing = 0;
    for (const NameLine& line : lines) {
        for (const std::string& name : library_names(line.name)) {
            if (!seen.insert(name).second) continue;
            if (const std::optional<InputFile> mtl = open_library(file, name, options)) {
                read_mtl(*mtl, library, warnings);
            } else if (++missing <= most_missing_libraries) {
                warnings.push_back({.rule = &rules::obj_missing_mtl,
                                    .message = fmt::format("the material library {} was not found", in_quotes(name)),
                                    .location = locate(file, line.mark.offset, line.mark.length)});
            }
        }
    }
    if (missing > most_missing_libraries) {
        warnings.push_back({.rule = &rules::obj_missing_mtl,
                            .message = fmt::format("{} material libraries were not found in all", missing),
                            .location = file.location()});
    }
    return missing == 0;
}

/// What Blender, 3ds Max and Maya call the lack of a material.
bool means_no_material(std::string_view name) {
    return name.empty() || name == "(null)" || name == "None" || equal_ignoring_case(name, "default");
}

Finding unknown_materials(const InputFile& file, const std::vector<const NameLine*>& uses,
                          const MaterialLibrary& library) {
    const NameLine& first = *uses.front();
    Finding finding{.rule = &rules::obj_unknown_material,
                    .message = fmt::format("no material library defines {}", in_quotes(first.name)),
                    .location = locate(file, first.mark.offset, first.mark.length)};
    if (const std::size_t others = std::set(uses.begin(), uses.end()).size() - 1; others > 0) {
        finding.notes.push_back(fmt::format("nor {}", counted(others, "other material")));
    }
    std::vector<std::string_view> names;
    names.reserve(library.size());
    for (const NamedMaterial& entry : library) names.push_back(entry.name);
    if (const auto nearest = nearest_name(first.name, names))
        finding.help = fmt::format("did you mean {}?", in_quotes(*nearest));
    return finding;
}

std::uint32_t hash_of_name(std::string_view name) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>{}(name));
}

}  // namespace

void MaterialTable::use(NameLine line) {
    const auto next = static_cast<std::uint32_t>(materials_.size());
    const auto has_name = [&](std::uint32_t number) { return materials_[number].name == line.name; };
    current_ = line.name.empty() ? 0 : numbers_.find_or_add(hash_of_name(line.name), next, has_name);
    if (current_ == next) materials_.push_back(std::move(line));
}

std::vector<const Material*> MaterialTable::definitions_in(const MaterialLibrary& library) const {
    std::vector<const Material*> definitions(materials_.size());
    for (const NamedMaterial& entry : library) {
        const auto has_name = [&](std::uint32_t number) { return materials_[number].name == entry.name; };
        const std::uint32_t number = numbers_.find(hash_of_name(entry.name), has_name);
        if (number != IdTable::none && !definitions[number]) definitions[number] = &entry.material;
    }
    return definitions;
}

std::uint32_t MaterialTable::start_faces(std::size_t first_index, std::size_t first_vertex) {
    if (runs_.empty() || runs_.back().material != current_) runs_.push_back({current_, first_index, first_vertex});
    return current_;
}

void MaterialTable::fill_subsets(const InputFile& file, const ReadOptions& options, std::size_t index_count,
                                 Model& model, Findings& warnings) const {
    MaterialLibrary library;
    const bool complete = read_libraries(file, libraries_, options, library, warnings);
    if (materials_.size() == 1) return;

    const std::vector<const Material*> definitions = definitions_in(library);
    std::vector<Subset>& subsets = model.info.subsets;
    subsets.reserve(runs_.size());
    std::vector<const NameLine*> unknown;
    for (std::size_t i = 0; i < runs_.size(); ++i) {
        const FaceRun& run = runs_[i];
        const FaceRun next =
            i + 1 < runs_.size() ? runs_[i + 1] : FaceRun{0, index_count, model.vertices.positions.size()};
        const NameLine& use = materials_[run.material];
        subsets.push_back({use.name, run.first_index, next.first_index - run.first_index});
        if (const Material* material = definitions[run.material]) {
            subsets.back().material = *material;
        } else if (!means_no_material(use.name)) {
            unknown.push_back(&use);
        }
        if (next.first_vertex > run.first_vertex) {
            model.material_runs.push_back(
                {static_cast<std::uint32_t>(run.first_vertex), static_cast<std::uint32_t>(i)});
        }
    }
    if (std::ranges::none_of(subsets, [](const Subset& subset) { return subset.material.has_value(); })) {
        model.material_runs.clear();
    }
    if (complete && !unknown.empty()) warnings.push_back(unknown_materials(file, unknown, library));
}

}  // namespace vbproc::obj
