#include <algorithm>

#include "pipeline/program.h"

namespace vbproc {
namespace {

/// Which rows later stages read.
struct Needs {
    bool world = false;
    bool camera = false;
    bool normal = false;
    bool eye = false;
};

bool has_only_plain_lights(const Lighting& lighting) {
    return std::ranges::all_of(lighting.lights, [](const CameraLight& light) {
        return light.light.type == LightType::directional && !light.adds_specular;
    });
}

DiffuseFrom diffuse_source(const Program& program, StageSelection selection) {
    if (selection == StageSelection::all || !program.lighting || program.lighting->lights.empty() ||
        !has_only_plain_lights(*program.lighting)) {
        return DiffuseFrom::light_stages;
    }
    const bool as_stored = !program.tweening && program.blending.terms == 0 && !program.normalize_normals;
    return as_stored && program.source.normal ? DiffuseFrom::source_normals : DiffuseFrom::normal_rows;
}

Needs needs_of(const Program& program) {
    Needs needs{.world = !program.user_planes.empty(), .camera = program.fog || program.dest.psize};
    if (program.lighting && diffuse_source(program, StageSelection::needed) != DiffuseFrom::source_normals) {
        for (const CameraLight& light : program.lighting->lights) {
            needs.normal = true;
            needs.camera |= light.light.type != LightType::directional;
            needs.eye |= light.adds_specular;
        }
    }
    for (const GeneratedSet& set : program.generated_sets) {
        const bool reflects = set.plan.texgen == TexGen::reflection || set.plan.texgen == TexGen::sphere_map;
        needs.camera |= set.plan.texgen == TexGen::position;
        needs.normal |= set.plan.texgen == TexGen::normal || reflects;
        needs.eye |= reflects;
    }
    needs.camera |= needs.eye && program.local_viewer;
    return needs;
}

template <class Argument>
Stage stage_with(StageKind kind, Argument argument) {
    return {kind, static_cast<std::uint8_t>(argument)};
}

void add_geometry_stages(const Program& program, StageSelection selection, std::vector<Stage>& stages) {
    const bool all = selection == StageSelection::all;
    const Needs needs = all ? Needs{true, true, true, true} : needs_of(program);
    const bool blended = program.blending.terms != 0;
    const StageKind placing = blended ? StageKind::blend : StageKind::transform;

    if (all || program.tweening) stages.push_back({StageKind::fetch});
    if (blended) stages.push_back({StageKind::blend_weights});
    if (needs.world) stages.push_back(stage_with(placing, Space::world));
    if (needs.camera || blended) stages.push_back(stage_with(placing, Space::camera));
    if (all) stages.push_back(stage_with(StageKind::transform, Space::clip));
    if (!program.user_planes.empty()) stages.push_back({StageKind::user_planes});
    stages.push_back({StageKind::project});
    if (needs.normal && !blended) stages.push_back({StageKind::transform_normal});
    if (needs.normal && program.normalize_normals) stages.push_back({StageKind::normalize_normal});
    if (needs.eye) stages.push_back({StageKind::eye});
}

void add_lighting_stages(const Lighting& lighting, DiffuseFrom from, std::vector<Stage>& stages) {
    if (std::ranges::contains(lighting.sources, MaterialSource::color1)) stages.push_back({StageKind::vertex_color, 0});
    if (std::ranges::contains(lighting.sources, MaterialSource::color2)) stages.push_back({StageKind::vertex_color, 1});
    stages.push_back(stage_with(StageKind::begin_lighting, from));
    static_assert(max_lights <= 256, "a stage's argument is a byte");
    const std::size_t light_stages = from == DiffuseFrom::light_stages ? lighting.lights.size() : 0;
    for (std::size_t i = 0; i < light_stages; ++i) stages.push_back(stage_with(StageKind::light, i));
    stages.push_back(stage_with(StageKind::write_diffuse, from));
}

}  // namespace

std::vector<Stage> list_stages(const Program& program, StageSelection selection) {
    std::vector<Stage> stages;
    if (program.pretransformed) {
        stages.push_back({StageKind::pass_position});
    } else {
        add_geometry_stages(program, selection, stages);
    }
    if (program.lighting) add_lighting_stages(*program.lighting, diffuse_source(program, selection), stages);
    if (program.fog) stages.push_back({StageKind::fog});
    if (program.dest.specular) stages.push_back({StageKind::write_specular});
    if (program.dest.psize) stages.push_back({StageKind::point_size});
    for (std::size_t i = 0; i < program.generated_sets.size(); ++i)
        stages.push_back(stage_with(StageKind::texcoords, i));
    if (!program.copies.empty()) stages.push_back({StageKind::copy});
    return stages;
}

}  // namespace vbproc
