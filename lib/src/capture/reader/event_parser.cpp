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

}  // namespace

EventParser::EventParser(ByteStream& stream, std::uint64_t version, BlobPolicy keep_blob)
    : stream_(stream), version_(version), keep_blob_(std::move(keep_blob)) {}

template <class T>
inline std::unique_ptr<T>& EventParser::read_id(ById<T>& table) {
    const std::uint64_t id = stream_.read_uint();
    return id < table.size() ? table[id] : add_id(table, id);
}

template <class T>
std::unique_ptr<T>& EventParser::add_id(ById<T>& table, std::uint64_t id) {
    if (id > max_signature_id) stream_.fail(fmt::format("a signature numbered {}", id));
    table.resize(id + 1);
    return table[id];
}

inline std::uint64_t EventParser::read_tagged_integer() {
    const Tag tag{stream_.read_byte()};
    if (tag != Tag::positive && tag != Tag::negative) stream_.fail("an enum whose value is no integer");
    const std::uint64_t magnitude = stream_.read_uint();
    return tag == Tag::negative ? 0 - magnitude : magnitude;
}

inline bool EventParser::read_plain_number(std::uint8_t tag, Value& value) {
    if (Tag{tag} == Tag::address || Tag{tag} == Tag::positive) {
        value = {.number = stream_.read_uint(),
                 .kind = Tag{tag} == Tag::address ? ValueKind::address : ValueKind::integer};
        return true;
    }
    if (Tag{tag} != Tag::enumerator) return false;
    std::unique_ptr<NameTable>& names = read_id(enums_);
    if (!names) names = read_names(ValueKind::enumerator);
    value = {.number = has_single_enums() ? names->front().second : read_tagged_integer(),
             .names = names.get(),
             .kind = ValueKind::enumerator};
    return true;
}

const Signature& EventParser::read_signature() {
    std::unique_ptr<Signature>& signature = read_id(signatures_);
    if (!signature) [[unlikely]] {
        signature = std::make_unique<Signature>(Signature{signatures_in_order_.size(), stream_.read_name()});
        signatures_in_order_.push_back(signature.get());
        const std::uint64_t count = stream_.read_uint();
        for (std::uint64_t index = 0; index < count; ++index) {
            std::string name = stream_.read_name();
            if (index < Call::max_arguments) signature->argument_names.push_back(std::move(name));
        }
    }
    return *signature;
}

void EventParser::read_details(Call& call) {
    for (std::uint8_t detail = 0; Detail{detail = stream_.read_byte()} != Detail::end;) {
        if (Detail{detail} == Detail::argument) {
            const std::uint64_t index = stream_.read_uint();
            const std::uint8_t tag = stream_.read_byte();
            if (index < Call::max_arguments && read_plain_number(tag, call.values[index])) {
                call.given |= static_cast<std::uint16_t>(1U << index);
            } else {
                read_argument(index, tag, call);
            }
        } else if (Detail{detail} == Detail::result) {
            const std::uint8_t tag = stream_.read_byte();
            if (!read_plain_number(tag, call.result)) read_value(tag, call.result, call, 0);
        } else {
            read_rare_detail(detail, call);
        }
    }
}

void EventParser::read_rare_detail(std::uint8_t detail, Call& call) {
    if (Detail{detail} == Detail::backtrace) return read_backtrace();
    if (Detail{detail} > Detail::flags) stream_.fail(fmt::format("an unknown call detail, {},", detail));
    const std::uint64_t number = stream_.read_uint();
    if (Detail{detail} == Detail::thread) call.thread = number;
}

void EventParser::read_argument(std::uint64_t index, std::uint8_t tag, Call& call) {
    Value value;
    if (index >= Call::max_arguments) return read_value(tag, value, call, 0);
    read_head(tag, value, call, 0);
    if (value.kind == ValueKind::blob && !value.indirect) {
        const std::uint64_t room = max_kept_blob_bytes - call.blob_store.size();
        value.first = static_cast<std::uint32_t>(call.blob_store.size());
        value.count = static_cast<std::uint32_t>(std::min({value.number, room, keep_blob_(call, index)}));
        stream_.append_to(call.blob_store, value.count);
        stream_.skip(value.number - value.count);
    }
    call.values[index] = value;
    const auto bit = static_cast<std::uint16_t>(1U << index);
    call.given |= bit;
    if (value.indirect && value.kind == ValueKind::address) call.outputs |= bit;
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
        case Tag::address:
        case Tag::enumerator:
            read_plain_number(tag, value);
            return;
        case Tag::f32:
            return set(ValueKind::real, stream_.read_raw<std::uint32_t>());
        case Tag::f64:
            return set(ValueKind::real, std::bit_cast<std::uint32_t>(static_cast<float>(stream_.read_raw<double>())));
        case Tag::string:
            stream_.skip(stream_.read_uint());
            return set(ValueKind::text);
        case Tag::blob:
            return set(ValueKind::blob, stream_.read_uint());
        case Tag::bitmask:
            return read_bitmask(value);
        case Tag::array:
            return read_array(value, call, depth + 1);
        case Tag::structure:
            return read_members(read_member_count(), value, call, depth + 1);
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

void EventParser::read_bitmask(Value& value) {
    std::unique_ptr<NameTable>& names = read_id(bitmasks_);
    if (!names) names = read_names(ValueKind::bitmask);
    value = {.number = stream_.read_uint(), .names = names.get(), .kind = ValueKind::bitmask};
}

std::unique_ptr<NameTable> EventParser::read_names(ValueKind kind) {
    // Names serve only messages, so a table that no API could fill is cut short.
    constexpr std::size_t max_names = 8192;
    const bool is_enum = kind == ValueKind::enumerator;
    auto names = std::make_unique<NameTable>();
    for (std::uint64_t count = is_enum && has_single_enums() ? 1 : stream_.read_uint(); count > 0; --count) {
        std::string name = stream_.read_name();
        const std::uint64_t number = is_enum ? read_tagged_integer() : stream_.read_uint();
        if (names->size() < max_names) names->emplace_back(std::move(name), number);
    }
    return names;
}

}  // namespace vbproc::capture
