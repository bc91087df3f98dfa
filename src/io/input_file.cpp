#include "io/input_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "base/strings.h"
#include "io/files.h"

namespace letterstrings {

std::string read_bytes(const std::filesystem::path& path, int most_megabytes,
                       std::string_view what) {
  const Place place{path.string()};
  const Descriptor file(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status {};
  if (!file.is_open() || fstat(file.number(), &status) != 0) {
    const int cause = errno;
    if (place.source.find("://") != std::string::npos)
      refuse(place, "this is an address, and nothing is fetched; download the {} first", what);
    refuse(place, "cannot read the {}: {}", what, system_reason(cause));
  }
  const std::int64_t most = std::int64_t{most_megabytes} << 20;
  std::string bytes;
  std::array<char, 65536> chunk{};
  // A pipe has no size, so the limit is checked again as it is read.
  while (std::max<std::int64_t>(status.st_size, std::ssize(bytes)) <= most) {
    const ssize_t count = read(file.number(), chunk.data(), chunk.size());
    if (count < 0 && file.wait_if_busy(POLLIN)) continue;
    if (count < 0) refuse(place, "cannot read the {}: {}", what, system_reason(errno));
    if (count == 0) return bytes;
    bytes.append(chunk.data(), count);
  }
  refuse(place, "the {} is over the limit of {} MB", what, most_megabytes);
}

void check_encoding(const Encoding& encoding) {
  UErrorCode status = U_ZERO_ERROR;
  if (ucnv_countAliases(encoding.name.c_str(), &status) == 0) {
    refuse(encoding.place,
           "unknown encoding {}; give a name such as windows-1252, macintosh or shift_jis",
           in_quotes(encoding.name));
  }
}

std::string decode_text(std::string_view bytes, const Place& place,
                        const std::optional<Encoding>& encoding) {
  if (encoding) check_encoding(*encoding);
  UErrorCode status = U_ZERO_ERROR;
  std::int32_t mark = 0;
  const auto size = static_cast<std::int32_t>(bytes.size());
  const char* marked = ucnv_detectUnicodeSignature(bytes.data(), size, &mark, &status);
  const std::string name = marked ? marked : encoding ? encoding->name : "UTF-8";
  const icu::LocalUConverterPointer converter(ucnv_open(name.c_str(), &status));
  ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                      &status);
  std::string text;
  icu::UnicodeString(bytes.data() + mark, size - mark, converter.getAlias(), status)
      .toUTF8String(text);
  if (U_FAILURE(status) || text.find('\0') != std::string::npos) {
    refuse(place, "this is binary data, or text in an encoding other than {}; save it as UTF-8{}",
           name,
           encoding && !marked ? ", or name its encoding, as in --encoding windows-1252" : "");
  }
  text = replaced(std::move(text), "\r\n", "\n");
  std::replace(text.begin(), text.end(), '\r', '\n');
  return text;
}

std::string unfenced(std::string text) {
  const std::string_view body = trimmed(text);
  const std::size_t first_break = body.find('\n');
  const std::size_t last_break = body.rfind('\n');
  if (first_break == std::string_view::npos) return text;
  const std::string_view closing = trimmed(body.substr(last_break));
  const bool is_fence = closing.size() >= 3 && (closing[0] == '`' || closing[0] == '~') &&
                        closing.find_first_not_of(closing[0]) == std::string_view::npos;
  if (!is_fence || !body.starts_with(closing)) return text;
  const std::size_t start = body.data() - text.data();
  return text.erase(start + last_break + 1).erase(start, first_break);
}

void refuse_fence(std::string_view line, const Place& place) {
  if (trimmed(line).starts_with("```"))
    refuse(place, "this is a Markdown fence; keep only what stands inside the fence");
}

}  // namespace letterstrings
