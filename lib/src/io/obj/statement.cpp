#include "io/obj/statement.h"

#include <array>
#include <string>
#include <string_view>

#include "core/words.h"

namespace vbproc::obj {
namespace {

struct Keywords {
    std::string_view words;  ///< Each between spaces.
    Statement statement;
};

constexpr std::array keywords{
    Keywords{" v ", Statement::v},
    Keywords{" vt ", Statement::vt},
    Keywords{" vn ", Statement::vn},
    Keywords{" f fo ", Statement::f},
    Keywords{" usemtl ", Statement::usemtl},
    Keywords{" mtllib ", Statement::mtllib},
    Keywords{" g o s mg lod bevel c_interp d_interp maplib usemap shadow_obj trace_obj ctech stech "
             "vp cstype deg bmat step curv2 parm trim hole scrv sp end con ",
             Statement::harmless},
    Keywords{" l p curv surf ", Statement::other_geometry},
};

/// `v1 2 3`, `f,1,2,3` or the second half of a broken line: to skip it would shift every index, or drop a face.
bool looks_like_data(std::string_view word) {
    const std::string stem = LineScanner::stem_of(word);
    return stem == "v" || stem == "vt" || stem == "vn" || stem == "f" || is_digit(word[0]) ||
           (word.size() > 1 && (word[0] == '-' || word[0] == '.') && is_digit(word[1])) || word.contains('\0');
}

}  // namespace

Statement any_statement(LineScanner& line) {
    const std::string_view word = line.keyword();
    if (word.empty()) return Statement::harmless;
    const std::string spaced = ' ' + to_lower(word) + ' ';
    for (const Keywords& row : keywords) {
        if (row.words.contains(spaced)) return row.statement;
    }
    if (looks_like_data(word)) {
        line.refuse_keyword(
            word, "OBJ",
            "a line starts with a keyword such as v or f, and then a space; a line that goes on ends in \\");
    }
    return Statement::unknown;
}

}  // namespace vbproc::obj
