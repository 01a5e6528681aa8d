#include "capture/reader/event_parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace vbproc::capture {
namespace {

enum class Detail : std::uint8_t { end, argument, result, thread, backtrace, flags };
enum class FrameDetail : std::uint8_t { end, module, function, file, line, offset };
enum class Tag : std::uint8_t {
    null,
    is_false,
    is_true,
    negative,
    positive,
    f32,
    f64,
    string,
    blob,
    enumerator,
    bitmask,
    array,
    structure,
    address,
    two_forms,
    wide_string,
};

constexpr std::uint64_t max_signature_id = 1 << 20;
constexpr int max_value_depth = 64;
/// Far more than the longest vertex declaration needs. Further words are dropped.
constexpr std::size_t max_words = 4096;
constexpr std::uint64_t max_kept_blob_bytes = std::uint64_t{512} << 20;

/// Names serve only messages, so a table that no API could fill is cut short.
void add_name(NameTable& names, std::string name, std::uint64_t number) {
    constexpr std::size_t max_names = 8192;
    if (names.size() < max_names) names.emplace_back(std::move(name), number);
}

}  // namespace

EventParser::EventParser(ByteStream& stream, std::uint64_t version, BlobPolicy keep_blob)
    : stream_(stream), version_(version), keep_blob_(std::move(keep_blob)) {}

template <class T>
std::unique_ptr<T>& EventParser::read_id(ById<T>& table) {
    const std::uint64_t id = stream_.read_uint();
    if (id >= table.size()) [[unlikely]] {
        if (id > max_signature_id) stream_.fail(fmt::format("a signature numbered {}", id));
        table.resize(id + 1);
    }
    return table[id];
}

const Signature& EventParser::read_signature() {
    std::unique_ptr<Signature>& signature = read_id(signatures_);
    if (!signature) [[unlikely]] {
        signature = std::make_unique<Signature>(Signature{signature_count_++, stream_.read_name()});
        const std::uint64_t count = stream_.read_uint();
        for (std::uint64_t index = 0; index < count; ++index) {
            std::string name = stream_.read_name();
            if (index < Call::max_arguments) signature->argument_names.push_back(std::move(name));
        }
    }
    return *signature;
}

void EventParser::read_details(Call& call) {
    while (true) {
        const std::uint8_t detail = stream_.read_byte();
        switch (Detail{detail}) {
            case Detail::end:
                return;
            case Detail::argument:
                read_argument(call);
                break;
            case Detail::result:
                read_value(stream_.read_byte(), call.result, call, 0);
                break;
            case Detail::thread:
                call.thread = stream_.read_uint();
                break;
            case Detail::backtrace:
                read_backtrace();
                break;
            case Detail::flags:
                stream_.read_uint();
                break;
            default:
                stream_.fail(fmt::format("an unknown call detail, {},", detail));
        }
    }
}

void EventParser::read_argument(Call& call) {
    const std::uint64_t index = stream_.read_uint();
    if (index >= Call::max_arguments) [[unlikely]] {
        Value dropped;
        return read_value(stream_.read_byte(), dropped, call, 0);
    }
    // Should the stream end inside the value, the call is left without it.
    call.given &= static_cast<std::uint16_t>(~(1U << index));
    Value& value = call.values[index];
    read_head(stream_.read_byte(), value, call, 0);
    if (value.kind == ValueKind::blob && !value.indirect) {
        const std::uint64_t room = max_kept_blob_bytes - call.blob_store.size();
        value.first = static_cast<std::uint32_t>(call.blob_store.size());
        value.count = static_cast<std::uint32_t>(std::min({value.number, room, keep_blob_(call, index)}));
        stream_.append_to(call.blob_store, value.count);
        stream_.skip(value.number - value.count);
    }
    call.given |= static_cast<std::uint16_t>(1U << index);
}

void EventParser::read_backtrace() {
    for (std::uint64_t count = stream_.read_uint(); count > 0; --count) {
        std::unique_ptr<bool>& seen = read_id(stack_frames_);
        if (seen) continue;
        seen = std::make_unique<bool>(true);
        for (FrameDetail detail{}; (detail = FrameDetail{stream_.read_byte()}) != FrameDetail::end;) {
            if (detail > FrameDetail::offset) stream_.fail("an unknown field in a backtrace");
            const std::uint64_t number_or_length = stream_.read_uint();
            if (detail <= FrameDetail::file) stream_.skip(number_or_length);
        }
    }
}

void EventParser::read_value(std::uint8_t tag, Value& value, Call& call, int depth) {
    read_head(tag, value, call, depth);
    if (value.kind == ValueKind::blob && !value.indirect) stream_.skip(value.number);
}

