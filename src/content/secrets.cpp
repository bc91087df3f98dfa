#include "content/secrets.h"

#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <set>
#include <string>

#include "base/error.h"
#include "base/strings.h"
#include "io/files.h"

namespace letterstrings {
namespace {

/// Files that exist to hold secrets, as patterns for names in lower case.
constexpr auto kSecretNames = std::to_array<const char*>({".env",
                                                          ".env.*",
                                                          ".env-*",
                                                          "*.env",
                                                          ".envrc",
                                                          ".dev.vars",
                                                          ".netrc",
                                                          "_netrc",
                                                          ".pgpass",
                                                          ".htpasswd",
                                                          ".pypirc",
                                                          ".dockercfg",
                                                          ".git-credentials",
                                                          "credentials",
                                                          "credentials.json",
                                                          "credentials.toml",
                                                          "secrets.json",
                                                          "secrets.toml",
                                                          "secrets.yaml",
                                                          "secrets.yml",
                                                          "master.key",
                                                          "*.tfstate",
                                                          "*.tfstate.backup"});
/// Such a file with one of these in its name is made to be shared.
constexpr auto kSampleWords =
    std::to_array<std::string_view>({"example", "sample", "template", "dist"});

/// A secret in any file: a mark, and then so many characters of a key. Code that only speaks of
/// the mark has no key after it.
struct KeyForm {
  std::string_view mark;
  std::size_t length = 0;
  std::size_t reach = 0;  ///< How many bytes may lie between the two.
};

constexpr auto kKeyForms = std::to_array<KeyForm>({
    {"PRIVATE KEY-----", 60, 160},  // PEM and OpenSSH, where headers may come first.
    {"PRIVATE KEY BLOCK-----", 60, 160},
    {"Private-Lines:", 40, 8},  // PuTTY.
    {"AGE-SECRET-KEY-1", 58},
    {"client-key-data:", 60, 2},  // Kubernetes.
    {"aws_secret_access_key", 40, 4},
    {"AWS_SECRET_ACCESS_KEY", 40, 4},
    {"_authToken=", 30},  // npm.
    {"ghp_", 36},
    {"gho_", 36},
    {"ghs_", 36},
    {"github_pat_", 60},
    {"glpat-", 20},
    {"xoxb-", 40},
    {"xoxp-", 40},
    {"sk_live_", 24},
    {"sk-ant-", 60},
    {"sk-proj-", 60},
});

bool has_secret_name(const std::filesystem::path& file) {
  const std::string name = lower_case(file.filename().string());
  const std::vector<std::string> words = split(name, ".-_");
  return std::ranges::find_first_of(words, kSampleWords) == words.end() &&
         std::ranges::any_of(kSecretNames, [&](const char* pattern) {
           return fnmatch(pattern, name.c_str(), 0) == 0;
         });
}

/// A stand-in such as "xxxx" has few different characters, where a key is random.
bool starts_with_key(std::string_view text, std::size_t length) {
  constexpr std::size_t kLeastDifferent = 10;
  const std::string_view key = text.substr(0, length);
  const auto suits = [](char c) { return c == '+' || (is_plain_in_names(c) && c != '.'); };
  return key.size() == length && std::ranges::all_of(key, suits) &&
         std::set(key.begin(), key.end()).size() >= kLeastDifferent;
}

bool has_key(std::string_view text, const KeyForm& form) {
  for (std::size_t at = 0; (at = text.find(form.mark, at)) != std::string_view::npos;) {
    at += form.mark.size();
    for (std::size_t from = at; from <= std::min(at + form.reach, text.size()); ++from) {
      if (starts_with_key(text.substr(from), form.length)) return true;
    }
  }
  return false;
}

}  // namespace

void refuse_if_secret(const std::filesystem::path& file, std::string_view text) {
  if (is_stream(file)) return;
  const bool is_secret =
      has_secret_name(file) || has_secret_name(resolved_path(file)) ||
      std::ranges::any_of(kKeyForms, [&](const KeyForm& form) { return has_key(text, form); });
  if (!is_secret) return;
  refuse({file.string()},
         "this looks like a secret, which anyone could read in the clip; leave it out or, if it is "
         "harmless, pipe it in as -");
}

}  // namespace letterstrings
