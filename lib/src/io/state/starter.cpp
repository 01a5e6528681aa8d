#include "io/state/starter.h"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>

#include "io/state/setting_values.h"
#include "io/state/settings.h"

namespace vbproc {
namespace {

// Every setting that is a comment ends in a comma and comes before one that is not, so its // can simply be removed.
constexpr std::string_view starter_head =
    R"(// A render state for vbproc. Names are Direct3D's own, in any letter case, with or without D3DRS_ and the like.
// Whatever is left out has the device's default. Remove the // before a setting to use it.
{
  // Row-major matrices for row vectors, as D3DMATRIX: 4 rows of 4, 16 numbers, a builder, or a list to multiply.
  // --fit replaces view and projection by a camera that frames the mesh.
  "transforms": {
    "world": [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]],
    // "world1": [{"scaling": [1, 1, 1]}, {"rotation_y": 30}, {"translation": [0, 0, 0]}],
    // "texture0": {"translation_2d": [0.5, 0]},
    "view": {"look_at_lh": {"eye": [0, 0, -5], "at": [0, 0, 0], "up": [0, 1, 0]}},
    "projection": {"perspective_fov_lh": {"fov_y_degrees": 45, "aspect": 1.3333334, "near": 0.1, "far": 100}}
  },
  "viewport": {"x": 0, "y": 0, "width": 640, "height": 480, "min_z": 0, "max_z": 1},

  // A colour is "0xAARRGGBB", or [r, g, b] or [r, g, b, a] with 1 as full. These are the defaults.
  "render_states": {
)";

constexpr std::string_view starter_tail = R"(    "LIGHTING": true
  },

  // With no material, the mesh's own is used, or else white. A field left out is zero.
  // "material": {"diffuse": [1, 1, 1], "ambient": [1, 1, 1], "specular": [1, 1, 1], "power": 16},

  // A listed stage has a texture. Generated or transformed coordinates change the destination's layout.
  // "texture_stages": [{"TEXCOORDINDEX": 0, "TEXTURETRANSFORMFLAGS": "COUNT2"}, {"TEXCOORDINDEX": "TCI_SPHEREMAP"}],

  // In world space; CLIPPLANEENABLE switches them on.
  // "clip_planes": [[0, 1, 0, 0]],

  // The arguments of ProcessVertices; the command line wins. With no dest_fvf, it is derived.
  // "process": {"dest_fvf": "XYZRHW|DIFFUSE|TEX1", "flags": 0, "src_start": 0, "count": 3, "dest_index": 0},

  // D3DLIGHT9. A field left out is zero, so a POINT or SPOT light needs a range and an attenuation.
  "lights": [
    // {"type": "POINT", "diffuse": [1, 1, 1], "position": [0, 5, 0], "range": 100, "attenuation0": 1},
    // {"type": "SPOT", "diffuse": [1, 1, 1], "position": [0, 5, 0], "direction": [0, -1, 0], "range": 100,
    //  "attenuation0": 1, "theta": 0.5, "phi": 1, "falloff": 1},
    {"type": "DIRECTIONAL", "diffuse": [0.8, 0.8, 0.8], "ambient": [0.2, 0.2, 0.2], "direction": [1, -1, 2]}
  ]
}
)";

std::string choices_of(const Setting& setting) {
    std::string choices;
    if (!setting.names || setting.names->are_flags()) return choices;
    for (const NamedValue& value : setting.names->values)
        choices.append(choices.empty() ? ": " : ", ").append(value.name);
    return choices;
}

}  // namespace

std::string starter_state() {
    const RenderState defaults;
    std::string text{starter_head};
    for (const Setting& setting :
         std::ranges::find(state_settings().members, "render_states", &Setting::name)->members) {
        if (setting.kind == SettingKind::unused || setting.name == "LIGHTING") continue;
        const JsonValue value = setting_json(setting, setting.get(defaults, 0).value_or(0U));
        const std::string line = fmt::format("\"{}\": {},", setting.name, value.one_line());
        text += fmt::format("    // {:<38} // {}{}\n", line, setting.summary, choices_of(setting));
    }
    return text.append(starter_tail);
}

}  // namespace vbproc
