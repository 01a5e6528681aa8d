// Which FVFs programs use. The rarities are judgements, not counts.
#include "diagnose/usual_fvfs.h"

#include <algorithm>
#include <array>

#include "vbproc/layout_guess.h"

namespace vbproc {
namespace {

struct FvfPart {
    std::uint32_t bits = 0;
    double rarity = 0;
};

constexpr std::array<FvfPart, 13> position_parts{{
    {Fvf::xyz, 0},
    {Fvf::xyzrhw, 1},
    {Fvf::xyzw, 6},
    {Fvf::xyzb(1), 3.5},
    {Fvf::xyzb(2), 4},
    {Fvf::xyzb(3), 4},
    {Fvf::xyzb(4), 6},
    {Fvf::xyzb(1) | Fvf::lastbeta_ubyte4, 5},
    {Fvf::xyzb(2) | Fvf::lastbeta_ubyte4, 4.5},
    {Fvf::xyzb(3) | Fvf::lastbeta_ubyte4, 4.5},
    {Fvf::xyzb(4) | Fvf::lastbeta_ubyte4, 4},
    {Fvf::xyzb(5) | Fvf::lastbeta_ubyte4, 5},
    {Fvf::xyzb(4) | Fvf::lastbeta_d3dcolor, 7},
}};
constexpr std::array<FvfPart, 4> normal_and_psize_parts{
    {{0, 0.25}, {Fvf::normal, 0}, {Fvf::psize, 5}, {Fvf::normal | Fvf::psize, 8}}};
constexpr std::array<FvfPart, 4> color_parts{
    {{0, 0}, {Fvf::diffuse, 0.5}, {Fvf::diffuse | Fvf::specular, 1.5}, {Fvf::specular, 5}}};

constexpr std::uint32_t max_texcoord_floats = 4 * max_texcoord_sets;

void keep_most_usual(std::vector<RankedFvf>& codes, std::size_t count) {
    std::ranges::stable_sort(codes, {}, &RankedFvf::rarity);
    codes.resize(std::min(codes.size(), count));
}

double set_rarity(std::uint32_t set, std::uint32_t floats) {
    constexpr std::array<double, 4> by_size{4.5, 0, 3, 4};
    // An odd set more often comes last, after the plain u and v.
    const double odd_first = set == 0 && floats != 2 ? 0.5 : 0;
    return by_size[floats - 1] + odd_first + std::min(set * 2.0, 3.0);
}

using TexcoordCuts = std::array<std::vector<RankedFvf>, max_texcoord_floats + 1>;

/// For each number of floats, the likeliest ways to cut them into sets, grown one set at a time.
TexcoordCuts make_texcoord_cuts() {
    constexpr std::size_t kept = 4;
    TexcoordCuts shorter{{{RankedFvf{}}}};
    TexcoordCuts all = shorter;
    for (std::uint32_t set = 0; set < max_texcoord_sets; ++set) {
        TexcoordCuts longer;
        for (std::uint32_t total = 1; total <= max_texcoord_floats; ++total) {
            for (std::uint32_t floats = 1; floats <= std::min(total, 4U); ++floats) {
                for (const RankedFvf& cut : shorter[total - floats]) {
                    longer[total].push_back({cut.fvf.with_texcoord_set(floats), cut.rarity + set_rarity(set, floats)});
                }
            }
            keep_most_usual(longer[total], kept);
            all[total].append_range(longer[total]);
            keep_most_usual(all[total], kept);
        }
        shorter = std::move(longer);
    }
    return all;
}

void add_with_texcoords(Fvf head, double rarity, std::uint32_t stride, std::vector<RankedFvf>& codes) {
    static const TexcoordCuts cuts = make_texcoord_cuts();
    if (head.stride() > stride || stride - head.stride() > 4 * max_texcoord_floats || fvf_problem(head)) return;
    for (const RankedFvf& cut : cuts[(stride - head.stride()) / 4]) {
        codes.push_back({head.with(cut.fvf.code()), rarity + cut.rarity});
    }
}

}  // namespace

std::vector<RankedFvf> usual_fvfs(std::uint32_t stride) {
    std::vector<RankedFvf> codes;
    if (stride % 4 != 0) return codes;
    for (const FvfPart& position : position_parts) {
        for (const FvfPart& middle : normal_and_psize_parts) {
            for (const FvfPart& colors : color_parts) {
                add_with_texcoords(Fvf{position.bits | middle.bits | colors.bits},
                                   position.rarity + middle.rarity + colors.rarity, stride, codes);
            }
        }
    }
    keep_most_usual(codes, codes.size());
    return codes;
}

std::vector<Fvf> likely_fvfs(std::uint32_t stride, std::size_t limit) {
    std::vector<Fvf> codes;
    for (const RankedFvf& ranked : usual_fvfs(stride)) {
        if (codes.size() < limit) codes.push_back(ranked.fvf);
    }
    return codes;
}

}  // namespace vbproc
