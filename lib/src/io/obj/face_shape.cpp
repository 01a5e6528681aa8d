#include "io/obj/face_shape.h"

#include <algorithm>

#include "core/bytes.h"
#include "io/text/number_batches.h"
#include "io/text/quick_numbers.h"

namespace vbproc::obj {

void FaceShape::observe(std::string_view line) {
    // Learning costs a few lines' time, so it waits for a shape that seems to have come to stay. By then there is
    // also text before the line for a Field to start in.
    constexpr std::size_t patience = 3;
    misses_ = line.size() == missed_length_ ? misses_ + 1 : 1;
    missed_length_ = line.size();
    if (misses_ == patience || misses_ % 64 == 0) length_ = learn(line) ? line.size() : 0;
}

bool FaceShape::learn(std::string_view line) {
    if (line.size() > longest_line) return false;
    range_.fill(0xff);
    fields_ = {};
    corners_ = 0;
    positions_only_ = !line.contains('/');
    std::size_t attribute = position;
    std::size_t digits = 0;
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (is_digit(line[i])) {
            // With no zero in front, no index that fits is 0.
            least_[i] = digits == 0 ? '1' : '0';
            range_[i] = static_cast<std::uint8_t>('9' - least_[i]);
            if (digits++ == 0 && attribute == position) ++corners_;
            if (digits > 8 || corners_ > most_corners) return false;
            fields_[corners_ - 1][attribute] = {static_cast<std::ptrdiff_t>(i) - 7,
                                                std::uint64_t{0x0f0f0f0f0f0f0f0f} << (64 - 8 * digits)};
        } else if (line[i] == '+' || line[i] == '-' || line[i] == '\\' || line[i] == '#') {
            return false;
        } else {
            least_[i] = static_cast<std::uint8_t>(line[i]);
            range_[i] = 0;
            digits = 0;
            attribute = line[i] == '/' ? attribute + 1 : std::size_t{position};
        }
    }
    return true;
}

inline bool FaceShape::fits(const char* line) const {
    std::array<std::uint8_t, block_bytes> excess{};
    for (std::size_t block = 0; block < length_; block += block_bytes) {
        for (std::size_t i = 0; i < block_bytes; ++i) {
            const auto above_least = static_cast<std::uint8_t>(line[block + i] - least_[block + i]);
            const std::uint8_t range = range_[block + i];
            excess[i] |= static_cast<std::uint8_t>((above_least > range ? above_least : range) - range);
        }
    }
    return (load_as<std::uint64_t>(excess.data()) | load_as<std::uint64_t>(excess.data() + 8)) == 0;
}

const char* FaceShape::read_run(const char* at, Chunk& chunk) {
    constexpr std::size_t most_faces = 64;
    const std::string_view text = chunk.text.text();
    const char* const text_end = text.data() + text.size();
    if (length_ == 0) return at;

    std::array<std::uint64_t, most_faces * most_corners * 3 + batch_slack> groups;
    std::uint64_t* group = groups.data();
    const std::size_t length = length_;
    const std::span corners = std::span{fields_}.first(corners_);
    const bool positions_only = positions_only_;
    const auto digits = [&](const Field& field) {
        return load_as<std::uint64_t>(at + field.offset) & field.digit_bits;
    };
    std::size_t faces = 0;
    for (; faces < most_faces && text_end - at >= static_cast<std::ptrdiff_t>(length) && fits(at);
         ++faces, at += length) {
        for (const std::array<Field, 3>& corner : corners) {
            group[position] = digits(corner[position]);
            group[texcoord] = positions_only ? 0 : digits(corner[texcoord]);
            group[normal] = positions_only ? 0 : digits(corner[normal]);
            group += 3;
        }
    }
    if (faces == 0) return at;

    const std::size_t known = chunk.corners.size();
    chunk.corners.resize(known + faces * corners_ + batch_slack);
    join_digits({groups.data(), group}, chunk.corners[known].data());
    chunk.corners.resize(known + faces * corners_);
    chunk.face_sizes.resize(chunk.face_sizes.size() + faces);
    std::fill(chunk.face_sizes.end() - faces, chunk.face_sizes.end(), corners_);
    misses_ = 0;
    return at;
}

}  // namespace vbproc::obj
