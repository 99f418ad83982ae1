#pragma once

#include "commands.h"

#include <CLI/CLI.hpp>

// The options that several commands share.
namespace mipwright {

// An option whose errors name its flag.
CLI::Option* add_text_option(CLI::App& app, const std::string& flag, const std::string& value_name,
                             const std::string& help, const std::function<void(const std::string&)>& take);
CLI::Option* add_path_option(CLI::App& app, const std::string& flag, const std::string& value_name,
                             const std::string& help, Path& target);
CLI::Option* add_count_option(CLI::App& app, const std::string& flag, const std::string& help, int& target, int max,
                              int min = 0);
CLI::Option* add_number_option(CLI::App& app, const std::string& flag, const std::string& help,
                               std::optional<double>& target, double max);

// From the setting's row of the table.
void add_setting(CLI::App& app, const Setting& setting, const Settings& defaults, const std::string& heading,
                 Overrides& overrides);

void add_source(CLI::App& command, Source& source);
// Packing, roughness, islands and painted levels.
void add_other_images(CLI::App& command, LooseTexture& texture);

}  // namespace mipwright
