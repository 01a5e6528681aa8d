// Highway compiles this file once for each instruction set. A lane holds eight bytes of text, the first lowest.

#include "io/text/number_batches.h"

#include <algorithm>
#include <bit>

#include "core/bytes.h"
#include "system/simd_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "io/text/simd/number_batches.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();

namespace vbproc::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using WordTag = hn::CappedTag<std::uint64_t, batch_slack>;
using Words = hn::Vec<WordTag>;

constexpr WordTag word_tag;
constexpr hn::Repartition<std::uint8_t, WordTag> char_tag;
constexpr hn::Repartition<std::uint32_t, WordTag> half_tag;
constexpr std::size_t word_lanes = hn::MaxLanes(word_tag);
constexpr std::size_t scanned_bytes = 64;
static_assert(scanned_bytes + 8 <= TextChunk::padding_bytes);

HWY_INLINE Words each_byte(std::uint8_t value) {
    return hn::BitCast(word_tag, hn::Set(char_tag, value));
}

/// For lanes below 2^32.
HWY_INLINE Words times(Words value, std::uint32_t factor) {
    return hn::MulEven(hn::BitCast(half_tag, value), hn::Set(half_tag, factor));
}

/// Bytes of 0 to 9 become pairs, the pairs fours, and the fours one number.
HWY_INLINE Words joined(Words digits) {
    const hn::Repartition<std::uint16_t, WordTag> pair_tag;
    const auto pairs = hn::ShiftRight<8>(hn::BitCast(pair_tag, digits) * hn::Set(pair_tag, (10 << 8) + 1));
    const auto fours = hn::ShiftRight<16>(hn::BitCast(half_tag, pairs) * hn::Set(half_tag, (100 << 16) + 1));
    return times(hn::BitCast(word_tag, fours), 10'000) + hn::ShiftRight<32>(hn::BitCast(word_tag, fours));
}

/// 0xff for each byte above 9.
HWY_INLINE Words non_digits(Words digits) {
    return hn::BitCast(word_tag, hn::VecFromMask(char_tag, hn::BitCast(char_tag, digits) > hn::Set(char_tag, 9)));
}

HWY_INLINE Words count_bytes(Words mask) {
    return hn::SumsOf8(hn::BitCast(char_tag, mask & each_byte(1)));
}

HWY_INLINE std::uint64_t points_at(const char* text) {
    std::uint64_t points = 0;
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < scanned_bytes; i += hn::MaxLanes(char_tag)) {
        std::array<std::uint8_t, 8> bits{};
        const auto bytes = hn::LoadU(char_tag, reinterpret_cast<const std::uint8_t*>(text + i));
        hn::StoreMaskBits(char_tag, bytes == hn::Set(char_tag, '.'), bits.data());
        points |= load_as<std::uint64_t>(bits.data()) << i;
    }
    return points;
}

/// The numbers around the decimal points of some text. Places count from the start of that text.
class PointedNumbers {
public:
    HWY_INLINE PointedNumbers(const char* text, std::size_t size) : text_(text) {
        std::size_t count = 0;
        for (std::size_t at = 0; at < size && count + scanned_bytes <= DecimalRows::most_numbers; at += scanned_bytes) {
            for (std::uint64_t points = points_at(text + at); points != 0; points &= points - 1, ++count) {
                const std::size_t point = at + std::countr_zero(points);
                points_[count] = point;
                before_[count] = load_as<std::uint64_t>(text + point - 8);
                after_[count] = load_as<std::uint64_t>(text + point + 1);
            }
        }
        count_ = count;
    }

