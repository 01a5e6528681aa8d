// Matrix blending. Each vertex's matrices are mixed as whole vectors and the mix is then transposed, which is far
// cheaper than gathering every matrix lane by lane.

namespace vbproc::HWY_NAMESPACE {

HWY_NOINLINE inline void blend_weights(const Program& program, const Block& block) {
    const Blending& blending = program.blending;
    const Interleaved element = source_element(program, block, blending.weights_offset);
    const std::uint32_t read = blending.weights_read;
    Rows4& weights = block.rows.weights;
    Row& last = weights[blending.terms - 1];
    for (std::size_t i = 0, count = block.count; i < count; i += lanes) {
        const Floats3 given = element.load3(i);
        const Floats3 used{read > 0 ? given.x : splat(0), read > 1 ? given.y : splat(0), read > 2 ? given.z : splat(0)};
        store(used, weights, i);
        store(splat(1) - (used.x + used.y + used.z), last, i);
    }
}

/// Mixes the first `Size` floats for the `count` vertices from `first`.
template <std::size_t Terms, std::size_t Size>
HWY_NOINLINE void mix_matrices(const BoneMatrices* table, Interleaved indices, BlockRows& rows, std::size_t first,
                               std::size_t count) {
    for (std::size_t vertex = 0; vertex < count; ++vertex) {
        const std::byte* numbers = indices.first + (first + vertex) * indices.stride;
        std::array<Floats, (Size + lanes - 1) / lanes> sums{};
#pragma GCC unroll 4
        for (std::size_t term = 0; term < Terms; ++term) {
            const float* matrix = table[std::to_integer<std::size_t>(numbers[term])].values.data();
            const Floats weight = splat(rows.weights[term][first + vertex]);
#pragma GCC unroll 8
            for (std::size_t part = 0; part < sums.size(); ++part) {
                const Floats share = hn::Load(float_tag, matrix + part * lanes) * weight;
                sums[part] = term == 0 ? share : sums[part] + share;
            }
        }
#pragma GCC unroll 8
        for (std::size_t part = 0; part < sums.size(); ++part) {
            hn::Store(sums[part], float_tag, rows.blended[vertex].values.data() + part * lanes);
        }
    }
}

/// Floats 4·quad to 4·quad + 3 of the mixes from `i`.
HWY_INLINE Floats4 mixed(const BlockRows& rows, std::size_t quad, std::size_t i) {
    const auto* first = reinterpret_cast<const std::byte*>(rows.blended.data());
    return Interleaved{first + quad * quad_bytes, sizeof(BoneMatrices)}.load4(i);
}

template <BoneShape Shape>
HWY_NOINLINE void blend_as(const Program& program, Space to, const Block& block) {
    constexpr auto size = std::to_underlying(Shape);
    constexpr std::array mixers{mix_matrices<1, size>, mix_matrices<2, size>, mix_matrices<3, size>,
                                mix_matrices<4, size>};
    static constexpr std::array<std::byte, 4> in_order{std::byte{0}, std::byte{1}, std::byte{2}, std::byte{3}};
    const Blending& blending = program.blending;
    const BoneMatrices* table = (to == Space::world ? blending.to_world : blending.to_camera).data();
    const Interleaved indices = blending.indices_offset ? source_element(program, block, *blending.indices_offset)
                                                        : Interleaved{in_order.data(), 0};
    const Interleaved positions = source_element(program, block, program.source.position);
    BlockRows& rows = block.rows;

    const std::size_t padded_count = hwy::RoundUpTo(block.count, lanes);
    for (std::size_t first = 0; first < padded_count; first += rows.blended.size()) {
        const std::size_t count = std::min(rows.blended.size(), padded_count - first);
        mixers[blending.terms - 1](table, indices, rows, first, count);
        for (std::size_t i = 0; i < count; i += lanes) {
            const Floats4 a = mixed(rows, 0, i);
            const Floats4 b = mixed(rows, 1, i);
            const Floats4 c = mixed(rows, 2, i);
            const Floats4 to_x{a.x, a.w, b.z, c.y};
            const Floats4 to_y{a.y, b.x, b.w, c.z};
            const Floats4 to_z{a.z, b.y, c.x, c.w};
            const Floats3 p = positions.load3(first + i);
            Floats4 placed{dot4(p, to_x), dot4(p, to_y), dot4(p, to_z), splat(1)};
            const Floats3 n = load_or_zero(program, block, program.source.normal, first + i);
            Floats3 normal{dot(n, xyz(to_x)), dot(n, xyz(to_y)), dot(n, xyz(to_z))};
            if (Shape != BoneShape::rigid) {
                const Floats4 d = mixed(rows, 3, i);
                const Floats4 e = mixed(rows, 4, i);
                const Floats4 f = mixed(rows, 5, i);
                normal = {dot(n, {d.x, d.w, e.z}), dot(n, {d.y, e.x, e.w}), dot(n, {d.z, e.y, f.x})};
                if (Shape == BoneShape::projective) placed.w = dot4(p, {f.y, f.z, f.w, mixed(rows, 6, i).x});
            }
            store(placed, block.positions(to), first + i);
            store(normal, rows.normal, first + i);
        }
    }
}

HWY_INLINE void blend(const Program& program, Space to, const Block& block) {
    switch (program.blending.shape) {
        case BoneShape::rigid:
            return blend_as<BoneShape::rigid>(program, to, block);
        case BoneShape::affine:
            return blend_as<BoneShape::affine>(program, to, block);
        case BoneShape::projective:
            return blend_as<BoneShape::projective>(program, to, block);
    }
}

}  // namespace vbproc::HWY_NAMESPACE
