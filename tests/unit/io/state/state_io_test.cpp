#include "vbproc/state_io.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>

#include "core/d3d_states.h"
#include "io/state/printer.h"
#include "support/catch.h"
#include "support/helpers.h"

namespace vbproc {
namespace {

RenderState state_from(const std::string& text) {
    Findings warnings;
    return parse_state(text, "s.json", warnings);
}

VertexLayout declaration_from(const std::string& text) {
    const test::ScratchFolder folder;
    return read_declaration(folder.write("d.json", text));
}

std::string declaration_error(const std::string& text) {
    const Error error = test::error_from([&] { static_cast<void>(declaration_from(text)); });
    return std::to_string(error.location().column) + ": " + error.message();
}

/// Any bits but those of a NaN, which equals nothing.
float any_float(std::mt19937& random) {
    const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
    return std::isnan(value) ? -0.0F : value;
}

template <class Owner>
void set_at_random(std::span<const DeviceState<Owner>> table, Owner& owner, std::mt19937& random) {
    for (const DeviceState<Owner>& row : table) {
        std::uint32_t value = to_dword(any_float(random));
        if (row.names)
            value = (value & row.names->free_bits) | row.names->values[random() % row.names->values.size()].value;
        if (row.kind == DwordKind::boolean) value = random() % 2;
        row.apply(owner, value);
    }
}

}  // namespace

TEST_CASE("each name of a state file reaches its own field", "[state]") {
    const RenderState state = state_from(R"({
        "viewport": {"x": 1, "y": 2, "width": 3, "height": 4, "min_z": 5, "max_z": 6},
        "render_states": {"FOGSTART": 1, "FOGEND": 2, "FOGDENSITY": 3, "FOGCOLOR": 4, "FOGTABLEMODE": 1,
            "FOGVERTEXMODE": 2, "RANGEFOGENABLE": 1, "POINTSIZE": 2, "POINTSIZE_MIN": 3, "POINTSIZE_MAX": 4,
            "POINTSCALE_A": 5, "POINTSCALE_B": 6, "POINTSCALE_C": 7},
        "lights": [{"type": 2, "diffuse": [1, 0, 0], "specular": [0, 1, 0], "ambient": [0, 0, 1], "position": [1, 2, 3],
            "direction": [4, 5, 6], "range": 7, "falloff": 8, "attenuation0": 9, "attenuation1": 10,
            "attenuation2": 11, "theta": 12, "phi": 13}],
        "process": {"dest_fvf": "XYZRHW", "flags": 1, "src_start": 2, "count": 3, "dest_index": 4}})");

    CHECK(state.viewport == Viewport{1, 2, 3, 4, 5, 6});
    CHECK(state.fog == FogState{false, FogMode::exp2, FogMode::exp, true, 1, 2, 3, 4});
    CHECK(state.point == PointState{false, 2, 3, 4, 5, 6, 7});
    CHECK(
        state.lights.at(0) ==
        Light{
            LightType::spot, {1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}, {1, 2, 3}, {4, 5, 6}, 7, 8, 9, 10, 11, 12, 13});
    CHECK(state.call == CallSettings{Fvf{Fvf::xyzrhw}, 1, 2, 3, 4});
}

TEST_CASE("a setting remembers its place under its usual name", "[state]") {
    const RenderState state = state_from("{" + std::string(5000, '\n') + R"( "RenderStates": {"d3drs_lighting": false},
        "transforms": {"world0": {"rotation_x": 1}}, "lights": [{}, {"Range": 1}]})");

    const Location lighting = state.origin("render_states.LIGHTING");
    CHECK(to_string(lighting) == "s.json:5001:19");
    CHECK(lighting.excerpt.substr(lighting.mark_start, lighting.mark_length) == R"("d3drs_lighting": false)");
    CHECK(to_string(state.origin("transforms.world")) == "s.json:5002:24");
    CHECK(to_string(state.origin("lights.1")) == "s.json:5002:69");
    CHECK(to_string(state.origin("lights.1.range")) == "s.json:5002:70");
    CHECK(state.origin("lights.0.range") == Location{});
}

TEST_CASE("any state that a device can be in is printed and read back", "[state]") {
    std::mt19937 random{7};
    for (int round = 0; round < 40; ++round) {
        RenderState state{.stages = std::vector<TextureStage>(random() % 9)};
        set_at_random(render_states(), state, random);
        for (TextureStage& stage : state.stages) set_at_random(stage_states(), stage, random);
        for (Vec4& row : state.view.rows) std::ranges::generate(row, [&] { return any_float(random); });

        const RenderState again = state_from(state_json(state, {.only_changes = round % 2 == 0}).pretty());

        for (const auto& row : render_states()) REQUIRE((!row.get || row.get(again) == row.get(state)));
        REQUIRE(again.view == state.view);
        REQUIRE(again.stages == state.stages);
    }
}

TEST_CASE("a comment keeps a setting that has its default", "[state]") {
    const StateStyle style{.only_changes = true, .comments = {{"render_states.LIGHTING", "never set"}}};
    CHECK(state_json({}, style).pretty() ==
          "{\n  \"render_states\": {\n    \"LIGHTING\": true  // never set\n  }\n}\n");
}

TEST_CASE("a declaration is read as D3DVERTEXELEMENT9s", "[declaration]") {
    const VertexLayout layout = declaration_from(R"([
        {"Stream": 0, "Offset": 20, "Type": "D3DDECLTYPE_FLOAT16_2", "Method": "D3DDECLMETHOD_DEFAULT",
         "Usage": "D3DDECLUSAGE_TEXCOORD", "UsageIndex": 1},
        {"offset": 0, "type": 2, "usage": 0},
        {"type": "d3dcolor", "usage": "color"},  // follows the others
        {"stream": 255, "offset": 0, "type": "UNUSED", "usage": 0}])");

    CHECK(layout.elements == std::vector<VertexElement>{{20, DeclType::float16_2, DeclUsage::texcoord, 1},
                                                        {0, DeclType::float3, DeclUsage::position},
                                                        {24, DeclType::d3dcolor, DeclUsage::color}});
    CHECK(layout.stride == 28);
}

TEST_CASE("a fault in a declaration is placed", "[declaration]") {
    CHECK(declaration_error("{}") == "1: a declaration is a JSON list of elements");
    CHECK(declaration_error(R"([{"stream": 1}])") == "13: 'stream' must be 0, but is 1");
    CHECK(declaration_error(R"([{"usage": 0}])") == "2: this object has no 'type'");
    CHECK(declaration_error(R"([{"ofset": 0}])") == "3: unknown element field 'ofset'");
    CHECK(declaration_error(R"([{"type": "FLOAT5"}])") == "11: unknown value 'FLOAT5' for 'type'");
    CHECK(declaration_error(R"([{"offset": 65536}])") ==
          "13: 'offset' must be a whole number from 0 to 65535, but is 65536");
    CHECK(declaration_error(R"([{"type": 2, "usage": 3}, {"type": 2, "usage": 3}])") ==
          "27: NORMAL 0 is declared twice");
    CHECK(declaration_error(R"([{"type": 1, "usage": 5, "usage_index": 8}])") ==
          "2: texcoord set 8 is past the limit of 8 sets");
}

}  // namespace vbproc
