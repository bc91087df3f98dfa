/// The archive's bin/letterstrings. It is linked statically, so it runs on any Linux, and starts
/// the real program with the archive's own loader and libraries.
#include <fcntl.h>
#include <sys/auxv.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

namespace {

namespace fs = std::filesystem;

/// Points the libraries at the data and plug-ins that match them, and away from the host's.
std::vector<std::string> variables_for(std::string root) {
  // Some of these are lists, in which a colon would end the path.
  if (root.find(':') != std::string::npos)
    root = "/proc/self/fd/" + std::to_string(open(root.c_str(), O_PATH));
  const char* data = std::getenv("XDG_DATA_DIRS");
  std::vector<std::string> variables = {
      "GCONV_PATH=" + root + "/lib/gconv", "GDK_PIXBUF_MODULE_FILE=" + root + "/lib/loaders.cache",
      "GIO_MODULE_DIR=" + root + "/lib/no-modules",
      "XDG_DATA_DIRS=" + root +
          "/lib/data:" + (data == nullptr ? "/usr/local/share:/usr/share" : data)};
  if (std::getenv("FONTCONFIG_FILE") == nullptr && std::getenv("FONTCONFIG_PATH") == nullptr &&
      access("/etc/fonts/fonts.conf", R_OK) != 0)
    variables.push_back("FONTCONFIG_FILE=" + root + "/lib/fonts.conf");
  // The program hands on only what follows this one, as when it starts a browser.
  variables.push_back("LETTERSTRINGS_ARCHIVE=" + root);
  return variables;
}

/// A list for `execve`: these, and then those of another list.
std::vector<char*> followed_by(std::vector<std::string>& first, char** rest) {
  std::vector<char*> all;
  all.reserve(first.size());
  for (std::string& each : first) all.push_back(each.data());
  while (*rest != nullptr) all.push_back(*rest++);
  all.push_back(nullptr);
  return all;
}

}  // namespace

int main(int count, char** words) {
  std::error_code error;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): The kernel gives this address as a number.
  const auto* started_as = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
  const fs::path root = fs::canonical(started_as, error).parent_path().parent_path();
  // The loader has the program's name, because that is what ps and pkill will see.
  const fs::path loader = root / "lib/loader/letterstrings";
  std::vector<std::string> command = {loader, "--inhibit-cache", "--library-path", "$ORIGIN",
                                      root / "lib/letterstrings"};
  std::vector<std::string> variables = variables_for(root);
  execve(loader.c_str(), followed_by(command, count > 0 ? words + 1 : words).data(),
         followed_by(variables, environ).data());
  std::perror(("error: cannot start " + loader.string() +
               "; keep the archive's folder whole, and link to bin/letterstrings")
                  .c_str());
  return 1;
}
