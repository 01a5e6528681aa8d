// Texture coordinate generation and transforms.

namespace vbproc::HWY_NAMESPACE {

HWY_INLINE Floats3 reflection(const BlockRows& rows, std::size_t i) {
    const Floats3 normal = load3(rows.normal, i);
    const Floats3 to_eye = load3(rows.to_eye, i);
    return normal * (splat(2) * dot(to_eye, normal)) - to_eye;
}

HWY_INLINE Floats3 generate(TexGen texgen, const Block& block, std::size_t i) {
    if (texgen == TexGen::normal) return load3(block.rows.normal, i);
    if (texgen == TexGen::position) return load3(block.positions(Space::camera), i);
    const Floats3 reflected = reflection(block.rows, i);
    if (texgen == TexGen::reflection) return reflected;
    const Floats3 s = unit(reflected - splat3(Vec3{0, 0, 1}));
    return {s.x * splat(0.5F) + splat(0.5F), s.y * splat(0.5F) + splat(0.5F), splat(0)};
}

/// One 1 follows the coordinates, and then zeros.
HWY_INLINE Floats4 padded(const Floats4& given, std::uint32_t size) {
    switch (size) {
        case 0:
            return splat4({});
        case 1:
            return {given.x, splat(1), splat(0), splat(0)};
        case 2:
            return {given.x, given.y, splat(1), splat(0)};
        case 3:
            return {given.x, given.y, given.z, splat(1)};
        default:
            return given;
    }
}

HWY_NOINLINE inline void texcoords(const Program& program, const GeneratedSet& set, const Block& block) {
    const LaneMatrix m = splat(set.matrix);
    const Interleaved input = source_element(program, block, set.input_offset);
    const PlannedSet plan = set.plan;
    std::byte* const quads = block.rows.quads.data();
    for (std::size_t i = 0, count = block.count; i < count; i += lanes) {
        Floats4 coordinates{};
        if (plan.texgen == TexGen::passthru) {
            coordinates = padded(input.load4(i), set.input_size);
        } else {
            const Floats3 generated = generate(plan.texgen, block, i);
            coordinates = {generated.x, generated.y, generated.z, splat(1)};
        }
        if (HWY_UNLIKELY(block.watched)) store(coordinates, block.rows.texcoord_input, i);
        if (plan.transformed) coordinates = transformed(coordinates, m);
        store_interleaved(with_standard_nan(coordinates), quads + i * quad_bytes, quad_bytes);
    }
    copy_strided(plan.size * sizeof(float), quads, quad_bytes, block.dest + set.dest_offset, program.dest.stride,
                 block.count);
}

}  // namespace vbproc::HWY_NAMESPACE
