#pragma once

#include <filesystem>
#include <string>

namespace letterstrings {

/// "-", or one of the system's names for it. Opened by such a name, a file that the shell has put
/// on standard output would be replaced.
bool is_standard_output(const std::filesystem::path& path);
/// "-" for standard output by any name, so that messages and relative links do not depend on which.
std::string normal_output_name(const std::string& name);

/// Standard input or output ("-"), a pipe or a device.
bool is_stream(const std::filesystem::path& path);

/// The file that writing to `path` would reach: absolute, with every link resolved.
std::filesystem::path resolved_path(const std::filesystem::path& path);

/// The folder that `file` is in, with links resolved, since ".." leads out of the real one.
std::filesystem::path folder_of(const std::filesystem::path& file);

/// Absolute, with the links among its folders resolved.
std::filesystem::path in_real_folder(const std::filesystem::path& path);

/// The same for all spellings of a name that macOS or Windows takes for one file: without letter
/// case, and with accents composed.
std::string folded_name(const std::filesystem::path& path);

/// Whether Windows, and so GitHub's upload-artifact, can hold a file of this name.
bool suits_windows(const std::filesystem::path& path);

/// `path` as seen from the folder that `file` is in.
std::filesystem::path seen_from(const std::filesystem::path& file,
                                const std::filesystem::path& path);

}  // namespace letterstrings
