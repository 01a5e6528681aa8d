#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

#include "core/bytes.h"
#include "core/rules/model_files.h"
#include "core/words.h"
#include "io/ply/ply_rows.h"

namespace vbproc::ply {
namespace {

/// Reads values through a window that slides over the file.
template <std::endian Order>
class BinaryRows {
public:
    BinaryRows(const InputFile& file, std::uint64_t start) : file_(file), window_end_(start) {}

    [[nodiscard]] std::uint64_t offset() const { return window_end_ - (end_ - at_); }

    [[gnu::always_inline]] double next(Type type) {
        // The usual types first: these branches are predicted better than a jump through a table.
        if (type == Type::float32) return take<float>();
        if (type == Type::int32) return take<std::int32_t>();
        if (type == Type::uint8) return take<std::uint8_t>();
        if (type == Type::uint32) return take<std::uint32_t>();
        return next_unusual(type);
    }

    void require(std::size_t count, Type type) const {
        if (count > 256 && count > (file_.size() - offset()) / size_of(type)) refuse_as_cut_off();
    }

private:
    double next_unusual(Type type) {
        switch (type) {
            case Type::int8:
                return take<std::int8_t>();
            case Type::int16:
                return take<std::int16_t>();
            case Type::uint16:
                return take<std::uint16_t>();
            case Type::int64:
                return take<std::int64_t>();
            case Type::uint64:
                return take<std::uint64_t>();
            default:
                return take<double>();
        }
    }

    template <class T>
    [[gnu::always_inline]] double take() {
        if (static_cast<std::size_t>(end_ - at_) < sizeof(T)) slide(sizeof(T));
        auto bytes = load_as<std::array<std::byte, sizeof(T)>>(at_);
        at_ += sizeof(T);
        if constexpr (Order != std::endian::native) std::ranges::reverse(bytes);
        return static_cast<double>(std::bit_cast<T>(bytes));
    }

    [[gnu::noinline]] void slide(std::size_t needed) {
        constexpr std::uint64_t window_bytes = std::uint64_t{128} << 10;
        const std::uint64_t start = offset();
        window_.resize(std::min(window_bytes, file_.size() - start));
        if (window_.size() < needed) refuse_as_cut_off();
        file_.read(start, window_);
        at_ = window_.data();
        end_ = at_ + window_.size();
        window_end_ = start + window_.size();
    }

    [[noreturn]] static void refuse_as_cut_off() { throw RowProblem{"the file is cut off"}; }

    const InputFile& file_;
    Buffer<std::byte> window_;
    const std::byte* at_ = nullptr;
    const std::byte* end_ = nullptr;
    std::uint64_t window_end_;  ///< In the file.
};

/// Returns where the rows end.
template <std::endian Order>
std::uint64_t read_rows(const InputFile& file, std::uint64_t start, Builder& builder) {
    BinaryRows<Order> rows(file, start);
    while (const Element* element = builder.element()) {
        const std::uint64_t row_start = rows.offset();
        try {
            builder.read_row(rows);
        } catch (const RowProblem& problem) {
            throw Error{fmt::format("{} (row {} of {}, at byte {})", problem.message, builder.row(),
                                    in_quotes(element->name), row_start),
                        file.location()};
        }
    }
    return rows.offset();
}

}  // namespace

void read_binary_rows(const InputFile& file, const Header& header, Builder& builder, Findings& warnings) {
    const std::uint64_t end = header.encoding == Encoding::big_endian
                                  ? read_rows<std::endian::big>(file, header.size, builder)
                                  : read_rows<std::endian::little>(file, header.size, builder);
    const std::uint64_t left_over = file.size() - end;
    if (left_over <= 2 && trim(file.skipping(end).head(left_over)).empty()) return;
    warnings.push_back(
        {.rule = &rules::mesh_ignored_data,
         .message = fmt::format("skipped {} after the last row that the header counts", counted(left_over, "byte")),
         .location = file.location()});
}

}  // namespace vbproc::ply
