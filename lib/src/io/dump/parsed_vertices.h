// Text is cut into pieces, which threads parse at once and which are then joined in order.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "system/append.h"
#include "vbproc/mesh.h"

namespace vbproc {

inline constexpr std::size_t text_piece_bytes = 256UZ << 10;

/// The vertices of one piece. It grows only as they are read, so no number in a file decides how much memory is taken.
class ParsedVertices {
public:
    void clear() {
        used_ = 0;
        clip_codes_.clear();
    }

    /// Room for one more, which the caller fills whole.
    [[nodiscard]] std::byte* add_vertex(std::size_t stride) {
        if (vertices_.size() < used_ + stride) vertices_.resize(2 * used_ + stride);
        used_ += stride;
        return &vertices_[used_ - stride];
    }
    void add_clip_code(ClipCode code) { clip_codes_.push_back(code); }

    /// The first of `piece_count` pieces shows roughly how much room all will need.
    void append_to(Mesh& mesh, std::size_t piece_count) const {
        if (mesh.vertices.empty()) {
            mesh.vertices.reserve(std::min(used_, text_piece_bytes * 2) * (piece_count + piece_count / 4));
        }
        append_items(mesh.vertices, std::span{vertices_}.first(used_));
        append_items(mesh.clip_codes, std::span{clip_codes_});
    }

private:
    Buffer<std::byte> vertices_;
    std::size_t used_ = 0;
    Buffer<ClipCode> clip_codes_;
};

}  // namespace vbproc
