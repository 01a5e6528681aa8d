// Packed colours in and out, and the fog factor that goes into one of them.

namespace vbproc::HWY_NAMESPACE {

template <int Shift>
HWY_INLINE Floats unpack_channel(Ints packed) {
    return hn::ConvertTo(float_tag, hn::ShiftRight<Shift>(packed) & splat_int(0xff)) / splat(255);
}

/// The byte is the result's lowest, under two bytes of zeros and one of no meaning. NaN gives 0.
HWY_INLINE Ints to_byte(Floats value) {
    // Adding 2^23 rounds to a whole number, and setting the last bit first makes halves round up. That takes half the
    // instructions of a conversion. The least value is above 0 so that the bit makes no denormal.
    const Floats scaled = smaller(larger(value, splat(0x1p-20F)), splat(1)) * splat(255);
    return as_ints(as_floats(as_ints(scaled) | splat_int(1)) + splat(0x1p23F));
}

HWY_INLINE Ints pack_rgb(const Floats3& color) {
    return hn::ShiftLeft<16>(to_byte(color.x)) | hn::ShiftLeft<8>(to_byte(color.y)) |
           (to_byte(color.z) & splat_int(0xff));
}

HWY_INLINE Floats with_alpha(Ints rgb, Floats alpha) {
    return as_floats(rgb | hn::ShiftLeft<24>(to_byte(alpha)));
}

HWY_NOINLINE inline void vertex_color(const Program& program, std::size_t which, const Block& block) {
    const Interleaved element = source_element(program, block, *program.source.colors[which]);
    Rows4& out = block.rows.vertex_colors[which];
    for (std::size_t i = 0, count = block.count; i < count; i += lanes) {
        const Ints packed = as_ints(element.load4(i).x);
        store(Floats4{unpack_channel<16>(packed), unpack_channel<8>(packed), unpack_channel<0>(packed),
                      unpack_channel<24>(packed)},
              out, i);
    }
}

template <DiffuseFrom From>
HWY_NOINLINE void write_diffuse_from(const Program& program, const Block& block) {
    const std::span<const CameraLight> lights = program.lighting->lights;
    const LaneMatrix normal_matrix = splat(program.normal_matrix);
    const Interleaved normals = source_element(program, block, program.source.normal.value_or(0));
    const Rows4& diffuse = block.material_color(*program.lighting, 0);
    const Rows4& ambient = block.material_color(*program.lighting, 1);
    const Rows4& emissive = block.material_color(*program.lighting, 3);
    BlockRows& rows = block.rows;
    const bool watched = block.watched;
    for (std::size_t i = 0, count = block.count; i < count; i += lanes) {
        Floats3 sum{};
        if constexpr (From == DiffuseFrom::light_stages) {
            sum = load3(rows.diffuse_sum, i);
        } else {
            const bool in_rows = From == DiffuseFrom::normal_rows;
            sum =
                directional_diffuse(lights, in_rows ? load3(rows.normal, i) : rotated(normals.load3(i), normal_matrix));
        }
        const Floats3 color =
            load3(emissive, i) + load3(ambient, i) * load3(rows.ambient_sum, i) + load3(diffuse, i) * sum;
        store(with_alpha(pack_rgb(color), load(diffuse[3], i)), rows.dwords, i);
        if (HWY_UNLIKELY(watched)) store(color, rows.unclamped_color, i);
    }
    write_row(rows.dwords, *program.dest.diffuse, program, block);
}

HWY_INLINE void write_diffuse(const Program& program, DiffuseFrom from, const Block& block) {
    constexpr std::array variants{write_diffuse_from<DiffuseFrom::light_stages>,
                                  write_diffuse_from<DiffuseFrom::normal_rows>,
                                  write_diffuse_from<DiffuseFrom::source_normals>};
    variants[std::to_underlying(from)](program, block);
}

HWY_NOINLINE inline void fog(const FogState& state, const Block& block) {
    const FogState settings = state;
    const Rows4& camera = block.positions(Space::camera);
    BlockRows& rows = block.rows;
    for (std::size_t i = 0, count = block.count; i < count; i += lanes) {
        const Floats distance = settings.range_based ? length(load3(camera, i)) : hn::Abs(load(camera[2], i));
        Floats factor = splat(0);
        if (settings.vertex_mode != FogMode::linear) {
            const Floats depth = splat(settings.density) * distance;
            const Floats exponent = settings.vertex_mode == FogMode::exp2 ? depth * depth : depth;
            factor = approximate_exp2(exponent * splat(-std::numbers::log2e_v<float>));
        } else if (settings.start != settings.end) {
            factor = (splat(settings.end) - distance) / splat(settings.end - settings.start);
        }
        store(distance, rows.fog_distance, i);
        store(factor, rows.fog_factor, i);
    }
}

HWY_NOINLINE inline void write_specular(const Program& program, const Block& block) {
    const bool lit = program.lighting && program.lighting->specular;
    const Rows4* material = lit ? &block.material_color(*program.lighting, 2) : nullptr;
    BlockRows& rows = block.rows;
    // This stage runs for lit specular or for fog, so without the one there is the other.
    const Row& alpha = material && !program.fog ? (*material)[3] : rows.fog_factor;
    const std::optional<std::uint32_t> copied = program.source.colors[1];
    const bool watched = block.watched;
    for (std::size_t i = 0, count = block.count; i < count; i += lanes) {
        Ints rgb = splat_int(0);
        if (material) {
            const Floats3 color = load3(*material, i) * load3(rows.specular_sum, i);
            rgb = pack_rgb(color);
            if (HWY_UNLIKELY(watched)) store(color, rows.unclamped_color, i);
        } else if (copied) {
            rgb = as_ints(source_element(program, block, *copied).load4(i).x) & splat_int(0xffffff);
        }
        store(with_alpha(rgb, load(alpha, i)), rows.dwords, i);
    }
    write_row(rows.dwords, *program.dest.specular, program, block);
}

}  // namespace vbproc::HWY_NAMESPACE
