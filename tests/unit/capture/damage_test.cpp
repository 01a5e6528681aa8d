// Recorded captures, cut and corrupted. The sanitizer build makes these searches for memory errors too.
#include <algorithm>
#include <random>
#include <string>

#include "capture/capture.h"
#include "capture/reader/unpacker.h"
#include "core/bytes.h"
#include "support/catch.h"

namespace vbproc {
namespace {

std::string recorded(const std::string& name) {
    const InputFile file{"tests/traces/" + name};
    return file.head(file.size());
}

/// A capture of one chunk, with that chunk as a single Snappy literal, so that its bytes are the stream's.
std::string stored(const std::string& name) {
    capture::Block block;
    capture::open_unpacker(InputFile{"tests/traces/" + name})->unpack_next(block);
    const auto size = static_cast<std::uint32_t>(block.bytes.size());
    std::string head = "at....###\xfc....";
    store_as(&head[2], size + 8);
    for (int part = 0; part < 3; ++part)
        head[6 + part] = static_cast<char>((size >> 7 * part & 0x7f) | (part < 2 ? 0x80 : 0));
    store_as(&head[10], size - 1);
    return head.append(reinterpret_cast<const char*>(block.bytes.data()), size);
}

std::vector<std::pair<std::uint64_t, std::string_view>> calls_and_rules(const CaptureAudit& audit) {
    std::vector<std::pair<std::uint64_t, std::string_view>> pairs;
    pairs.reserve(audit.each.findings.size());
    for (const Finding& finding : audit.each.findings) pairs.emplace_back(finding.call.value_or(0), finding.rule->id);
    return pairs;
}

}  // namespace

TEST_CASE("a cut capture says so, and gives no finding that the whole one lacks", "[capture]") {
    for (const char* name : {"faults-lock.trace", "faults-lock-gzip.trace", "faults-lock-brotli.trace"}) {
        const std::string whole = recorded(name);
        const auto all = calls_and_rules(audit_capture(InputFile{name, whole}));
        std::size_t most_found = 0;
        for (std::size_t length = whole.size() - 1; length < whole.size(); length -= 23) {
            CAPTURE(name, length);
            try {
                const CaptureAudit audit = audit_capture(InputFile{name, whole.substr(0, length)});
                REQUIRE(audit.extent.cut);
                REQUIRE(std::ranges::includes(all, calls_and_rules(audit)));
                most_found = std::max(most_found, audit.each.findings.size());
            } catch (const Error& error) {
                // Only a file that ends before its first call is refused.
                REQUIRE(length < whole.size() / 4);
                REQUIRE(error.location().file == name);
            }
        }
        CHECK(most_found == all.size());
    }
}

TEST_CASE("a corrupted stream gives a report or an Error, in all three uses", "[capture]") {
    std::mt19937 dice{6};
    const std::string whole = stored("clean.trace");
    REQUIRE(audit_capture(InputFile{"whole", whole}).extent.calls == 314);
    int read_to_the_end = 0;
    int damaged = 0;
    for (int turn = 0; turn < 300; ++turn) {
        std::string bytes = whole;
        for (int hit = 0; hit < 3; ++hit)
            bytes[14 + dice() % (bytes.size() - 14)] ^= static_cast<char>(1 << dice() % 7);
        const InputFile file{"corrupted", bytes};
        try {
            ++(audit_capture(file).extent.damage ? damaged : read_to_the_end);
            std::vector<ExtractableCall> calls;
            list_extractable_calls(file, [&](const ExtractableCall& call) { calls.push_back(call); });
            if (calls.empty()) continue;
            const ExtractableCall& call = calls[dice() % calls.size()];
            const Mesh mesh = extract_call(file, call.call).mesh;
            REQUIRE(mesh.vertex_count() == call.vertex_count);
            REQUIRE(std::ranges::all_of(mesh.indices, [&](std::uint32_t index) { return index < call.vertex_count; }));
        } catch (const Error& error) {
            REQUIRE(error.location().file == "corrupted");
        }
    }
    CHECK(read_to_the_end > 30);
    CHECK(damaged > 30);
}

}  // namespace vbproc
