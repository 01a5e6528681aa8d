#include "capture/model/api_names.h"

#include <array>
#include <utility>

namespace vbproc::capture {
namespace {

/// The value of the first row whose key is a part of `name`.
template <class T, std::size_t Count>
T first_match(std::string_view name, const std::array<std::pair<std::string_view, T>, Count>& rows, T otherwise) {
    for (const auto& [part, value] : rows) {
        if (name.contains(part)) return value;
    }
    return otherwise;
}

}  // namespace

bool is_direct3d9(const Signature& signature) {
    const std::string_view owner = signature.interface_name();
    if (owner.empty()) return signature.name == "Direct3DCreate9" || signature.name == "Direct3DCreate9Ex";
    return owner.starts_with("IDirect3D") && (owner.ends_with("9") || owner.ends_with("9Ex"));
}

std::string_view other_api_of(const Signature& signature) {
    for (const std::string_view prefix : {"gl", "egl", "wgl", "CGL"}) {
        if (signature.name.starts_with(prefix)) return "OpenGL";
    }
    constexpr auto rows = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"D3D12", "Direct3D 12"},
        {"D3D11", "Direct3D 11"},
        {"D3D10", "Direct3D 10"},
        {"DXGI", "DXGI"},
        {"Direct3DCreate8", "Direct3D 8"},
        {"8::", "Direct3D 8"},
        {"DirectDraw", "DirectDraw"},
        {"IDirect3D", "Direct3D 7 or older"},
        {"D2D1", "Direct2D"},
        {"DWrite", "DirectWrite"},
    });
    return first_match(signature.name, rows, {});
}

Interface interface_of(const Signature& signature) {
    constexpr auto rows = std::to_array<std::pair<std::string_view, Interface>>({
        {"IDirect3D9", Interface::factory},
        {"Device9", Interface::device},
        {"SwapChain9", Interface::swap_chain},
        {"Buffer9", Interface::buffer},
        {"Texture9", Interface::image},
        {"Surface9", Interface::image},
        {"Volume9", Interface::image},
        {"StateBlock9", Interface::state_block},
        {"Query9", Interface::query},
    });
    const std::string_view owner = signature.interface_name();
    return owner.empty() ? Interface::none : first_match(owner, rows, Interface::any);
}

}  // namespace vbproc::capture
