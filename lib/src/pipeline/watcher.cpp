#include "pipeline/watcher.h"

#include <cmath>
#include <cstring>

#include "core/bytes.h"

namespace vbproc {
namespace {

template <class Rows>
Vec3 first3(const Rows& rows) {
    return {rows[0][0], rows[1][0], rows[2][0]};
}

Vec4 first4(const Rows4& rows) {
    return {rows[0][0], rows[1][0], rows[2][0], rows[3][0]};
}

Vec3 share_of(const Color& color, float factor) {
    if (factor == 0) return {};
    return {color[0] * factor, color[1] * factor, color[2] * factor};
}

LightTrace note_light(const CameraLight& source, const LightRows& rows) {
    const Light& light = source.light;
    LightTrace trace{.index = source.index,
                     .to_light = source.backward,
                     .n_dot_l = rows.n_dot_l[0],
                     .ambient = share_of(light.ambient, light.type == LightType::directional ? 1 : rows.strength[0]),
                     .diffuse = share_of(light.diffuse, rows.diffuse_factor[0])};
    if (light.type != LightType::directional) {
        trace.to_light = first3(rows.to_light);
        trace.distance = rows.distance[0];
        trace.attenuation = rows.attenuation[0];
    }
    if (light.type == LightType::spot) {
        trace.cone_cosine = rows.cone_cosine[0];
        trace.cone = rows.cone[0];
    }
    if (source.adds_specular) {
        trace.n_dot_h = std::isnan(rows.n_dot_h[0]) ? 0 : rows.n_dot_h[0];
        trace.specular = share_of(light.specular, rows.specular_factor[0]);
    }
    return trace;
}

void note_geometry(const Program& program, const Block& block, VertexTrace& trace) {
    trace.position = first3(block.positions(Space::object));
    trace.normal = first3(block.rows.object_normal);
    const Blending& blending = program.blending;
    for (std::uint32_t term = 0; term < blending.terms; ++term) {
        const auto& indices = blending.indices_offset;
        trace.blend.push_back(
            {indices ? load_as<std::uint8_t>(block.source + *indices + term) : term, block.rows.weights[term][0]});
    }
    trace.world = first4(block.positions(Space::world));
    trace.camera = first3(block.positions(Space::camera));
    trace.camera_normal = first3(block.rows.normal);
    trace.to_eye = first3(block.rows.to_eye);
    trace.clip = first4(block.positions(Space::clip));
}

/// For the stages whose rows a later one reuses.
void note_stage(const Program& program, Stage stage, const Block& block, VertexTrace& trace) {
    const BlockRows& rows = block.rows;
    const auto color = [&](float alpha) {
        const Vec3 rgb = first3(rows.unclamped_color);
        return Color{rgb[0], rgb[1], rgb[2], alpha};
    };
    if (stage.kind == StageKind::begin_lighting) {
        const auto in_use = [&](std::size_t which) { return first4(block.material_color(*program.lighting, which)); };
        trace.lighting = {.material = {in_use(0), in_use(1), in_use(2), in_use(3), rows.material.power[0]}};
    } else if (stage.kind == StageKind::light) {
        trace.lighting->lights.push_back(note_light(program.lighting->lights[stage.argument], rows.light));
    } else if (stage.kind == StageKind::write_diffuse) {
        trace.lighting->diffuse = color(trace.lighting->material.diffuse[3]);
    } else if (stage.kind == StageKind::write_specular && program.lighting && program.lighting->specular) {
        trace.lighting->specular = color(trace.lighting->material.specular[3]);
    } else if (stage.kind == StageKind::texcoords) {
        const GeneratedSet& set = program.generated_sets[stage.argument];
        trace.texcoords.push_back({.set = set.number, .input = first4(rows.texcoord_input)});
        std::memcpy(trace.texcoords.back().output.data(), block.dest + set.dest_offset, set.plan.size * sizeof(float));
    }
}

}  // namespace

VertexTrace watch_stages(const Program& program, Block& block) {
    VertexTrace trace;
    block.watched = true;
    for (const Stage& stage : list_stages(program, StageSelection::all)) {
        run_stages(program, {&stage, 1}, block);
        note_stage(program, stage, block, trace);
    }
    trace.clip_code = block.clip_codes[0];
    trace.stored = load_as<Vec4>(block.dest);
    if (!program.pretransformed) note_geometry(program, block, trace);
    if (program.fog) trace.fog = {block.rows.fog_distance[0], block.rows.fog_factor[0]};
    if (program.dest.psize) trace.point_size = block.rows.point_size[0];
    return trace;
}

}  // namespace vbproc
