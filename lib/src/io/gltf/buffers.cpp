#include "io/gltf/buffers.h"

#include <fmt/core.h>

#include <filesystem>
#include <set>
#include <system_error>
#include <utility>

#include "core/words.h"
#include "io/foreign_formats.h"
#include "io/gltf/uri.h"
#include "io/side_file.h"

namespace vbproc::gltf {
namespace {

class BufferLoader {
public:
    BufferLoader(const Outline& outline, const InputFile& model, const ReadOptions& options, ExpansionLimit& limit)
        : outline_(outline), model_(model), options_(options), limit_(limit) {}

    ByteRange load(std::size_t index) {
        const std::string_view spelling = outline_.buffers[index].uri;
        // A data URI may be most of the file, so it is only copied if it has escapes.
        const bool escaped = spelling.contains('\\');
        const std::string unescaped = escaped ? parse_json(outline_.source, spelling).text : "";
        const std::string_view uri = escaped ? unescaped : spelling.substr(1, spelling.size() - 2);
        return uri.starts_with("data:") ? load_data(index, uri) : load_file(index, uri);
    }

    void require_size(std::size_t index, std::uint64_t size, std::string_view holder) const {
        const std::size_t declared = outline_.buffers[index].size;
        if (size >= declared) return;
        throw outline_.error_in(
            "buffers", index,
            fmt::format("has a byteLength of {}, but {} holds {}", declared, holder, counted(size, "byte")));
    }

private:
    ByteRange load_data(std::size_t index, std::string_view uri) const {
        constexpr std::string_view marker = ";base64,";
        const std::size_t start = uri.find(marker);
        auto bytes = start == std::string_view::npos ? std::nullopt : decode_base64(uri.substr(start + marker.size()));
        if (!bytes) throw outline_.error_in("buffers", index, "has a data URI that is not base64");
        require_size(index, bytes->size(), "its data URI");
        return {share_bytes(std::move(*bytes)), outline_.buffers[index].size};
    }

    ByteRange load_file(std::size_t index, std::string_view uri) {
        const std::string name = decode_percents(uri);
        auto file = open_side_file(model_, name, SideFileReach::under_model_folder, options_);
        // Some exporters do not escape the name.
        if (!file && name != uri) file = open_side_file(model_, uri, SideFileReach::under_model_folder, options_);
        if (!file) {
            throw outline_.error_in("buffers", index, fmt::format("is in {}, which was not found", in_quotes(name)),
                                    "a buffer must be a file in the model's folder, or in a folder under it");
        }
        refuse_lfs_pointer(*file);
        require_size(index, file->size(), in_quotes(name));

        std::error_code ignored;
        if (files_.insert(std::filesystem::canonical(file->path(), ignored)).second) limit_.add_side_file(file->size());
        limit_.spend(static_cast<double>(file->size()), "the buffers");
        return read_bytes(*file).part(0, outline_.buffers[index].size);
    }

    const Outline& outline_;
    const InputFile& model_;
    const ReadOptions& options_;
    ExpansionLimit& limit_;
    std::set<std::filesystem::path> files_;
};

}  // namespace

std::vector<ByteRange> load_buffers(const Outline& outline, const Container& container, const InputFile& model,
                                    const ReadOptions& options, ExpansionLimit& limit) {
    BufferLoader loader{outline, model, options, limit};
    std::vector<ByteRange> buffers(outline.buffers.size());
    for (std::size_t index = 0; index < buffers.size(); ++index) {
        if (!outline.buffers[index].uri.empty()) {
            buffers[index] = loader.load(index);
        } else if (index == 0 && container.binary) {
            loader.require_size(index, container.binary->size, "the BIN chunk");
            buffers[index] = container.binary->part(0, outline.buffers[index].size);
        }
    }
    return buffers;
}

}  // namespace vbproc::gltf
