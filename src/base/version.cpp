#include "base/version.h"

namespace letterstrings {

std::string_view program_version() { return LETTERSTRINGS_VERSION; }

}  // namespace letterstrings