void EventParser::read_head(std::uint8_t tag, Value& value, Call& call, int depth) {
    if (depth > max_value_depth) stream_.fail("values nested too deep");
    const auto set = [&](ValueKind kind, std::uint64_t number = 0) { value = {.number = number, .kind = kind}; };
    switch (Tag{tag}) {
        case Tag::null:
            return set(ValueKind::null);
        case Tag::is_false:
        case Tag::is_true:
            return set(ValueKind::boolean, Tag{tag} == Tag::is_true ? 1 : 0);
        case Tag::negative:
            return set(ValueKind::integer, 0 - stream_.read_uint());
        case Tag::positive:
            return set(ValueKind::integer, stream_.read_uint());
        case Tag::f32:
            return set(ValueKind::real, stream_.read_raw<std::uint32_t>());
        case Tag::f64:
            return set(ValueKind::real, std::bit_cast<std::uint32_t>(static_cast<float>(stream_.read_raw<double>())));
        case Tag::string:
            stream_.skip(stream_.read_uint());
            return set(ValueKind::text);
        case Tag::blob:
            return set(ValueKind::blob, stream_.read_uint());
        case Tag::enumerator:
            return read_enumerator(value);
        case Tag::bitmask:
            return read_bitmask(value);
        case Tag::array:
            return read_array(value, call, depth + 1);
        case Tag::structure:
            return read_members(read_member_count(), value, call, depth + 1);
        case Tag::address:
            return set(ValueKind::address, stream_.read_uint());
        case Tag::two_forms: {
            // The first form is for people.
            const std::size_t words_before = call.word_store.size();
            read_value(stream_.read_byte(), value, call, depth + 1);
            call.word_store.resize(words_before);
            return read_head(stream_.read_byte(), value, call, depth + 1);
        }
        case Tag::wide_string:
            for (std::uint64_t count = stream_.read_uint(); count > 0; --count) stream_.read_uint();
            return set(ValueKind::text);
    }
    stream_.fail(fmt::format("a value of unknown type {}", tag));
}

void EventParser::read_array(Value& value, Call& call, int depth) {
    const std::uint64_t count = stream_.read_uint();
    if (count != 1) return read_members(count, value, call, depth);
    // An array of one stands for a pointer.
    read_value(stream_.read_byte(), value, call, depth);
    value.indirect = true;
}

void EventParser::read_members(std::uint64_t count, Value& value, Call& call, int depth) {
    std::vector<std::uint32_t>& words = call.word_store;
    const std::size_t first = words.size();
    for (; count > 0; --count) {
        const std::uint8_t tag = stream_.read_byte();
        std::uint32_t word = 0;
        // Matrices and shader constants make floats the commonest value by far.
        if (Tag{tag} == Tag::f32) {
            word = stream_.read_raw<std::uint32_t>();
        } else {
            read_value(tag, value, call, depth);
            if (value.kind == ValueKind::aggregate) continue;
            word = static_cast<std::uint32_t>(value.number);
        }
        if (words.size() < max_words) words.push_back(word);
    }
    value = {.first = static_cast<std::uint32_t>(first),
             .count = static_cast<std::uint32_t>(words.size() - first),
             .kind = ValueKind::aggregate};
}

std::uint64_t EventParser::read_member_count() {
    std::unique_ptr<std::uint64_t>& count = read_id(member_counts_);
    if (!count) [[unlikely]] {
        stream_.skip(stream_.read_uint());
        count = std::make_unique<std::uint64_t>(stream_.read_uint());
        for (std::uint64_t member = 0; member < *count; ++member) stream_.skip(stream_.read_uint());
    }
    return *count;
}

void EventParser::read_enumerator(Value& value) {
    // Before version 3 a signature was one name and its value, and no other value followed.
    const bool single = version_ < 3;
    std::unique_ptr<NameTable>& names = read_id(enums_);
    if (!names) [[unlikely]] {
        names = std::make_unique<NameTable>();
        for (std::uint64_t count = single ? 1 : stream_.read_uint(); count > 0; --count) {
            std::string name = stream_.read_name();
            add_name(*names, std::move(name), read_tagged_integer());
        }
    }
    value = {.number = single ? names->front().second : read_tagged_integer(),
             .names = names.get(),
             .kind = ValueKind::enumerator};
}

void EventParser::read_bitmask(Value& value) {
    std::unique_ptr<NameTable>& names = read_id(bitmasks_);
    if (!names) [[unlikely]] {
        names = std::make_unique<NameTable>();
        for (std::uint64_t count = stream_.read_uint(); count > 0; --count) {
            std::string name = stream_.read_name();
            add_name(*names, std::move(name), stream_.read_uint());
        }
    }
    value = {.number = stream_.read_uint(), .names = names.get(), .kind = ValueKind::bitmask};
}

std::uint64_t EventParser::read_tagged_integer() {
    const Tag tag{stream_.read_byte()};
    if (tag != Tag::positive && tag != Tag::negative) stream_.fail("an enum whose value is no integer");
    const std::uint64_t magnitude = stream_.read_uint();
    return tag == Tag::negative ? 0 - magnitude : magnitude;
}

}  // namespace vbproc::capture
