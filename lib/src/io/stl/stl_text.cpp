#include "io/stl/stl_text.h"

#include <fmt/core.h>

#include <array>
#include <cstdint>
#include <string_view>

#include "core/words.h"
#include "io/geometry/growth.h"
#include "io/text/line_scanner.h"
#include "system/parallel.h"

namespace vbproc::stl {
namespace {

enum class Keyword : std::uint8_t { solid, facet, outer_loop, vertex, endloop, endfacet, endsolid };
constexpr std::array<std::string_view, 7> keyword_names{"solid",   "facet",    "outer loop", "vertex",
                                                        "endloop", "endfacet", "endsolid"};

std::string_view name_of(Keyword keyword) {
    return keyword_names[static_cast<std::size_t>(keyword)];
}

/// What a chunk of lines says. Whether its keywords are in order depends on the chunks before it.
struct Statements {
    TextChunk text;
    Buffer<Keyword> keywords;
    Buffer<const char*> places;
    Buffer<Vec3> vectors;
};

Keyword read_keyword_in_any_spelling(LineScanner& line) {
    const std::string_view first = line.keyword();
    std::string name = to_lower(first);
    if (name == "end") name += to_lower(line.word());
    if (name == "outer" && line.take_in_any_case("loop")) return Keyword::outer_loop;
    for (std::size_t i = 0; i < keyword_names.size(); ++i) {
        if (name == keyword_names[i]) return static_cast<Keyword>(i);
    }
    line.refuse_keyword(first, "STL");
}

[[gnu::always_inline]] inline Keyword read_keyword(LineScanner& line) {
    if (line.take("vertex")) return Keyword::vertex;
    if (line.take("facet")) return Keyword::facet;
    if (line.take("outer loop")) return Keyword::outer_loop;
    if (line.take("endloop")) return Keyword::endloop;
    if (line.take("endfacet")) return Keyword::endfacet;
    return read_keyword_in_any_spelling(line);
}

void scan_statements(Statements& chunk) {
    chunk.keywords.clear();
    chunk.places.clear();
    chunk.vectors.clear();
    DigitReader decimals;
    // Line ends mean nothing between statements, so this goes on from wherever one stops.
    for (LineScanner line(chunk.text); line.next_line();) {
        chunk.places.push_back(line.position());
        const Keyword keyword = read_keyword(line);
        chunk.keywords.push_back(keyword);
        if (keyword == Keyword::vertex ||
            (keyword == Keyword::facet && (line.take("normal") || line.take_in_any_case("normal")))) {
            for (float& component : chunk.vectors.emplace_back()) component = line.number(decimals);
        } else if (keyword == Keyword::facet) {
            chunk.vectors.emplace_back() = {};
        } else if (keyword == Keyword::solid || keyword == Keyword::endsolid) {
            line.skip_line();
        }
    }
}

/// Checks the order of keywords, across chunks.
class Grammar {
public:
    void check(const Statements& chunk) {
        for (std::size_t i = 0; i < chunk.keywords.size(); ++i) {
            const Keyword found = chunk.keywords[i];
            if (found == order[next_]) {
                next_ = next_ + 1 == order.size() ? between_facets : next_ + 1;
            } else if (found == Keyword::endsolid && next_ == between_facets) {
                next_ = between_solids;
            } else {
                const bool corner_count = found == Keyword::vertex || order[next_] == Keyword::vertex;
                LineScanner(chunk.text)
                    .fail(chunk.places[i],
                          fmt::format("expected '{}', but found '{}'", name_of(order[next_]), name_of(found)),
                          corner_count ? "a facet has one loop of exactly three vertices" : "");
            }
        }
    }

    void require_end(const InputFile& file) const {
        if (next_ == between_solids) return;
        const Keyword missing = next_ == between_facets ? Keyword::endsolid : order[next_];
        throw Error{fmt::format("the file is cut off: '{}' should follow", name_of(missing)),
                    locate(file, file.size() - 1, 0)};
    }

private:
    static constexpr std::array order{Keyword::solid,  Keyword::facet,  Keyword::outer_loop, Keyword::vertex,
                                      Keyword::vertex, Keyword::vertex, Keyword::endloop,    Keyword::endfacet};
    static constexpr std::size_t between_solids = 0;
    static constexpr std::size_t between_facets = 1;

    std::size_t next_ = between_solids;
};

}  // namespace

Buffer<Vec3> read_text_facets(const InputFile& file) {
    Buffer<Vec3> vectors;
    Grammar grammar;
    parallel_in_order<Statements>(
        TextChunk::count(file),
        [&](std::size_t index, Statements& chunk) {
            chunk.text.load_lines(file, index);
            scan_statements(chunk);
        },
        [&](std::size_t, const Statements& chunk) {
            grammar.check(chunk);
            append_batch(vectors, chunk.vectors, chunk.text.chunks_to_come());
        });
    grammar.require_end(file);
    return vectors;
}

}  // namespace vbproc::stl
