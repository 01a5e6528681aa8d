// One light over one block. Several short loops, not one long one: each vertex is a long chain of dependent square
// roots and divisions, and only short loops let the CPU overlap the chains. A loop that would add nothing is skipped.

namespace vbproc::HWY_NAMESPACE {

// L and A, which are the same for all vertices under a directional light.
struct ConstantIncidence {
    Floats3 direction;
    HWY_INLINE Floats3 to_light(std::size_t) const { return direction; }
    static HWY_INLINE Floats strength(std::size_t) { return splat(1); }
};

struct RowIncidence {
    const LightRows* rows;
    HWY_INLINE Floats3 to_light(std::size_t i) const { return load3(rows->to_light, i); }
    HWY_INLINE Floats strength(std::size_t i) const { return load(rows->strength, i); }
};

/// Masking the products, not the factor, keeps an infinite colour from making NaN where the light does not fall.
HWY_INLINE Floats3 share_of(const Floats3& color, Floats factor, Mask where) {
    const Floats3 share = color * factor;
    return {hn::IfThenElseZero(where, share.x), hn::IfThenElseZero(where, share.y), hn::IfThenElseZero(where, share.z)};
}

HWY_INLINE void accumulate(Mask where, const Floats3& color, Floats factor, Rows3& sum, std::size_t i) {
    store(load3(sum, i) + share_of(color, factor, where), sum, i);
}

struct DiffuseTerm {
    Floats n_dot_l;
    Floats factor;
    Mask lit;
};

HWY_INLINE DiffuseTerm diffuse_term(const Floats3& normal, const Floats3& to_light, Floats strength) {
    const Floats n_dot_l = dot(normal, to_light);
    return {n_dot_l, strength * n_dot_l, hn::And(n_dot_l > splat(0), nonzero(strength))};
}

/// What `add_light` would sum up for lights that are all directional.
HWY_INLINE Floats3 directional_diffuse(std::span<const CameraLight> lights, const Floats3& normal) {
    Floats3 sum = splat3(Vec3{});
    for (const CameraLight& light : lights) {
        const DiffuseTerm term = diffuse_term(normal, splat3(light.backward), splat(1));
        sum = sum + share_of(splat3(light.light.diffuse), term.factor, term.lit);
    }
    return sum;
}

HWY_INLINE Mask no_lanes() {
    return hn::FirstN(float_tag, 0);
}

/// Returns whether any vertex is in range.
HWY_NOINLINE inline bool attenuate(const Light& light, const Block& block) {
    const Floats3 position = splat3(light.position);
    const Floats3 coefficients = splat3(Vec3{light.attenuation0, light.attenuation1, light.attenuation2});
    const Floats range = splat(light.range);
    const Rows4& camera = block.positions(Space::camera);
    LightRows& rows = block.rows.light;
    const bool watched = block.watched;
    Mask reached = no_lanes();
    for (std::size_t i = 0, count = block.count; i < count; i += lanes) {
        const Floats3 offset = position - load3(camera, i);
        const Floats distance = length(offset);
        const Mask beyond = distance > range;
        const Floats attenuation = hn::IfThenZeroElse(beyond, splat(1) / falloff_divisor(coefficients, distance));
        store(offset * reciprocal_or_zero(distance), rows.to_light, i);
        store(attenuation, rows.strength, i);
        reached = hn::Or(reached, hn::Not(beyond));
        if (HWY_UNLIKELY(watched)) {
            store(distance, rows.distance, i);
            store(attenuation, rows.attenuation, i);
        }
    }
    return any(reached);
}

/// Returns whether any vertex is in the cone.
HWY_NOINLINE inline bool narrow_to_cone(const CameraLight& spot, const Block& block) {
    const Floats3 backward = splat3(spot.backward);
    const Floats inner = splat(spot.cos_inner);
    const Floats outer = splat(spot.cos_outer);
    const Floats per_width = splat(1) / (inner - outer);
    const float falloff = spot.light.falloff;
    LightRows& rows = block.rows.light;
    const bool watched = block.watched;
    Mask reached = no_lanes();
    for (std::size_t i = 0, count = block.count; i < count; i += lanes) {
        const Floats cosine = dot(load3(rows.to_light, i), backward);
        const Mask in_core = cosine > inner;
        const Mask in_rim = cosine > outer;
        Floats rim = (cosine - outer) * per_width;
        if (falloff != 1 && any(hn::AndNot(in_core, in_rim))) rim = approximate_pow(rim, splat(falloff));
        const Floats cone = hn::IfThenElse(in_core, splat(1), hn::IfThenElseZero(in_rim, rim));
        const Floats strength = load(rows.strength, i) * cone;
        store(strength, rows.strength, i);
        reached = hn::Or(reached, nonzero(strength));
        if (HWY_UNLIKELY(watched)) {
            store(cosine, rows.cone_cosine, i);
            store(cone, rows.cone, i);
        }
    }
    return any(reached);
}

HWY_NOINLINE inline void add_ambient(const Light& light, const Block& block) {
    const Floats3 color = splat3(light.ambient);
    BlockRows& rows = block.rows;
    for (std::size_t i = 0, count = block.count; i < count; i += lanes) {
        const Floats strength = load(rows.light.strength, i);
        accumulate(nonzero(strength), color, strength, rows.ambient_sum, i);
    }
}

/// Returns whether the light falls on any vertex.
template <class Incidence>
HWY_INLINE bool add_diffuse(const Light& light, const Incidence& incidence, const Block& block) {
    const Floats3 color = splat3(light.diffuse);
    BlockRows& rows = block.rows;
    const bool watched = block.watched;
    Mask reached = no_lanes();
    for (std::size_t i = 0, count = block.count; i < count; i += lanes) {
        const Floats strength = incidence.strength(i);
        const auto [n_dot_l, factor, lit] = diffuse_term(load3(rows.normal, i), incidence.to_light(i), strength);
        accumulate(lit, color, factor, rows.diffuse_sum, i);
        store(hn::IfThenElseZero(lit, strength), rows.light.lit, i);
        reached = hn::Or(reached, lit);
        if (HWY_UNLIKELY(watched)) {
            store(n_dot_l, rows.light.n_dot_l, i);
            store(hn::IfThenElseZero(lit, factor), rows.light.diffuse_factor, i);
        }
    }
    return any(reached);
}

HWY_NOINLINE inline void add_highlight(const Light& light, const Block& block) {
    const Floats3 color = splat3(light.specular);
    BlockRows& rows = block.rows;
    const bool watched = block.watched;
    for (std::size_t i = 0, count = block.count; i < count; i += lanes) {
        const Floats n_dot_h = load(rows.light.n_dot_h, i);
        const Floats strength = load(rows.light.lit, i);
        const Mask shines = hn::And(n_dot_h > splat(0), nonzero(strength));
        const Floats factor = strength * approximate_pow(n_dot_h, load(rows.material.power, i));
        accumulate(shines, color, factor, rows.specular_sum, i);
        if (HWY_UNLIKELY(watched)) store(hn::IfThenElseZero(shines, factor), rows.light.specular_factor, i);
    }
}

template <class Incidence>
HWY_INLINE void shade(const CameraLight& light, const Incidence& incidence, const Block& block) {
    const bool falls = add_diffuse(light.light, incidence, block) || block.watched;
    if (!falls || !light.adds_specular) return;
    BlockRows& rows = block.rows;
    for (std::size_t i = 0, count = block.count; i < count; i += lanes) {
        // Where L + E is zero this is NaN, which gives no highlight, as N·H = 0 would.
        const Floats3 halfway = incidence.to_light(i) + load3(rows.to_eye, i);
        store(dot(load3(rows.normal, i), halfway) / length(halfway), rows.light.n_dot_h, i);
    }
    add_highlight(light.light, block);
}

HWY_NOINLINE inline void add_light(const CameraLight& light, const Block& block) {
    if (light.light.type == LightType::directional) {
        return shade(light, ConstantIncidence{splat3(light.backward)}, block);
    }
    // A watcher is told of every term, also of a light that gives nothing.
    if (!attenuate(light.light, block) && !block.watched) return;
    if (light.light.type == LightType::spot && !narrow_to_cone(light, block) && !block.watched) return;
    if (light.adds_ambient) add_ambient(light.light, block);
    shade(light, RowIncidence{&block.rows.light}, block);
}

}  // namespace vbproc::HWY_NAMESPACE
