// Between interleaved vertices and one vector for each component. Transposing 4x4 groups beats gathers threefold.

namespace vbproc::HWY_NAMESPACE {

using ByteTag = hn::Repartition<std::uint8_t, FloatTag>;
constexpr ByteTag byte_tag;
constexpr std::size_t quad_bytes = 16;

/// Fills a vector with 16 bytes from each of `at`, `at + step`, ...
template <class Tag>
HWY_INLINE hn::Vec<Tag> gather_quads(Tag tag, const std::byte* at, std::size_t step) {
    constexpr std::size_t quads = hn::MaxLanes(Tag{}) / quad_bytes;
    if constexpr (quads == 1) {
        return hn::LoadU(tag, reinterpret_cast<const std::uint8_t*>(at));
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(tag, gather_quads(half, at + quads / 2 * step, step), gather_quads(half, at, step));
    }
}

template <class Tag>
HWY_INLINE void scatter_quads(hn::Vec<Tag> bytes, Tag tag, std::byte* at, std::size_t step) {
    constexpr std::size_t quads = hn::MaxLanes(Tag{}) / quad_bytes;
    if constexpr (quads == 1) {
        hn::StoreU(bytes, tag, reinterpret_cast<std::uint8_t*>(at));
    } else {
        const hn::Half<Tag> half;
        scatter_quads(hn::LowerHalf(half, bytes), half, at, step);
        scatter_quads(hn::UpperHalf(half, bytes), half, at + quads / 2 * step, step);
    }
}

/// Within each group of four lanes.
HWY_INLINE Floats4 transposed(const Floats4& in) {
    const Floats low_xz = hn::InterleaveLower(float_tag, in.x, in.z);
    const Floats low_yw = hn::InterleaveLower(float_tag, in.y, in.w);
    const Floats high_xz = hn::InterleaveUpper(float_tag, in.x, in.z);
    const Floats high_yw = hn::InterleaveUpper(float_tag, in.y, in.w);
    return {hn::InterleaveLower(float_tag, low_xz, low_yw), hn::InterleaveUpper(float_tag, low_xz, low_yw),
            hn::InterleaveLower(float_tag, high_xz, high_yw), hn::InterleaveUpper(float_tag, high_xz, high_yw)};
}

/// Four floats of each vertex, at any alignment.
struct Interleaved {
    const std::byte* first;
    std::size_t stride;

    /// Of the vertices from `i`.
    HWY_INLINE Floats4 load4(std::size_t i) const {
        return transposed({every_fourth(i), every_fourth(i + 1), every_fourth(i + 2), every_fourth(i + 3)});
    }
    HWY_INLINE Floats3 load3(std::size_t i) const { return xyz(load4(i)); }
    HWY_INLINE Floats every_fourth(std::size_t i) const {
        return hn::BitCast(float_tag, gather_quads(byte_tag, first + i * stride, 4 * stride));
    }
};

HWY_INLINE Interleaved source_element(const Program& program, const Block& block, std::uint32_t offset) {
    return {block.source + offset, program.source.stride};
}

HWY_INLINE void prefetch(Interleaved vertices, std::size_t first, std::size_t count) {
    constexpr std::size_t cache_line = 64;
    const std::byte* const start = vertices.first + first * vertices.stride;
    for (std::size_t offset = 0; offset < count * vertices.stride; offset += cache_line) hwy::Prefetch(start + offset);
}

HWY_INLINE void store_interleaved(const Floats4& values, std::byte* first, std::size_t stride) {
    const Floats4 quads = transposed(values);
    scatter_quads(hn::BitCast(byte_tag, quads.x), byte_tag, first, 4 * stride);
    scatter_quads(hn::BitCast(byte_tag, quads.y), byte_tag, first + stride, 4 * stride);
    scatter_quads(hn::BitCast(byte_tag, quads.z), byte_tag, first + 2 * stride, 4 * stride);
    scatter_quads(hn::BitCast(byte_tag, quads.w), byte_tag, first + 3 * stride, 4 * stride);
}

/// One DWORD of each vertex.
HWY_INLINE void write_row(const Row& row, std::uint32_t offset, const Program& program, const Block& block) {
    copy_strided<4>(row.data(), 4, block.dest + offset, program.dest.stride, block.count);
}

}  // namespace vbproc::HWY_NAMESPACE
