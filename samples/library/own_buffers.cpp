// ProcessVertices on an engine's own buffers: one lit triangle, with no file involved.
#include <vbproc/pipeline.h>

#include <array>
#include <cstdio>
#include <span>

namespace {

using vbproc::Fvf;

struct ModelVertex {
    static constexpr Fvf fvf{Fvf::xyz | Fvf::normal};

    vbproc::Vec3 position;
    vbproc::Vec3 normal;
};
static_assert(sizeof(ModelVertex) == ModelVertex::fvf.stride());

struct ScreenVertex {
    static constexpr Fvf fvf{Fvf::xyzrhw | Fvf::diffuse};

    float x, y, z, rhw;
    vbproc::PackedColor diffuse;
};
static_assert(sizeof(ScreenVertex) == ScreenVertex::fvf.stride());

/// Left alone, a state is that of a new device: lighting is on, and the viewport is 640 by 480.
vbproc::RenderState orange_light_from_the_camera() {
    vbproc::RenderState state;
    state.view = vbproc::look_at(vbproc::Handedness::left, {0, 0, -2}, {0, 0, 0}, {0, 1, 0});
    state.projection = vbproc::perspective_fov(vbproc::Handedness::left, 90, 640.0F / 480.0F, 1, 5);
    state.lights.push_back(
        {.type = vbproc::LightType::directional, .diffuse = {1, 0.6F, 0.2F, 1}, .direction = {0, 0, 1}});
    state.call.dest_fvf = ScreenVertex::fvf;
    return state;
}

}  // namespace

int main() {
    const std::array<ModelVertex, 3> model{{
        {.position = {-1, -1, 0}, .normal = {0, 0, -1}},
        {.position = {0, 1, 0}, .normal = {0, 0.8F, -0.6F}},
        {.position = {1, -1, 0}, .normal = {1, 0, 0}},
    }};
    std::array<ScreenVertex, model.size()> screen{};
    const vbproc::VertexLayout layout{ModelVertex::fvf};
    vbproc::RenderState state = orange_light_from_the_camera();

    // Set a pipeline up once for each state. It can then run on any number of buffers and threads.
    const vbproc::Pipeline pipeline{layout, state};
    pipeline.run(std::as_bytes(std::span{model}), std::as_writable_bytes(std::span{screen}));
    for (const ScreenVertex& vertex : screen) {
        std::printf("%.0f %.0f %.3f %.3f 0x%08x\n", vertex.x, vertex.y, vertex.z, vertex.rhw, vertex.diffuse);
    }

    // Where Direct3D would only return D3DERR_INVALIDCALL, ask why.
    state.specular_enabled = true;
    const vbproc::OutputPlan plan = vbproc::plan_output(layout, state);
    for (const vbproc::Finding& finding : vbproc::check_destination(ScreenVertex::fvf, plan, layout, state)) {
        std::printf("with SPECULARENABLE, %s\n", finding.message.c_str());
    }
    std::printf("it would need %s\n", vbproc::to_string(plan.required).c_str());
}
