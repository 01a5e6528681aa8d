#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "core/bytes.h"
#include "io/text/number_batches.h"

namespace vbproc::obj {

/// Most `v`, `vt` and `vn` lines are followed by many more of their kind, which this reads in batches.
template <class Vector>
class VectorRun {
public:
    explicit VectorRun(std::string_view keyword) : keyword_(keyword) {}

    /// `at` is the end of such a line, which had `columns` numbers. Returns the end of the last line read.
    [[nodiscard]] const char* read(const TextChunk& text, const char* at, std::size_t columns, Buffer<Vector>& list) {
        return ++lines_waited_ < patience_ ? at : read_batches(text, at, columns, list);
    }

private:
    [[gnu::noinline]] const char* read_batches(const TextChunk& text, const char* at, std::size_t columns,
                                               Buffer<Vector>& list) {
        DecimalRows rows;
        rows.lead = lead_at(at);
        rows.columns = columns;
        const std::size_t before = list.size();
        while (!rows.lead.empty() && lead_at(at) == rows.lead) {
            const std::size_t count = read_decimal_rows(text, at, rows);
            list.resize(list.size() + count);
            Vector* const out = list.data() + list.size() - count;
            for (std::size_t row = 0; row < count; ++row) out[row] = load_as<Vector>(&rows.values[row * columns]);
            if (count < rows_worth_a_batch) break;
        }
        // A batch that ends early costs more than it saves, so where lines are unlike, attempts grow rare.
        patience_ = list.size() - before < rows_worth_a_batch ? std::min<std::size_t>(2 * patience_, 1024) : 1;
        lines_waited_ = 0;
        return at;
    }

    /// The line end, keyword and spaces at `at`; empty if anything else is there.
    [[nodiscard]] std::string_view lead_at(const char* at) const {
        const std::string_view next(at, 8);
        const std::size_t line_start = next.starts_with("\r\n") ? 2 : 1;
        const std::size_t keyword_end = line_start + keyword_.size();
        const std::size_t size = std::min(next.find_first_not_of(' ', keyword_end), next.size());
        const bool fits = (*at == '\r' || *at == '\n') && next.substr(line_start).starts_with(keyword_);
        return next.substr(0, fits && size > keyword_end ? size : 0);
    }

    static constexpr std::size_t rows_worth_a_batch = 32;

    std::string_view keyword_;
    std::size_t patience_ = 1;
    std::size_t lines_waited_ = 0;
};

}  // namespace vbproc::obj
