#include "jobs/detail_rows.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "core/json_value.h"
#include "core/words.h"
#include "vbproc/commands/console.h"

namespace vbproc {

std::string detail_row(std::string_view label, std::string_view value) {
    return fmt::format("  {:<13}{}\n", label, value);
}

std::string code_and_flags(Fvf fvf) {
    return fmt::format("{:#05x} {}", fvf.code(), to_string(fvf));
}

std::string stage_words(const TexcoordIndices& indices) {
    std::vector<std::string> stages;
    for (std::size_t stage = 0; stage < indices.size(); ++stage) {
        if (const auto set = indices[stage]) stages.push_back(fmt::format("stage {} reads set {}", stage, *set));
    }
    return fmt::to_string(fmt::join(stages, ", "));
}

std::string camera_rows(const Matrix& view, const Matrix& projection) {
    return detail_row("view", JsonValue(view.rows).one_line()) +
           detail_row("projection", JsonValue(projection.rows).one_line());
}

std::string indices_row(const std::filesystem::path& file, std::size_t count, std::uint32_t bits) {
    return detail_row("indices", fmt::format("{}: {} of {} bits", printable(file.string()),
                                             counted(count, "index", "indices"), bits));
}

std::string subset_rows(std::span<const Subset> subsets) {
    constexpr std::size_t most_subsets = 100;
    std::string text;
    for (const Subset& subset : subsets.first(std::min(subsets.size(), most_subsets))) {
        text += detail_row("subset",
                           fmt::format("{}{} from index {}", subset.name.empty() ? "" : printable(subset.name) + ": ",
                                       counted(subset.index_count / 3, "triangle"), subset.first_index));
    }
    if (subsets.size() > most_subsets) text += detail_row("", "and more, which --report json lists");
    return text;
}

}  // namespace vbproc
