#include "io/gltf/uri.h"

#include <array>
#include <charconv>
#include <cstdint>

namespace vbproc::gltf {
namespace {

/// Shifted into any place of a group, it still sets a bit above the group's 24.
constexpr std::uint32_t not_base64 = 0xffffffff;

constexpr std::array<std::uint32_t, 256> base64_values = [] {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::uint32_t, 256> values{};
    values.fill(not_base64);
    for (std::uint32_t i = 0; i < alphabet.size(); ++i) values[static_cast<unsigned char>(alphabet[i])] = i;
    return values;
}();

/// Turns four characters into three bytes, and returns whether all four were base64.
bool decode_group(const char* text, std::byte* bytes) {
    const auto value = [text](int i) { return base64_values[static_cast<unsigned char>(text[i])]; };
    const std::uint32_t bits = value(0) << 18 | value(1) << 12 | value(2) << 6 | value(3);
    bytes[0] = static_cast<std::byte>(bits >> 16);
    bytes[1] = static_cast<std::byte>(bits >> 8);
    bytes[2] = static_cast<std::byte>(bits);
    return bits >> 24 == 0;
}

}  // namespace

std::optional<Buffer<std::byte>> decode_base64(std::string_view text) {
    text = text.substr(0, text.find_last_not_of('=') + 1);
    const std::size_t groups = text.size() / 4;
    std::string last(text.substr(4 * groups));
    last.resize(4, 'A');

    Buffer<std::byte> bytes(3 * (groups + 1));
    std::byte* out = bytes.data();
    bool sound = decode_group(last.data(), out + 3 * groups);
    for (std::size_t i = 0; i < groups; ++i) sound &= decode_group(&text[4 * i], out + 3 * i);
    if (!sound) return std::nullopt;
    bytes.resize(text.size() * 3 / 4);
    return bytes;
}

std::string decode_percents(std::string_view uri) {
    std::string decoded;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        const char* digits = uri.data() + i + 1;
        std::uint8_t byte = 0;
        if (uri[i] == '%' && i + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
            decoded += static_cast<char>(byte);
            i += 2;
        } else {
            decoded += uri[i];
        }
    }
    return decoded;
}

}  // namespace vbproc::gltf
