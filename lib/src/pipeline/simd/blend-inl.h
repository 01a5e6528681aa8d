// Matrix blending. Each vertex's matrices are mixed as whole vectors and the mix is then transposed, which is far
// cheaper than gathering every matrix lane by lane.

namespace vbproc::HWY_NAMESPACE {

HWY_NOINLINE void blend_weights(const Program& program, const Block& block) {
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
        std::array<Floats, (Size + lanes - 1) / lanes> sums;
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

template <std::size_t Size>
constexpr std::array matrix_mixers{mix_matrices<1, Size>, mix_matrices<2, Size>, mix_matrices<3, Size>,
                                   mix_matrices<4, Size>};

/// Floats 4·quad to 4·quad + 3 of the mixes from `i`.
HWY_INLINE Floats4 mixed(const BlockRows& rows, std::size_t quad, std::size_t i) {
    const auto* first = reinterpret_cast<const std::byte*>(rows.blended.data());
    return Interleaved{first + quad * quad_bytes, sizeof(BoneMatrices)}.load4(i);
}

HWY_NOINLINE void blend(const Program& program, Space to, const Block& block) {
    static constexpr std::array<std::byte, 4> in_order{std::byte{0}, std::byte{1}, std::byte{2}, std::byte{3}};
    const Blending& blending = program.blending;
    const BoneMatrices* table = (to == Space::world ? blending.to_world : blending.to_camera).data();
    const Interleaved indices = blending.indices_offset ? source_element(program, block, *blending.indices_offset)
                                                        : Interleaved{in_order.data(), 0};
    const bool affine = blending.affine;
    const auto mix = (affine ? matrix_mixers<BoneMatrices::affine_size>
                             : matrix_mixers<BoneMatrices::full_size>)[blending.terms - 1];
    const Interleaved positions = source_element(program, block, program.source.position);
    const Interleaved normals = source_element(program, block, program.source.normal.value_or(0));
    const bool has_normals = program.source.normal.has_value();
    BlockRows& rows = block.rows;
    Rows4& out = block.positions(to);

    const std::size_t padded_count = hwy::RoundUpTo(block.count, lanes);
    for (std::size_t first = 0; first < padded_count; first += rows.blended.size()) {
        const std::size_t count = std::min(rows.blended.size(), padded_count - first);
        mix(table, indices, rows, first, count);
        for (std::size_t i = 0; i < count; i += lanes) {
            const Floats3 p = positions.load3(first + i);
            const Floats4 a = mixed(rows, 0, i);
            const Floats4 b = mixed(rows, 1, i);
            const Floats4 c = mixed(rows, 2, i);
            store(Floats3{dot4(p, {a.x, a.w, b.z, c.y}), dot4(p, {a.y, b.x, b.w, c.z}), dot4(p, {a.z, b.y, c.x, c.w})},
                  out, first + i);

            const Floats4 f = mixed(rows, 5, i);
            store(affine ? splat(1) : dot4(p, {f.y, f.z, f.w, mixed(rows, 6, i).x}), out[3], first + i);
            Floats3 normal = splat3(Vec3{});
            if (has_normals) {
                const Floats3 n = normals.load3(first + i);
                const Floats4 d = mixed(rows, 3, i);
                const Floats4 e = mixed(rows, 4, i);
                normal = {dot(n, {d.x, d.w, e.z}), dot(n, {d.y, e.x, e.w}), dot(n, {d.z, e.y, f.x})};
            }
            store(normal, rows.normal, first + i);
        }
    }
}

}  // namespace vbproc::HWY_NAMESPACE
