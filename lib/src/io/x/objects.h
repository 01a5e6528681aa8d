// A .x file is a tree of data objects: `Type [name] { [<guid>] values... children... }`.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "io/x/scanner.h"
#include "vbproc/matrix.h"

namespace vbproc::x {

struct Object {
    std::size_t position = 0;
    std::string_view type;  ///< Empty for a reference, `{ name }`.
    std::string_view name;
    std::string_view guid;
    bool is_reference = false;

    /// In any letter case, as D3DX takes it.
    [[nodiscard]] bool is(std::string_view template_name) const;
    /// "Frame 'Arm'".
    [[nodiscard]] std::string label() const;
};

/// Reads a whole reference, or an object up to its values. Empty at the brace that closes `parent`, which is taken;
/// with no parent, at the end of the file.
[[nodiscard]] std::optional<Object> next_object(Scanner& scanner, const Object* parent);

/// Moves past all that is left of the object. This is what happens to templates, and to types that we do not know.
void skip_object(Scanner& scanner, const Object& object);

/// As `skip_object`, after the last value: one more would mean that the ones before it were misread.
void finish_object(Scanner& scanner, const Object& object);

[[nodiscard]] Matrix read_matrix(Scanner& scanner);

}  // namespace vbproc::x
