#pragma once

#include <cstddef>
#include <cstdint>

struct stat;

// What Linux and macOS spell differently. Other code keeps to POSIX.

/// For the assembler: the section of constant data, and what precedes a C name.
#ifdef __APPLE__
#define LETTERSTRINGS_CONSTANT_SECTION "__TEXT,__const"
#define LETTERSTRINGS_SYMBOL_PREFIX "_"
#else
#define LETTERSTRINGS_CONSTANT_SECTION ".rodata"
#define LETTERSTRINGS_SYMBOL_PREFIX ""
#endif

namespace letterstrings::platform {

/// The cores that this process may run on.
int allowed_cores();

/// Untouched memory that is about to be filled takes fewer faults in large pages.
void ask_for_large_pages(void* memory, std::size_t bytes);
/// Keeps freed blocks of a picture's size in the heap, so that they are not faulted in anew.
void keep_freed_pictures();
/// Makes all threads allocate from one heap. Otherwise each would hold on to all that it has freed.
void share_one_heap();

/// When the file or its attributes last changed, in nanoseconds.
std::int64_t change_time(const struct stat& status);

/// The program that opens an address in the user's browser; null if there is no display.
const char* opener();
/// The environment for other programs: without what the archive's launcher added.
char** users_environment();

}  // namespace letterstrings::platform
