#include "report/escaping.h"

#include <fmt/core.h>
#include <utf8.h>

#include "vbproc/commands/console.h"

namespace vbproc {
namespace {

/// C0 and C1 controls, marks that reorder the text around them, and the two that XML forbids.
bool is_unsafe(std::uint32_t code) {
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069) || code == 0xfffe || code == 0xffff;
}

std::string escape_all_but(std::string_view text, std::string_view kept) {
    std::string safe;
    safe.reserve(text.size());
    const char* const end = text.data() + text.size();
    const char* copied = text.data();
    const auto escape = [&](const char* unsafe, const char* rest) {
        safe.append(copied, unsafe);
        for (copied = unsafe; copied != rest;) safe += fmt::format("\\x{:02x}", static_cast<unsigned char>(*copied++));
    };
    for (const char* next = text.data(); next != end;) {
        for (const char* const valid_end = utf8::find_invalid(next, end); next != valid_end;) {
            const char* const start = next;
            if (is_unsafe(utf8::unchecked::next(next)) && !kept.contains(*start)) {
                escape(start, next);
            }
        }
        if (next == end) break;
        escape(next, next + 1);
        ++next;
    }
    safe.append(copied, end);
    return safe;
}

}  // namespace

std::string printable(std::string_view text) {
    return escape_all_but(text, "");
}

std::string printable_lines(std::string_view text) {
    return escape_all_but(text, "\n\t");
}

std::string xml_text(std::string_view text) {
    std::string xml;
    for (const char letter : printable_lines(text)) {
        switch (letter) {
            case '&':
                xml += "&amp;";
                break;
            case '<':
                xml += "&lt;";
                break;
            case '>':
                xml += "&gt;";
                break;
            case '"':
                xml += "&quot;";
                break;
            default:
                xml += letter;
        }
    }
    return xml;
}

std::string percent_encoded(std::string_view path) {
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/";
    std::string uri;
    for (const char byte : path) {
        if (!plain.contains(byte)) {
            uri += fmt::format("%{:02X}", static_cast<unsigned char>(byte));
        } else {
            uri += byte;
        }
    }
    return uri;
}

}  // namespace vbproc
