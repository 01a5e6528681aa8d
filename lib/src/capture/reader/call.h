// One recorded call, reduced to what a model of the API needs.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/bytes.h"
#include "vbproc/buffer.h"

namespace vbproc::capture {

/// The names that a capture gives to an enum's values or a bitmask's flags.
using NameTable = std::vector<std::pair<std::string, std::uint64_t>>;

struct Signature {
    std::size_t index = 0;  ///< Signatures count from 0 in the order of their first use.
    std::string name;       ///< "IDirect3DDevice9::SetFVF".
    std::vector<std::string> argument_names;

    /// Empty for a plain function.
    [[nodiscard]] std::string_view interface_name() const;
    [[nodiscard]] std::string_view method_name() const;
};

enum class ValueKind : std::uint8_t {
    absent,
    null,
    boolean,
    integer,
    real,
    text,
    blob,
    enumerator,
    bitmask,
    address,
    aggregate,
};

struct Value {
    std::uint64_t number = 0;          ///< Two's complement; a real's bits as a float; a blob's whole size.
    const NameTable* names = nullptr;  ///< Of an enumerator or a bitmask.
    std::uint32_t first = 0;           ///< An aggregate's words, or the kept bytes of a blob, in its Call.
    std::uint32_t count = 0;
    ValueKind kind = ValueKind::absent;
    bool indirect = false;  ///< Passed through a pointer, as outputs are.
};

/// The part of a call that is cheap to keep for a later message. It is valid as long as its reader.
struct CallRecord {
    /// No method of Direct3D 9 has more.
    static constexpr std::size_t max_arguments = 11;

    const Signature* signature = nullptr;
    std::uint64_t number = 0;
    std::uint64_t frame = 0;  ///< The reader knows nothing of frames, and leaves this to its user.
    std::uint64_t thread = 0;
    std::uint64_t next_number = 0;  ///< Calls from this number on began after this one returned.
    bool returned = false;
    std::uint16_t given = 0;    ///< A bit for each of `values` that belongs to this call.
    std::uint16_t outputs = 0;  ///< Likewise, for those that are addresses passed through a pointer.
    std::array<Value, max_arguments> values;
    Value result;

    [[nodiscard]] const Value& argument(std::size_t index) const {
        static constexpr Value absent;
        return (given >> index & 1) != 0 ? values[index] : absent;
    }
    // Both are 0 for NULL and for an argument that was not recorded.
    [[nodiscard]] std::uint32_t dword(std::size_t index) const { return static_cast<std::uint32_t>(address(index)); }
    [[nodiscard]] std::uint64_t address(std::size_t index) const { return argument(index).number; }
    /// The first address that the call handed out through a pointer, or 0.
    [[nodiscard]] std::uint64_t output() const { return outputs == 0 ? 0 : address(std::countr_zero(outputs)); }

    [[nodiscard]] std::uint32_t status() const { return static_cast<std::uint32_t>(result.number); }
    /// For a call whose result is an HRESULT.
    [[nodiscard]] bool succeeded() const { return returned && status() >> 31 == 0; }
};

struct Call : CallRecord {
    /// Structs and arrays are flattened, with one 32-bit word for each number in them.
    std::vector<std::uint32_t> word_store;
    Buffer<std::byte> blob_store;

    [[nodiscard]] std::span<const std::uint32_t> words(std::size_t index) const {
        const Value& value = argument(index);
        if (value.kind != ValueKind::aggregate) return {};
        return std::span{word_store}.subspan(value.first, value.count);
    }
    /// As much of a blob as the reader was asked to keep.
    [[nodiscard]] std::span<const std::byte> blob(std::size_t index) const {
        const Value& value = argument(index);
        if (value.kind != ValueKind::blob) return {};
        return std::span{blob_store}.subspan(value.first, value.count);
    }
    /// A struct whose members are all 32 bits wide; empty if the argument is too short for it.
    template <class T>
    [[nodiscard]] std::optional<T> structure(std::size_t index) const {
        if (words(index).size_bytes() < sizeof(T)) return std::nullopt;
        return load_as<T>(words(index).data());
    }
};

/// "IDirect3DDevice9::SetFVF(this = 0x34f5d0, FVF = D3DFVF_XYZ | D3DFVF_DIFFUSE) = D3D_OK", in printable ASCII.
[[nodiscard]] std::string to_string(const CallRecord& call);

/// A name from a capture, cut short and with all but printable ASCII replaced.
[[nodiscard]] std::string ascii_name(std::string_view name);

}  // namespace vbproc::capture
