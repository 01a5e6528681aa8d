// FVF codes to and from the names in d3d9types.h.
#include <fmt/core.h>

#include <vector>

#include "core/rules/fvf_spelling.h"
#include "core/splitting.h"
#include "core/words.h"
#include "vbproc/fvf.h"

namespace vbproc {
namespace {

/// A name for the value `bits` in the bit field `field`.
struct FvfWord {
    std::string name;
    std::uint32_t bits = 0;
    std::uint32_t field = 0;
};

/// In the order in which they are printed.
const std::vector<FvfWord>& fvf_words() {
    static const std::vector<FvfWord> words = [] {
        std::vector<FvfWord> all{{"XYZ", Fvf::xyz, Fvf::position_mask},
                                 {"XYZRHW", Fvf::xyzrhw, Fvf::position_mask},
                                 {"XYZW", Fvf::xyzw, Fvf::position_mask}};
        for (std::uint32_t betas = 1; betas <= 5; ++betas) {
            all.push_back({fmt::format("XYZB{}", betas), Fvf::xyzb(betas), Fvf::position_mask});
        }
        const auto add_flag = [&](const char* name, std::uint32_t bits) { all.push_back({name, bits, bits}); };
        add_flag("LASTBETA_UBYTE4", Fvf::lastbeta_ubyte4);
        add_flag("LASTBETA_D3DCOLOR", Fvf::lastbeta_d3dcolor);
        add_flag("NORMAL", Fvf::normal);
        add_flag("PSIZE", Fvf::psize);
        add_flag("DIFFUSE", Fvf::diffuse);
        add_flag("SPECULAR", Fvf::specular);
        for (std::uint32_t sets = 0; sets <= max_texcoord_sets; ++sets) {
            all.push_back({fmt::format("TEX{}", sets), Fvf::tex(sets), Fvf::tex(0xf)});
        }
        for (std::uint32_t set = 0; set < max_texcoord_sets; ++set) {
            for (std::uint32_t floats = 1; floats <= 4; ++floats) {
                all.push_back({fmt::format("TEXCOORDSIZE{}({})", floats, set), Fvf::texcoord_size_bits(set, floats),
                               Fvf::texcoord_size_bits(set, 1)});
            }
        }
        add_flag("RESERVED0", 0x1);
        add_flag("RESERVED2", 0x6000);
        return all;
    }();
    return words;
}

std::string spell_fvf(Fvf fvf, std::string_view prefix, std::string_view separator) {
    std::string text;
    std::uint32_t rest = fvf.code();
    for (const FvfWord& word : fvf_words()) {
        if (word.bits == 0 || (rest & word.field) != word.bits) continue;
        text.append(text.empty() ? "" : separator).append(prefix).append(word.name);
        rest &= ~word.bits;
    }
    if (rest != 0 || text.empty()) text.append(text.empty() ? "" : separator).append(fmt::format("{:#x}", rest));
    return text;
}

/// `key` is a `name_key` that names no FVF word.
std::string unknown_word_help(const std::string& key) {
    if (parse_dword("0x" + key)) return fmt::format("a hexadecimal code needs its prefix: 0x{}", key);
    if (key.starts_with("texcoord")) return "write TEXCOORDSIZEn(i), for n floats from 1 to 4 in the set i from 0 to 7";
    if (key.starts_with("tex") && parse_dword(key.substr(3))) return "TEXn counts the texcoord sets, from TEX0 to TEX8";
    if (key.ends_with(".json")) return "a file with a vertex declaration goes after --src-decl";
    std::vector<std::string_view> names;
    for (const FvfWord& word : fvf_words()) names.push_back(word.name);
    if (const auto nearest = nearest_name(key, names)) return fmt::format("did you mean {}?", *nearest);
    return "an FVF is a 32-bit number such as 0x1c4, or flags such as XYZRHW|DIFFUSE|TEX1";
}

FvfWord read_fvf_word(std::string_view typed, const Location& where) {
    if (const auto number = parse_dword(typed)) return {std::string(typed), *number, 0};
    std::string key = name_key(typed);
    std::erase(key, ' ');
    if (key.starts_with("d3dfvf")) key.erase(0, 6);
    for (const FvfWord& word : fvf_words()) {
        if (name_key(word.name) == key) return word;
    }
    throw Error{typed.empty() ? "an FVF flag is missing" : "unknown FVF flag " + in_quotes(typed), where,
                unknown_word_help(key)};
}

std::optional<std::string> why_unusable(Fvf fvf, FvfUse use) {
    if (auto problem = fvf_problem(fvf)) return problem;
    if (fvf.position() == 0) return "it has no position";
    if (use == FvfUse::destination && fvf.position() != Fvf::xyzrhw) return "its position is not XYZRHW";
    return std::nullopt;
}

/// The usable code that `text` would be with 0x before it.
std::optional<Fvf> as_hexadecimal(std::string_view text, FvfUse use) {
    const auto code = parse_dword(std::string("0x").append(text));
    if (!code || why_unusable(Fvf{*code}, use)) return std::nullopt;
    return Fvf{*code};
}

void warn_of_overlap(const FvfWord& earlier, const FvfWord& later, const Location& where, Findings& warnings) {
    const std::uint32_t sum = earlier.bits | later.bits;
    const auto named = std::ranges::find_if(
        fvf_words(), [&](const FvfWord& word) { return word.field == later.field && word.bits == sum; });
    warnings.push_back({.rule = &rules::fvf_flags_overlap,
                        .message = fmt::format("{}|{} is {}", earlier.name, later.name,
                                               named == fvf_words().end() ? fmt::format("{:#x}", sum) : named->name),
                        .location = where,
                        .label = "these two are values of one bit field, not flags",
                        .help = fmt::format("keep one of {} and {}", earlier.name, later.name)});
}

}  // namespace

std::string to_string(Fvf fvf) {
    return spell_fvf(fvf, "", "|");
}

std::string to_c_expression(Fvf fvf) {
    return spell_fvf(fvf, "D3DFVF_", " | ");
}

Fvf parse_fvf(std::string_view text, FvfUse use, const Location& where, Findings& warnings) {
    text = trim(text);
    // As a #define has it.
    if (text.starts_with('(') && text.ends_with(')')) text = text.substr(1, text.size() - 2);

    std::uint32_t code = 0;
    std::vector<FvfWord> first_in_field;
    for (const std::string_view part : split_at(text, "|+,")) {
        const FvfWord word = read_fvf_word(trim(part), where);
        const auto earlier = std::ranges::find(first_in_field, word.field, &FvfWord::field);
        if (earlier == first_in_field.end()) {
            first_in_field.push_back(word);
        } else if (word.field != 0 && earlier->bits != word.bits) {
            warn_of_overlap(*earlier, word, where, warnings);
        }
        code |= word.bits;
    }

    const Fvf fvf{code};
    const auto problem = why_unusable(fvf, use);
    if (!problem) return fvf;
    const auto likelier = as_hexadecimal(text, use);
    const std::string help = likelier ? fmt::format("write 0x{} for {}", text, to_string(*likelier)) : "";
    if (likelier) {
        warnings.push_back({.rule = &rules::fvf_looks_hexadecimal,
                            .message = fmt::format("{} is read as decimal, which is {}", text, to_string(fvf)),
                            .location = where,
                            .label = *problem,
                            .help = help});
    }
    if (use == FvfUse::source) {
        const std::string rule = likelier ? fmt::format(" [{}]", rules::fvf_looks_hexadecimal.id) : "";
        throw Error{fmt::format("{:#x} ({}) is not a source FVF: {}{}", code, to_string(fvf), *problem, rule), where,
                    help};
    }
    return fvf;
}

}  // namespace vbproc
