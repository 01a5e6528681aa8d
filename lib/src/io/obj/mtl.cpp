// tinyobjloader gives an MTL file its meaning, but reads `Kd 0.5` as red and `Ns abc` as 0, and knows no BOM or
// continued line. So it is handed a copy that our scanner has checked and completed.
#include "io/obj/mtl.h"

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <map>
#include <mutex>
#include <span>
#include <sstream>
#include <utility>
#include <vector>

#include "core/rules/model_files.h"
#include "core/words.h"
#include "io/foreign_formats.h"
#include "io/text/line_scanner.h"
#include "io/text/text_file.h"

namespace vbproc::obj {
namespace {

constexpr std::array<std::string_view, 4> color_keywords{"Kd", "Ka", "Ks", "Ke"};
constexpr std::array<std::string_view, 3> scalar_keywords{"Ns", "d", "Tr"};
/// tinyobjloader takes kilobytes for each material, so it gets only this many at a time.
constexpr std::size_t materials_per_batch = 32;
constexpr std::uint64_t largest_mtl = std::uint64_t{256} << 20;

std::string_view spelling_of(std::string_view word, std::span<const std::string_view> known) {
    const auto found =
        std::ranges::find_if(known, [&](std::string_view name) { return equal_ignoring_case(name, word); });
    return found == known.end() ? std::string_view{} : *found;
}

/// `Kd0.5`, or a keyword beside a no-break space: to skip it would give a wrong colour.
bool is_damaged_keyword(std::string_view word) {
    const std::string stem = LineScanner::stem_of(word);
    return stem.size() < word.size() && (stem == "newmtl" || !spelling_of(stem, color_keywords).empty() ||
                                         !spelling_of(stem, scalar_keywords).empty());
}

Material converted(const tinyobj::material_t& from) {
    const auto color = [](const tinyobj::real_t* rgb, float alpha = 1) { return Color{rgb[0], rgb[1], rgb[2], alpha}; };
    return {.diffuse = color(from.diffuse, from.dissolve),
            .ambient = color(from.ambient),
            .specular = color(from.specular),
            .emissive = color(from.emission),
            .power = from.shininess};
}

class MtlReader {
public:
    MtlReader(const TextChunk& text, MaterialLibrary& library, Findings& warnings)
        : text_(text), line_(text), library_(library), warnings_(warnings) {}

    void run() {
        for (; line_.next_line(); line_.rest_of_line()) {
            const std::string_view word = line_.keyword();
            if (equal_ignoring_case(word, "newmtl")) {
                start_material();
            } else if (word.contains('\0')) {
                line_.fail(word.data(), "this is not text");
            } else if (is_damaged_keyword(word)) {
                line_.refuse_keyword(word, "MTL", "put a space after the keyword");
            } else if (!names_.empty()) {
                copy_property(word);
            }
        }
        load_batch();
    }

private:
    void start_material() {
        if (names_.size() == materials_per_batch) load_batch();
        names_.push_back(line_.rest_of_line());
        clean_ += "newmtl m\n";
        has_diffuse_ = false;
    }

    void copy_property(std::string_view word) {
        if (const std::string_view color = spelling_of(word, color_keywords); !color.empty()) {
            copy_color(color);
        } else if (const std::string_view scalar = spelling_of(word, scalar_keywords); !scalar.empty()) {
            static_cast<void>(line_.take("-halo"));
            fmt::format_to(std::back_inserter(clean_), "{} {}\n", scalar, finite_number());
            if (!line_.at_line_end()) line_.fail(line_.position(), fmt::format("{} takes one number", scalar));
        } else if (equal_ignoring_case(word, "map_Kd") && !has_diffuse_) {
            clean_ += "Kd 1 1 1\n";  // The texture is multiplied by it.
        }
    }

    void copy_color(std::string_view keyword) {
        const char* const start = line_.position();
        if (line_.take("spectral") || line_.take("xyz")) return warn_of_color_space(LineScanner::word_at(start));
        Color color{};
        std::size_t count = 0;
        do {
            color[count++] = finite_number();
        } while (count < color.size() && !line_.at_line_end());
        if (count == 2 || !line_.at_line_end()) line_.fail(start, fmt::format("{} takes one number or three", keyword));
        if (count == 1) color.fill(color[0]);
        fmt::format_to(std::back_inserter(clean_), "{} {} {} {}\n", keyword, color[0], color[1], color[2]);
        has_diffuse_ = has_diffuse_ || keyword == "Kd";
    }

    float finite_number() {
        const char* const start = line_.position();
        const float value = line_.number(decimals_);
        if (!std::isfinite(value)) line_.fail(start, "a material's numbers must be finite");
        return value;
    }

    void warn_of_color_space(std::string_view word) {
        if (std::exchange(warned_, true)) return;
        warnings_.push_back({.rule = &rules::mesh_ignored_data,
                             .message = "only colours given as r g b are read; skipped the others",
                             .location = text_.locate(word)});
    }

    void load_batch() {
        std::istringstream stream(std::exchange(clean_, {}));
        std::map<std::string, int> numbers;
        std::vector<tinyobj::material_t> materials;
        materials.reserve(names_.size());
        tinyobj::LoadMtl(&numbers, &materials, &stream, nullptr, nullptr);
        for (std::size_t i = 0; i < names_.size(); ++i) {
            library_.push_back({std::move(names_[i]), converted(materials.at(i))});
        }
        names_.clear();
    }

    const TextChunk& text_;
    LineScanner line_;
    DigitReader decimals_;
    MaterialLibrary& library_;
    Findings& warnings_;
    std::string clean_;
    std::vector<std::string> names_;  ///< Of the materials in `clean_`.
    bool has_diffuse_ = false;
    bool warned_ = false;
};

/// The models of a batch often share a library, and reading it costs a fifth of what a small model does.
class LatestLibrary {
public:
    bool append_if_same(std::string_view text, MaterialLibrary& library) {
        const std::scoped_lock lock(mutex_);
        if (text != text_) return false;
        library.append_range(materials_);
        return true;
    }

    void remember(std::string_view text, std::span<const NamedMaterial> materials) {
        constexpr std::size_t largest = 64UZ << 10;
        if (text.size() > largest) return;
        MaterialLibrary copy(materials.begin(), materials.end());
        const std::scoped_lock lock(mutex_);
        text_ = text;
        materials_ = std::move(copy);
    }

private:
    std::mutex mutex_;
    std::string text_;
    MaterialLibrary materials_;
};

}  // namespace

void read_mtl(const InputFile& file, MaterialLibrary& library, Findings& warnings) {
    if (file.size() > largest_mtl) {
        throw Error{
            fmt::format("the file is larger than the limit of {} MiB for a material library", largest_mtl >> 20),
            file.location()};
    }
    refuse_lfs_pointer(file);
    const InputFile utf8 = as_utf8(file);
    TextChunk text;
    text.load_head(utf8, utf8.size());

    static LatestLibrary latest;
    if (latest.append_if_same(text.text(), library)) return;
    const std::size_t materials_before = library.size();
    const std::size_t warnings_before = warnings.size();
    MtlReader(text, library, warnings).run();
    if (warnings.size() == warnings_before) latest.remember(text.text(), std::span{library}.subspan(materials_before));
}

}  // namespace vbproc::obj
