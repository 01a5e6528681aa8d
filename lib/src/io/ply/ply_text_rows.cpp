#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/words.h"
#include "io/ply/ply_rows.h"
#include "io/text/line_scanner.h"
#include "system/parallel.h"

namespace vbproc::ply {
namespace {

/// The numbers of a chunk's lines. What they mean depends on all the lines before, so that is left for later.
struct NumberLines {
    struct Line {
        const char* start;
        std::size_t end_value;
    };

    TextChunk text;
    Buffer<double> values;
    Buffer<Line> lines;
};

void scan_numbers(NumberLines& chunk) {
    chunk.values.clear();
    chunk.lines.clear();
    // One for each column, since each has its own usual number of digits.
    std::array<DigitReader, 16> wholes;
    std::array<DigitReader, 16> decimals;
    for (LineScanner line(chunk.text); line.next_line();) {
        const char* const start = line.position();
        for (std::size_t column = 0; !line.at_line_end(); column = std::min(column + 1, wholes.size() - 1)) {
            // An index may need more digits than a float has.
            const char* const at = line.position();
            std::uint64_t whole = 0;
            const bool may_be_whole = at[0] != '-' && at[1] != '.';
            const char* const end = may_be_whole ? wholes[column].read(at, whole) : at;
            const bool is_whole = end != at && end - at < 16 && *end != '.' && line.finish_word(end);
            chunk.values.emplace_back() =
                is_whole ? static_cast<double>(static_cast<std::int64_t>(whole)) : line.number(decimals[column]);
        }
        chunk.lines.emplace_back() = {start, chunk.values.size()};
    }
}

class TextRow {
public:
    TextRow(const double* begin, const double* end, const Element& element)
        : begin_(begin), at_(begin), end_(end), element_(element) {}

    double next(Type type) {
        require(1, type);
        return *at_++;
    }
    void require(std::size_t count, Type) const {
        if (std::cmp_greater(count, end_ - at_)) refuse("too few");
    }
    void require_end() const {
        if (at_ != end_) refuse("too many");
    }

private:
    [[noreturn]] void refuse(std::string_view how) const {
        throw RowProblem{fmt::format("this line has {}, which is {} for the header's {} element",
                                     counted(end_ - begin_, "number"), how, in_quotes(element_.name))};
    }

    const double* begin_;
    const double* at_;
    const double* end_;
    const Element& element_;
};

void build_from(const NumberLines& chunk, Builder& builder) {
    std::size_t first_value = 0;
    for (const NumberLines::Line& line : chunk.lines) {
        try {
            if (!builder.element()) throw RowProblem{"the file has more rows than its header counts"};
            TextRow row(chunk.values.data() + first_value, chunk.values.data() + line.end_value, *builder.element());
            builder.read_row(row);
            row.require_end();
        } catch (const RowProblem& problem) {
            throw Error{problem.message,
                        chunk.text.locate({line.start, chunk.text.text().data() + chunk.text.text().size()})};
        }
        first_value = line.end_value;
    }
}

}  // namespace

void read_text_rows(const InputFile& file, const Header& header, Builder& builder) {
    parallel_in_order<NumberLines>(
        TextChunk::count(file, header.size),
        [&](std::size_t index, NumberLines& chunk) {
            chunk.text.load_lines(file, index, header.size);
            scan_numbers(chunk);
        },
        [&](std::size_t, const NumberLines& chunk) { build_from(chunk, builder); });
    if (const Element* element = builder.element()) {
        throw Error{
            fmt::format("the file is cut off: it has {} of these {}", builder.row(), counted(element->count, "row")),
            locate(file, *element)};
    }
}

}  // namespace vbproc::ply
