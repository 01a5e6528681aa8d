// Fills the rows that lighting starts from. With the material in rows, a block may span any number of subsets.

namespace vbproc::HWY_NAMESPACE {

/// May run up to a vector past `end`.
HWY_INLINE void fill(Row& row, float value, std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; i += lanes) hn::StoreU(splat(value), float_tag, row.data() + i);
}

HWY_INLINE void fill(Rows3& rows, const Vec3& value, std::size_t count) {
    const Floats3 values = splat3(value);
    for (std::size_t i = 0; i < count; i += lanes) store(values, rows, i);
}

HWY_NOINLINE inline void fill_material(MaterialRows& rows, const Material& material, std::size_t begin,
                                       std::size_t end) {
    for (std::size_t channel = 0; channel < 4; ++channel) {
        fill(rows.colors[0][channel], material.diffuse[channel], begin, end);
        fill(rows.colors[1][channel], material.ambient[channel], begin, end);
        fill(rows.colors[2][channel], material.specular[channel], begin, end);
        fill(rows.colors[3][channel], material.emissive[channel], begin, end);
    }
    fill(rows.power, material.power, begin, end);
}

HWY_INLINE void load_materials(const Lighting& lighting, Block& block) {
    const std::size_t padded_count = hwy::RoundUpTo(block.count, lanes);
    const std::size_t end_vertex = block.first_vertex + block.count;
    auto next = std::ranges::upper_bound(lighting.runs, block.first_vertex, {}, &MaterialRun::first_vertex);
    const Material* material =
        next == lighting.runs.begin() ? &lighting.materials.back() : &lighting.materials[next[-1].subset];

    std::size_t begin = 0;
    for (; next != lighting.runs.end() && next->first_vertex < end_vertex; ++next) {
        const std::size_t end = next->first_vertex - block.first_vertex;
        fill_material(block.rows.material, *material, begin, end);
        block.uniform_material = nullptr;
        material = &lighting.materials[next->subset];
        begin = end;
    }
    if (block.uniform_material == material && block.uniform_count >= padded_count) return;
    fill_material(block.rows.material, *material, begin, padded_count);
    fill(block.rows.ambient_sum, lighting.ambient, padded_count);
    block.uniform_material = begin == 0 ? material : nullptr;
    block.uniform_count = padded_count;
}

HWY_NOINLINE inline void begin_lighting(const Lighting& lighting, DiffuseFrom from, Block& block) {
    load_materials(lighting, block);
    if (lighting.ambient_varies) fill(block.rows.ambient_sum, lighting.ambient, block.count);
    if (from == DiffuseFrom::light_stages) fill(block.rows.diffuse_sum, Vec3{}, block.count);
    if (lighting.specular) fill(block.rows.specular_sum, Vec3{}, block.count);
}

}  // namespace vbproc::HWY_NAMESPACE
