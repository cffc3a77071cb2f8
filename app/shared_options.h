#pragma once

// The options that several subcommands take.

#include "app/commands.h"

#include <CLI/App.hpp>

namespace goshawk::app {

void addSettingsOptions(CLI::App& command, TrackerArguments& arguments);
void addDeviceOptions(CLI::App& command, TrackerArguments& arguments);
void addTrackerOptions(CLI::App& command, TrackerArguments& arguments);
void addVideo(CLI::App& command, std::string& path);
void addLabels(CLI::App& command, std::string& path);
void addTimings(CLI::App& command, std::string& path);
void addInputOptions(CLI::App& command, std::string& format, float& origin);
void addOutputOptions(CLI::App& command, OutputArguments& arguments);
void addJson(CLI::App& command, bool& json);
void addRotated(CLI::App& command, bool& rotated);

} // namespace goshawk::app