    /// Also finds where each starts and ends.
    HWY_INLINE void convert(float* values) {
        const hn::RebindToFloat<WordTag> double_tag;
        const hn::Rebind<float, WordTag> float_tag;
        const Words one = hn::Set(word_tag, 1);
        for (std::size_t i = 0; i < count_; i += word_lanes) {
            const Words before = hn::LoadU(word_tag, &before_[i]) ^ each_byte('0');
            Words outside = non_digits(before) | hn::Set(word_tag, 0xff);
            outside = outside | hn::ShiftRight<8>(outside);
            outside = outside | hn::ShiftRight<16>(outside);
            outside = outside | hn::ShiftRight<32>(outside);
            const Words sign_byte = hn::AndNot(hn::ShiftRight<8>(outside), outside);
            const auto negative = (before & sign_byte) == (each_byte('-' ^ '0') & sign_byte);

            const Words after = hn::LoadU(word_tag, &after_[i]) ^ each_byte('0');
            const Words stops = non_digits(after);
            const Words decimals = hn::AndNot(stops, stops - one);

            // It is below 2^52, so joining it to that number's bits makes it a double.
            const Words scaled = times(joined(hn::AndNot(outside, before)), 100'000'000) + joined(after & decimals);
            const auto offset = hn::Set(double_tag, 0x1p52);
            const auto size = hn::BitCast(double_tag, scaled | hn::BitCast(word_tag, offset)) - offset;
            const auto value = hn::IfThenElse(hn::RebindMask(double_tag, negative), hn::Neg(size), size);
            hn::StoreU(value, double_tag, &scaled_[i]);

            // A point with no digit before it is said to start at 0, where no number can.
            const Words point = hn::LoadU(word_tag, &points_[i]);
            const Words whole_digits = count_bytes(hn::Not(outside));
            const Words start = point - whole_digits - hn::IfThenElseZero(negative, one);
            hn::StoreU(hn::IfThenZeroElse(whole_digits == hn::Zero(word_tag), start), word_tag, &starts_[i]);
            hn::StoreU(point + one + count_bytes(decimals), word_tag, &ends_[i]);
        }
        // A loop of its own, so that the divisions overlap. The quotient is the nearest double, and with only 8
        // decimals that cannot land on the middle between two floats unless the number does. So rounding it again
        // gives the nearest float.
        for (std::size_t i = 0; i < count_; i += word_lanes) {
            const auto value = hn::LoadU(double_tag, &scaled_[i]) / hn::Set(double_tag, 1e8);
            hn::StoreU(hn::DemoteTo(float_tag, value), float_tag, values + i);
        }
    }

    /// How many rows the numbers make, with nothing else between them. Sets `end` to the last one's.
    template <std::size_t Columns>
    [[nodiscard]] HWY_INLINE std::size_t count_rows(std::string_view lead, std::size_t& end) const {
        const std::uint64_t lead_bits = ~std::uint64_t{0} >> (64 - 8 * lead.size());
        const std::uint64_t lead_word = load_as<std::uint64_t>(lead.data()) & lead_bits;
        std::size_t rows = 0;
        for (std::size_t first = 0; first + Columns <= count_; first += Columns, ++rows) {
            if (starts_[first] != end + lead.size()) break;
            if ((load_as<std::uint64_t>(text_ + end) & lead_bits) != lead_word) break;
            const std::size_t last = first + Columns - 1;
            HWY_UNROLL(2)
            for (std::size_t i = 1; i < Columns; ++i) {
                const std::size_t gap = ends_[first + i - 1];
                if (starts_[first + i] != gap + 1 || text_[gap] != ' ') return rows;
            }
            if (text_[ends_[last]] != lead.front()) break;
            end = ends_[last];
        }
        return rows;
    }

private:
    using Column = std::array<std::uint64_t, DecimalRows::most_numbers + batch_slack>;

    const char* text_;
    std::size_t count_;
    Column points_;
    Column before_;
    Column after_;
    Column starts_;
    Column ends_;
    std::array<double, DecimalRows::most_numbers + batch_slack> scaled_;  ///< Times 10^8.
};

void join_all(std::span<const std::uint64_t> groups, std::uint32_t* numbers) {
    const hn::Rebind<std::uint32_t, WordTag> number_tag;
    for (std::size_t i = 0; i < groups.size(); i += word_lanes) {
        hn::StoreU(hn::TruncateTo(number_tag, joined(hn::LoadU(word_tag, &groups[i]))), number_tag, numbers + i);
    }
}

std::size_t read_rows(const char*& at, std::size_t size, DecimalRows& rows) {
    PointedNumbers numbers(at, size);
    numbers.convert(rows.values.data());
    std::size_t end = 0;
    const std::size_t count =
        rows.columns == 2 ? numbers.count_rows<2>(rows.lead, end) : numbers.count_rows<3>(rows.lead, end);
    at += end;
    return count;
}

}  // namespace
}  // namespace vbproc::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vbproc {

HWY_EXPORT(join_all);
HWY_EXPORT(read_rows);

void join_digits(std::span<const std::uint64_t> groups, std::uint32_t* numbers) {
    HWY_DYNAMIC_DISPATCH(join_all)(groups, numbers);
}

std::size_t read_decimal_rows(const TextChunk& chunk, const char*& at, DecimalRows& rows) {
    constexpr std::ptrdiff_t most_bytes = 4096;  // Bounds the search where there are no points.
    const std::string_view text = chunk.text();
    if (at - text.data() < 8) return 0;  // The eight bytes before a point are loaded.
    const std::ptrdiff_t size = std::clamp<std::ptrdiff_t>(text.data() + text.size() - at, 0, most_bytes);
    return HWY_DYNAMIC_DISPATCH(read_rows)(at, size, rows);
}

}  // namespace vbproc
#endif
