#include "io/x/objects.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/words.h"

namespace vbproc::x {
namespace {

Error never_closed(Scanner& scanner, const Object& object) {
    return scanner.error_at(object.position,
                            fmt::format("the file ends before the '}}' that closes this {}", object.label()));
}

bool fits_template_name(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '-' ||
           c == '.';
}

bool take_brace(Scanner& scanner, TokenKind brace) {
    return scanner.peek().kind == brace && scanner.take().kind == brace;
}

std::string_view take_guid(Scanner& scanner) {
    return scanner.peek().kind == TokenKind::guid ? scanner.take().text : std::string_view{};
}

}  // namespace

bool Object::is(std::string_view template_name) const {
    return equal_ignoring_case(type, template_name);
}

std::string Object::label() const {
    constexpr std::size_t longest_type = 40;
    const std::string_view shown = type.substr(0, longest_type);
    return name.empty() ? std::string(shown) : fmt::format("{} {}", shown, in_quotes(name));
}

std::optional<Object> next_object(Scanner& scanner, const Object* parent) {
    const Token first = scanner.peek();
    if (first.kind == TokenKind::end) {
        if (parent) throw never_closed(scanner, *parent);
        return std::nullopt;
    }
    if (first.kind == TokenKind::close && parent) {
        scanner.take();
        return std::nullopt;
    }
    if (first.kind != TokenKind::name && first.kind != TokenKind::open) {
        throw scanner.unexpected(parent ? "no more values in " + parent->label() : "a data object or a template");
    }
    // To skip it as an unknown template could lose a mesh: in `/* old */ Mesh {`, the rest would be its name.
    if (first.kind == TokenKind::name && !std::ranges::all_of(first.text, fits_template_name)) {
        throw scanner.unexpected("a template's name, or a comment that starts with // or #");
    }
    scanner.take();
    Object object{first.position, first.text, scanner.take_name(), {}, first.kind == TokenKind::open};
    if (!object.is_reference && !take_brace(scanner, TokenKind::open)) {
        throw scanner.unexpected("'{' after " + in_quotes(object.type));
    }
    object.guid = take_guid(scanner);
    if (object.is_reference && !take_brace(scanner, TokenKind::close)) {
        throw scanner.unexpected("'}' at the end of a reference");
    }
    return object;
}

void skip_object(Scanner& scanner, const Object& object) {
    for (std::size_t depth = object.is_reference ? 0 : 1; depth > 0;) {
        const TokenKind kind = scanner.take().kind;
        if (kind == TokenKind::end) throw never_closed(scanner, object);
        if (kind == TokenKind::open) ++depth;
        if (kind == TokenKind::close) --depth;
    }
}

void finish_object(Scanner& scanner, const Object& object) {
    while (const auto child = next_object(scanner, &object)) skip_object(scanner, *child);
}

Matrix read_matrix(Scanner& scanner) {
    Matrix matrix;
    for (Vec4& row : matrix.rows) scanner.read_floats(row);
    return matrix;
}

}  // namespace vbproc::x
