// The model's sets of bytes, each against a plain array that does the same slowly.
#include "capture/model/footprint.h"

#include <algorithm>
#include <array>
#include <random>
#include <set>
#include <utility>

#include "capture/model/contents.h"
#include "capture/model/uses.h"
#include "support/catch.h"

namespace vbproc::capture {
namespace {

class Dice {
public:
    std::int64_t below(std::int64_t limit) { return static_cast<std::int64_t>(engine_() % limit); }
    Range range(std::int64_t limit) {
        const std::int64_t begin = below(limit);
        return {begin, begin + below(limit - begin + 1)};
    }

private:
    std::mt19937 engine_{9};
};

/// The first run of `window` on which `wanted` holds, as a pair that is (0, 0) if there is none.
template <class Wanted>
std::pair<std::int64_t, std::int64_t> first_run(Range window, Wanted wanted) {
    std::int64_t begin = window.begin;
    while (begin < window.end && !wanted(begin)) ++begin;
    std::int64_t end = begin;
    while (end < window.end && wanted(end)) ++end;
    if (begin == end) return {};
    return {begin, end};
}

std::pair<std::int64_t, std::int64_t> as_pair(Range range) {
    if (range.empty()) return {};
    return {range.begin, range.end};
}

}  // namespace

TEST_CASE("a range set holds what was added and not removed", "[capture]") {
    Dice dice;
    RangeSet set;
    std::array<bool, 64> plain{};
    for (int turn = 0; turn < 2000; ++turn) {
        const Range change = dice.range(64).within(dice.range(64));
        const bool adds = dice.below(2) == 0;
        adds ? set.add(change) : set.remove(change);
        for (std::int64_t at = change.begin; at < change.end; ++at) plain.at(at) = adds;

        const Range window = dice.range(64);
        REQUIRE(as_pair(set.first_part(window)) == first_run(window, [&](std::int64_t at) { return plain.at(at); }));
        REQUIRE(as_pair(set.first_gap(window)) == first_run(window, [&](std::int64_t at) { return !plain.at(at); }));
    }
}

TEST_CASE("a footprint covers the bytes of the vertices that indices name, and no others", "[capture]") {
    Dice dice;
    IndexScanner scanner;
    for (int turn = 0; turn < 500; ++turn) {
        // Far-apart indices take the scanner's other way.
        const std::int64_t spread = dice.below(2) == 0 ? 12 : 400;
        std::vector<std::uint32_t> indices(1 + dice.below(8));
        for (std::uint32_t& index : indices) index = static_cast<std::uint32_t>(dice.below(spread));
        const Footprint footprint{.origin = dice.below(9) - 4,
                                  .stride = dice.below(7),
                                  .size = 1 + dice.below(5),
                                  .items = scanner.scan(std::as_bytes(std::span{indices}), 4)};
        Range window = dice.range(7 * spread);

        std::set<std::int64_t> expected;
        for (const std::int64_t index : indices) {
            const std::int64_t start = footprint.origin + index * footprint.stride;
            const Range bytes = window.within({start, start + footprint.size});
            for (std::int64_t at = bytes.begin; at < bytes.end; ++at) expected.insert(at);
        }
        std::set<std::int64_t> covered;
        for (Range part; !(part = footprint.first_part(window)).empty(); window.begin = part.end) {
            for (std::int64_t at = part.begin; at < part.end; ++at) covered.insert(at);
        }
        REQUIRE(covered == expected);
    }
}

TEST_CASE("contents span pages, and compare only the bytes that are known", "[capture]") {
    constexpr std::int64_t start = 3'000'000'001;
    std::vector<std::byte> bytes(100'000);
    for (std::size_t at = 0; at < bytes.size(); ++at) bytes[at] = static_cast<std::byte>(at % 251 + 1);
    Contents contents;
    contents.write(start, bytes);

    std::vector<std::byte> around(bytes.size() + 2, std::byte{7});
    contents.read(start - 1, around);
    CHECK(around.front() == std::byte{0});
    CHECK(around.back() == std::byte{0});
    CHECK(std::ranges::equal(std::span{around}.subspan(1, bytes.size()), bytes));

    CHECK(contents.changes(start, bytes).empty());
    bytes[10] = bytes[50'000] = bytes[99'000] = std::byte{0};
    contents.write_unrecorded({start, start + 11});
    CHECK(as_pair(contents.changes(start, bytes)) == std::pair{start + 50'000, start + 99'001});
    contents.discard();
    CHECK(contents.changes(start, bytes).empty());
}

TEST_CASE("a use is found among many until its draw is done", "[capture]") {
    constexpr std::int64_t draws = 1000;
    constexpr std::int64_t in_flight = 300;
    Uses uses;
    for (std::int64_t call = 0; call < draws; ++call) {
        uses.add({{.stride = 4, .size = 4, .items = {{call, call + 1}}}, static_cast<std::uint64_t>(call)},
                 std::max<std::int64_t>(call - in_flight, 0));
    }
    for (std::int64_t call = 0; call < draws; ++call) {
        const Use* use = uses.find({4 * call, 4 * call + 1}, draws - in_flight, [](const Use&) { return true; });
        REQUIRE((use ? static_cast<std::int64_t>(use->call) : -1) == (call < draws - in_flight ? -1 : call));
    }
}

TEST_CASE("draws of scattered vertices do not pile up in memory", "[capture]") {
    constexpr std::int64_t run_count = 100'000;
    const VertexSet scattered{{0, 2 * run_count}, std::make_shared<const std::vector<Range>>(run_count)};
    RememberedScans scans;
    Uses uses;
    for (std::int64_t call = 0; call < 1000; ++call) {
        const Range indices{0, 2 * run_count + call};
        scans.add(indices, scattered);
        uses.add({{.items = scattered}, static_cast<std::uint64_t>(call)}, 0);
        REQUIRE(scans.find(indices) != nullptr);
        REQUIRE(std::cmp_equal(uses.latest(0)->call, call));
        // Each holder could have had runs of its own.
        REQUIRE(scattered.runs.use_count() * run_count * sizeof(Range) < 64UZ << 20);
    }
}

}  // namespace vbproc::capture
