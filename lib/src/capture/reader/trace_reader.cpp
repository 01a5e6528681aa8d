#include "capture/reader/trace_reader.h"

#include <fmt/core.h>

#include <utility>

namespace vbproc::capture {
namespace {

enum class Event : std::uint8_t { enter, leave };

constexpr std::uint64_t newest_version = 6;
/// Each thread has one, or a few when a call re-enters the program.
constexpr std::size_t max_open_calls = 4096;

/// Returns the version.
std::uint64_t read_header(ByteStream& stream, const InputFile& file) {
    const auto refusal = [&](const std::string& reason) {
        return Error{"cannot read this as an apitrace capture: " + reason, file.location(),
                     "give the .trace file that `apitrace trace` wrote, not a dump or an archive of it"};
    };
    if (file.size() == 0) throw refusal("the file is empty");
    try {
        const std::uint64_t version = stream.read_uint();
        if (version > newest_version) {
            throw refusal(fmt::format("its format version, at byte 0 of the unpacked stream, is {}; {} is the newest",
                                      version, newest_version));
        }
        if (version >= 6) {
            stream.read_uint();  // The version of the calls' meaning, which concerns only other APIs.
            while (!stream.read_name().empty()) stream.skip(stream.read_uint());
        }
        return version;
    } catch (const StreamEnded& ended) {
        if (ended.ending.kind == Ending::Kind::damaged) throw refusal(ended.ending.damage);
        throw refusal(fmt::format("it ends at byte {}, before its first call", file.size()));
    }
}

}  // namespace

TraceReader::TraceReader(const InputFile& file, BlobPolicy keep_blob)
    : stream_(file), version_(read_header(stream_, file)), parser_(stream_, version_, std::move(keep_blob)) {}

Call* TraceReader::next() {
    try {
        while (!ending_) {
            if (stream_.at_end()) {
                ending_ = stream_.ending();
            } else if (Call* call = read_event()) {
                return call;
            }
        }
    } catch (const StreamEnded& ended) {
        ending_ = ended.ending;
    }
    return open_count_ == 0 ? nullptr : close(0);
}

Call* TraceReader::read_event() {
    const std::uint8_t event = stream_.read_byte();
    if (Event{event} == Event::leave) return read_leave();
    if (Event{event} != Event::enter) stream_.fail(fmt::format("an event of unknown type {}", event));
    read_enter();
    return nullptr;
}

void TraceReader::read_enter() {
    if (open_count_ == max_open_calls) stream_.fail(fmt::format("{} calls that have not returned", max_open_calls));
    Call& call = fresh_slot();
    call.thread = version_ >= 4 ? stream_.read_uint() : 0;
    call.signature = &parser_.read_signature();
    call.number = next_number_++;
    parser_.read_details(call);
    ++open_count_;
}

Call* TraceReader::read_leave() {
    const std::uint64_t number = stream_.read_uint();
    for (std::size_t slot = open_count_; slot-- > 0;) {
        Call& call = *slots_[slot];
        if (call.number != number) continue;
        parser_.read_details(call);
        call.returned = true;
        return close(slot);
    }
    stream_.fail(fmt::format("a return from call {}, which is not under way,", number));
}

Call& TraceReader::fresh_slot() {
    if (open_count_ == slots_.size()) slots_.push_back(std::make_unique<Call>());
    Call& call = *slots_[open_count_];
    call.returned = false;
    call.given = 0;
    call.outputs = 0;
    call.result = {};
    call.word_store.clear();
    call.blob_store.clear();
    return call;
}

Call* TraceReader::close(std::size_t slot) {
    for (--open_count_; slot < open_count_; ++slot) std::swap(slots_[slot], slots_[slot + 1]);
    slots_[slot]->next_number = next_number_;
    return slots_[slot].get();
}

}  // namespace vbproc::capture
