#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "capture/reader/byte_stream.h"
#include "capture/reader/call.h"

namespace vbproc::capture {

/// How many bytes to keep of the blob that is this argument of `call`, whose earlier arguments have been read.
using BlobPolicy = std::function<std::uint64_t(const Call& call, std::size_t argument)>;

/// The grammar inside an event. A signature is spelled out only at its first use, so every value must pass through.
class EventParser {
public:
    EventParser(ByteStream& stream, std::uint64_t version, BlobPolicy keep_blob);

    [[nodiscard]] const Signature& read_signature();
    [[nodiscard]] const Signature& signature(std::size_t index) const { return *signatures_in_order_[index]; }
    /// Adds the arguments and the result that an event carries to `call`.
    void read_details(Call& call);

private:
    template <class T>
    using ById = std::vector<std::unique_ptr<T>>;

    // Most of a capture's bytes pass through these three.
    /// Reads an id, and gives its place in the table, which is empty at the first use.
    template <class T>
    [[gnu::always_inline]] inline std::unique_ptr<T>& read_id(ById<T>& table);
    /// Returns false, and reads nothing, unless the value is an address, an unsigned number or an enumerator.
    [[gnu::always_inline]] inline bool read_plain_number(std::uint8_t tag, Value& value);
    [[gnu::always_inline]] inline std::uint64_t read_tagged_integer();

    template <class T>
    std::unique_ptr<T>& add_id(ById<T>& table, std::uint64_t id);
    void read_rare_detail(std::uint8_t detail, Call& call);
    void read_argument(std::uint64_t index, std::uint8_t tag, Call& call);
    void read_backtrace();
    /// Of a blob, only the size is read.
    void read_head(std::uint8_t tag, Value& value, Call& call, int depth);
    void read_value(std::uint8_t tag, Value& value, Call& call, int depth);
    void read_array(Value& value, Call& call, int depth);
    void read_members(std::uint64_t count, Value& value, Call& call, int depth);
    std::uint64_t read_member_count();
    void read_bitmask(Value& value);
    std::unique_ptr<NameTable> read_names(ValueKind kind);
    /// Before version 3 an enum's signature was one name and its value, and no other value followed.
    [[nodiscard]] bool has_single_enums() const { return version_ < 3; }

    ByteStream& stream_;
    std::uint64_t version_;
    BlobPolicy keep_blob_;
    std::vector<const Signature*> signatures_in_order_;
    ById<Signature> signatures_;
    ById<std::uint64_t> member_counts_;
    ById<NameTable> enums_;
    ById<NameTable> bitmasks_;
    ById<bool> stack_frames_;
};

}  // namespace vbproc::capture
