#include "jobs/batch/manifest.h"

#include <algorithm>
#include <span>
#include <system_error>

#include "core/splitting.h"
#include "core/words.h"
#include "io/json/fields.h"
#include "io/json/node.h"
#include "io/text/text_file.h"

namespace vbproc {
namespace {

std::span<const JsonNode> one_or_many(const JsonNode& node) {
    return node.is_array() ? node.as_array() : std::span{&node, 1};
}

/// A manifest that was written on Windows works everywhere.
std::string portable_path(const JsonNode& node) {
    std::string path = node.as_string();
    if (path.empty() || path.contains('\0')) throw node.mismatch("a path");
    std::ranges::replace(path, '\\', '/');
    return path;
}

ManifestJob read_manifest_job(const JsonNode& node, const std::filesystem::path& folder) {
    const JsonFields fields{node, "job key", {"inputs", "state", "dest_fvf", "out_dir"}};
    ManifestJob job;
    const JsonNode& inputs = fields.at("inputs");
    for (const JsonNode& pattern : one_or_many(inputs))
        job.patterns.push_back({portable_path(pattern), pattern.location()});
    if (job.patterns.empty()) throw Error{"this job has no inputs", inputs.whole_location()};
    if (const JsonNode* states = fields.find("state")) {
        for (const JsonNode& state : one_or_many(*states)) job.states.push_back(folder / portable_path(state));
    }
    if (const JsonNode* fvf = fields.find("dest_fvf")) {
        job.dest_fvf = {fvf->is_number() ? std::to_string(fvf->as_dword()) : fvf->as_string(), fvf->whole_location()};
    }
    if (const JsonNode* out_dir = fields.find("out_dir")) job.out_dir = folder / portable_path(*out_dir);
    return job;
}

/// A line names the file that is called exactly that, if there is one. Else padding, quotes and Windows' separators
/// are put right, and a line that starts with `#` is a comment.
std::string path_on_line(std::string_view line) {
    std::string_view plain = trim(line);
    if (plain.size() > 1 && plain.starts_with('"') && plain.ends_with('"')) plain = plain.substr(1, plain.size() - 2);
    std::string path(plain.starts_with('#') ? "" : plain);
    std::ranges::replace(path, '\\', '/');
    std::error_code ignored;
    return path != line && std::filesystem::exists(line, ignored) ? std::string(line) : path;
}

}  // namespace

std::vector<ManifestJob> read_manifest(const std::filesystem::path& file) {
    const JsonNode root = read_json(InputFile{file});
    if (!root.is_array()) {
        throw Error{"a manifest is a list of jobs", root.location(),
                    R"(write [{"inputs": ["models/*.obj"], "state": "state.json", "out_dir": "dumps"}])"};
    }
    std::vector<ManifestJob> jobs;
    for (const JsonNode& job : root.as_array()) jobs.push_back(read_manifest_job(job, file.parent_path()));
    return jobs;
}

std::vector<std::filesystem::path> read_path_list(const std::filesystem::path& file) {
    const TextFile list{InputFile{file}};
    if (list.text().contains('\0')) {
        throw Error{"this list has NUL bytes",
                    {.file = file.string()},
                    "put one path on each line, and save it as UTF-8, or as UTF-16 with a byte order mark"};
    }
    std::vector<std::filesystem::path> paths;
    for (const std::string_view line : split_at(list.text(), "\r\n")) {
        if (std::string path = path_on_line(line); !path.empty()) paths.emplace_back(std::move(path));
    }
    return paths;
}

}  // namespace vbproc
