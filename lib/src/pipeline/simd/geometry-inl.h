// Positions, normals and the direction to the eye, without matrix blending.

namespace vbproc::HWY_NAMESPACE {

// The two places that positions come from. Reading the source in place saves the lightest states a pass.
struct SourcePoints {
    Interleaved element;
    HWY_INLINE Floats3 at(std::size_t i) const { return element.load3(i); }
};

struct RowPoints {
    const Rows4* rows;
    HWY_INLINE Floats4 at(std::size_t i) const { return load4(*rows, i); }
};

HWY_INLINE SourcePoints source_points(const Program& program, const Block& block) {
    return {source_element(program, block, program.source.position)};
}

/// Zero for an element that the source lacks.
HWY_INLINE Floats3 load_or_zero(const Program& program, const Block& block, std::optional<std::uint32_t> offset,
                                std::size_t i) {
    return offset ? source_element(program, block, *offset).load3(i) : splat3(Vec3{});
}

HWY_NOINLINE inline void fetch(const Program& program, const Block& block) {
    const Tweening tweening = program.tweening.value_or(Tweening{});
    const Floats to_second = splat(tweening.factor);
    const Floats to_first = splat(1 - tweening.factor);
    for (std::size_t i = 0; i < block.count; i += lanes) {
        Floats3 p = source_points(program, block).at(i);
        Floats3 n = load_or_zero(program, block, program.source.normal, i);
        if (tweening.position1) p = p * to_first + load_or_zero(program, block, tweening.position1, i) * to_second;
        if (tweening.normal1) n = n * to_first + load_or_zero(program, block, tweening.normal1, i) * to_second;
        store(Floats4{p.x, p.y, p.z, splat(1)}, block.positions(Space::object), i);
        store(n, block.rows.object_normal, i);
    }
}

template <class Points>
HWY_NOINLINE void transform_points(Points points, const Matrix& matrix, Rows4& out, std::size_t count) {
    const LaneMatrix m = splat(matrix);
    for (std::size_t i = 0; i < count; i += lanes) store(transformed(points.at(i), m), out, i);
}

HWY_INLINE void transform(const Program& program, Space to, const Block& block) {
    const auto& [from, matrix] = program.transform_to(to);
    if (from == Space::source) {
        transform_points(source_points(program, block), matrix, block.positions(to), block.count);
    } else {
        transform_points(RowPoints{&block.positions(from)}, matrix, block.positions(to), block.count);
    }
}

HWY_NOINLINE inline void transform_normal(const Program& program, const Block& block) {
    const LaneMatrix m = splat(program.normal_matrix);
    const std::size_t count = block.count;
    BlockRows& rows = block.rows;
    if (program.tweening) {
        for (std::size_t i = 0; i < count; i += lanes) store(rotated(load3(rows.object_normal, i), m), rows.normal, i);
    } else if (program.source.normal) {
        const Interleaved normals = source_element(program, block, *program.source.normal);
        for (std::size_t i = 0; i < count; i += lanes) store(rotated(normals.load3(i), m), rows.normal, i);
    } else {
        for (std::size_t i = 0; i < count; i += lanes) store(splat3(Vec3{}), rows.normal, i);
    }
}

HWY_NOINLINE inline void normalize_normal(const Block& block) {
    Rows3& normals = block.rows.normal;
    for (std::size_t i = 0, count = block.count; i < count; i += lanes) {
        Floats3 n = load3(normals, i);
        // An extreme scale in the world matrix would take the square out of range, though not the normal.
        const Floats square = dot(n, n);
        const Mask tiny = square < splat(0x1p-100F);
        const Mask huge = square > splat(0x1p100F);
        if (HWY_UNLIKELY(any(hn::Or(tiny, huge)))) {
            n = n * hn::IfThenElse(tiny, splat(0x1p90F), hn::IfThenElse(huge, splat(0x1p-90F), splat(1)));
        }
        store(unit(n), normals, i);
    }
}

HWY_NOINLINE inline void eye(const Program& program, const Block& block) {
    const Rows4& camera = block.positions(Space::camera);
    Rows3& to_eye = block.rows.to_eye;
    const bool local = program.local_viewer;
    for (std::size_t i = 0, count = block.count; i < count; i += lanes) {
        store(local ? unit(splat3(Vec3{}) - load3(camera, i)) : splat3(Vec3{0, 0, -1}), to_eye, i);
    }
}

HWY_NOINLINE inline void point_size(const Program& program, const Block& block) {
    const PointState& point = program.point;
    const Floats3 scale = splat3(Vec3{point.scale_a, point.scale_b, point.scale_c});
    for (std::size_t i = 0; i < block.count; i += lanes) {
        const Floats size =
            program.source.psize ? load_or_zero(program, block, program.source.psize, i).x : splat(point.size);
        const Floats divisor = falloff_divisor(scale, length(load3(block.positions(Space::camera), i)));
        const Floats scaled = splat(program.viewport_height) * size / hn::Sqrt(divisor);
        store(with_standard_nan(smaller(splat(point.size_max), larger(splat(point.size_min), scaled))),
              block.rows.point_size, i);
    }
    write_row(block.rows.point_size, *program.dest.psize, program, block);
}

}  // namespace vbproc::HWY_NAMESPACE
