#include "app/manual_page.h"

#include "engine/core/versions.h"

#include <fmt/format.h>

#include <regex>

namespace goshawk::app {
namespace {

constexpr const char* closingSections = R"(.SH EXAMPLES
.nf
goshawk street.mp4
goshawk track street.mp4 \-\-box 60,70,48,40 \-o tracks.csv
goshawk convert street.goshawk \-o dataset \-\-to yolo
.fi
.SH EXIT STATUS
0 when done; 1 after bad input or a failure, with one line that names the cause; 2 after wrong usage.
.SH FILES
.TP
.I ~/.config/goshawk/goshawk.conf
The window's preferences, layout and recent files. The subcommands do not read it.
.TP
.I ~/.local/share/goshawk/
Work that has no file name yet, and snapshots.
.SH SEE ALSO
The full manual begins at
.I share/doc/goshawk/README.md
under the prefix, which is
.I /usr
for the package.)";

std::string escaped(const std::string& text)
{
    return "\\&" + std::regex_replace(text, std::regex("-"), "\\-");
}

std::string optionsOf(const CLI::App& command)
{
    std::string text;
    for (const CLI::Option* option : command.get_options())
        if (!option->get_group().empty() && (option != command.get_help_ptr() || !command.get_parent()))
            text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", escaped(option->get_name(false, true)),
                                escaped(option->get_type_size() > 0 ? option->get_type_name() : ""),
                                escaped(option->get_description()));
    return text;
}

} // namespace

std::string manualPage(const CLI::App& app)
{
    std::string text = fmt::format(".TH GOSHAWK 1 \"\" \"Goshawk {}\"\n.SH NAME\ngoshawk \\- track objects in recorded "
                                   "video\n.SH SYNOPSIS\n.B goshawk\n[OPTIONS] [path]\n.br\n.B goshawk\nSUBCOMMAND "
                                   "[OPTIONS]\n.SH DESCRIPTION\n{}\n{}.SH SUBCOMMANDS\n",
                                   goshawkVersion(), escaped(app.get_description()), optionsOf(app));
    for (const CLI::App* command : app.get_subcommands({}))
        text += fmt::format(".SS goshawk {}\n{}.\n{}", command->get_name(), escaped(command->get_description()),
                            optionsOf(*command));
    return text + closingSections;
}

} // namespace goshawk::app
