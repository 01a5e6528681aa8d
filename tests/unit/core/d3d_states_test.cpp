#include "core/d3d_states.h"

#include <set>

#include "support/catch.h"

namespace vbproc {

TEST_CASE("no two states share a name or a number", "[states]") {
    const auto are_distinct = [](const auto& table) {
        std::set<std::string_view> names;
        std::set<std::uint32_t> numbers;
        for (const auto& state : table) {
            names.insert(state.name);
            numbers.insert(state.number);
        }
        return names.size() == table.size() && numbers.size() == table.size();
    };
    CHECK(are_distinct(render_states()));
    CHECK(are_distinct(stage_states()));
}

TEST_CASE("a state is set by its number, as the device takes it", "[states]") {
    RenderState state;
    CHECK(find_render_state(37)->apply(state, 0x42c80000));  // FOGEND
    CHECK(state.fog.end == 100);
    CHECK(find_render_state(29)->apply(state, 0x100));  // SPECULARENABLE
    CHECK(state.specular_enabled);
    CHECK_FALSE(find_render_state(140)->apply(state, 4));  // FOGVERTEXMODE
    CHECK(state.fog.vertex_mode == FogMode::none);
    CHECK_FALSE(find_render_state(7)->apply(state, 1));  // ZENABLE
    CHECK(find_render_state(1000) == nullptr);

    TextureStage stage;
    CHECK(find_stage_state(11)->apply(stage, 0x30002));  // TEXCOORDINDEX
    CHECK(stage.texgen() == TexGen::reflection);
    CHECK(stage.input_set(0) == 2);
}

}  // namespace vbproc
