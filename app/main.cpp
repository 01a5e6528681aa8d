#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>

#include "bash_completion.h"
#include "commands/commands.h"
#include "help.h"
#include "man_page.h"
#include "parser.h"
#include "terminal.h"
#include "vbproc/pipeline.h"
#include "vbproc/threads.h"
#include "vbproc/version.h"

namespace vbproc::app {
namespace {

enum class Generated : std::uint8_t { man, bash };

/// These may stand before the command or after it.
struct GeneralOptions {
    std::size_t threads = 0;
    bool verbose = false;
    bool quiet = false;
    bool help = false;
    bool version = false;
    std::optional<Generated> generate;

    [[nodiscard]] Verbosity verbosity() const {
        if (quiet) return Verbosity::quiet;
        return verbose ? Verbosity::verbose : Verbosity::normal;
    }
};

void add_general_options(Command& command, GeneralOptions& options) {
    command.group = "General";
    command.custom("-j,--jobs", "N", "Threads to use; default: all cores. No output depends on it",
                   [&options](const std::string& text) { options.threads = parse_whole_number(text, 1024); });
    command.flag("-v,--verbose", options.verbose, "Log each step on stderr");
    command.flag("-q,--quiet", options.quiet, "No log, no progress, and no word about dumps that went well");
    command.flag("-h,--help", options.help, "Show this help");
}

Command program_definition(GeneralOptions& options) {
    Command program{
        .summary =
            "vbproc: Direct3D 9's ProcessVertices as a command. A mesh and a render state go in, XYZRHW comes out.",
        .description =
            "`vbproc COMMAND --help` has each command's options. Exit status: 0 fine, warnings included; 1 a finding "
            "of severity error; 2 the job could not be done.",
        .examples = {
            {"Start a render state of your own", "vbproc state > state.json"},
            {"Transform and light a mesh, with a camera that frames it",
             "vbproc process model.obj -s state.json --fit -o model.vbd"},
            {"Ask why a destination buffer is rejected", "vbproc check model.obj -s state.json --dest-fvf 0x144"},
            {"Process a folder", "vbproc process assets -s state.json --out-dir dumps"}}};
    add_general_options(program, options);
    program.flag("--version", options.version, "Show the version");
    program.choice<Generated>("--generate", "WHAT", options.generate, {"man", "bash"},
                              "Print the man page, or the completion script");
    return program;
}

Command& find_command(std::vector<Command>& commands, const std::string& name) {
    const auto found = std::ranges::find(commands, name, &Command::name);
    if (found != commands.end()) return *found;
    std::vector<std::string> names(commands.size());
    std::ranges::transform(commands, names.begin(), &Command::name);
    throw Error{fmt::format("unknown command '{}'", name), {}, suggestion(name, names) + "see `vbproc --help`"};
}

ExitStatus show(const std::string& text, Channel channel = Channel::out) {
    write_standard_stream(channel, std::as_bytes(std::span{text}));
    return channel == Channel::out ? ExitStatus::fine : ExitStatus::failed;
}

void apply_simd_target() {
    const char* const target = std::getenv("VBPROC_TARGET");
    if (!target || *target == '\0') return;
    try {
        use_simd_target(target);
    } catch (const Error& error) {
        throw Error{error.message(), {.file = "VBPROC_TARGET"}, error.help()};
    }
}

ExitStatus run_program(const std::vector<std::string>& arguments) {
    GeneralOptions general;
    const Command program = program_definition(general);
    std::vector<Command> commands = all_commands();
    std::vector<std::string> words = parse_options(program, arguments, true);
    if (general.version) return show(fmt::format("vbproc {}\n", version()));
    if (general.generate == Generated::man) return show(man_page(program, commands));
    if (general.generate == Generated::bash) {
        for (Command& command : commands) add_general_options(command, general);
        return show(bash_completion(program, commands));
    }
    if (!words.empty() && words.front() == "help") {
        general.help = true;
        words.erase(words.begin());
    }
    if (words.empty()) return show(program_help(program, commands), general.help ? Channel::out : Channel::err);

    Command& command = find_command(commands, words.front());
    add_general_options(command, general);
    if (general.help) return show(command_help(command));
    words = parse_options(command, {words.begin() + 1, words.end()}, false);
    if (general.help) return show(command_help(command));
    set_arguments(command, words);

    apply_simd_target();
    const std::unique_ptr<Console> console = open_terminal(general.verbosity());
    ExitStatus status = ExitStatus::failed;
    with_threads(general.threads, [&] { status = command.run(*console); });
    return status;
}

void show_failure(const Error& error) {
    const bool color = open_terminal(Verbosity::quiet)->has_color(Channel::err);
    std::fputs(format_error(error, color).c_str(), stderr);
}

}  // namespace
}  // namespace vbproc::app

int main(int argc, char** argv) {
    using namespace vbproc;
    clean_up_on_interrupt();
    keep_freed_memory();
    try {
        return static_cast<int>(app::run_program(start_program(argc, argv)));
    } catch (const Error& error) {
        app::show_failure(error);
    } catch (const std::bad_alloc&) {
        app::show_failure(Error{"there is not enough memory"});
    } catch (const std::exception& error) {
        app::show_failure(Error{error.what()});
    }
    return static_cast<int>(ExitStatus::failed);
}
