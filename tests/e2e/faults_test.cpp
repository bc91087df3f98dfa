#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "support/workspace.h"

namespace letterstrings::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::IsEmpty;

const std::string kBriefRender = "render --size 320x400 --duration 0.1 ";

/// `await CONDITION` gives up if the job $job ends first. `reap` gives its status, or kills it and
/// gives 137 if it hangs.
const std::string kJobTools = R"sh(
await() { until eval "$1" >/dev/null; do kill -0 $job || exit 99; sleep 0.01; done; }
reap() {
  for ((i = 0; i < 3000; i++)); do kill -0 $job 2>/dev/null || break; sleep 0.02; done
  kill -KILL $job 2>/dev/null
  wait $job
}
)sh";

/// The parameter is a format of `render`, or "still".
class EveryOutput : public Workspace, public testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override {
    Workspace::SetUp();
    write(file(), "earlier");
  }

  static bool is_still() { return GetParam() == "still"; }
  static bool is_sequence() { return GetParam() == "png"; }
  static std::string output() { return is_sequence() ? "out/%d.png" : file(); }
  /// The output, or its first frame.
  static std::string file() { return "out/0." + (is_still() ? "png" : GetParam()); }

  static std::string brief() {
    return "letterstrings " +
           (is_still() ? "still --size 320x400" : kBriefRender + "--format " + GetParam());
  }
  /// Busy for far longer than a test waits.
  static std::string endless() {
    return fmt::format("letterstrings {} --size 160x200 --drag none",
                       is_still() ? "still --duration 3600 --at 3600 --set physics.stiffness=64"
                                  : "render --duration 600 --format " + GetParam());
  }
  /// Soon writes more than a pipe holds.
  static std::string flood() {
    return is_still() ? "letterstrings still --kind cloth --size 1600x2000" : endless();
  }

  [[nodiscard]] Outcome interrupt(const std::string& signal) const {
    return shell(fmt::format(
        "{}{} --json -o {} & job=$!; await {}; kill -{} $job; reap", kJobTools, endless(), output(),
        is_sequence() ? "'test -e out/2.png'" : "'compgen -G \"out/.*.part\"'", signal));
  }

  void expect_untouched() const {
    EXPECT_TRUE(read(file()) == "earlier");
    EXPECT_THAT(list("out"), ElementsAre(file().substr(4)));
  }

  void expect_whole_frames() const {
    for (const std::string& name : list("out")) {
      if (name.starts_with('.')) continue;
      EXPECT_TRUE(read("out/" + name).ends_with("IEND\xae\x42\x60\x82")) << name;
    }
  }
};

INSTANTIATE_TEST_SUITE_P(Faults, EveryOutput,
                         testing::Values("mp4", "png", "y4m", "gif", "webm", "mov", "still"),
                         [](const auto& test) { return test.param; });

TEST_P(EveryOutput, AFullDeviceFails) {
  for (const char* way : {" -o /dev/full", " -o - > /dev/full"}) {
    const Outcome outcome = shell(brief() + way);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("No space left"));
  }
}

TEST_P(EveryOutput, AFullDiskKeepsTheEarlierFile) {
  must(brief() + " -o " + output());
  const std::size_t whole = read(file()).size();
  write(file(), "earlier");
  if (is_sequence()) must("rm out/[1-9].png");
  // The disk fills at once, or on the very last bytes, as an index is moved.
  for (const std::size_t room : {std::size_t{1000}, whole - 1}) {
    const Outcome outcome =
        shell(fmt::format("prlimit --fsize={} {} -o {}", room, brief(), output()));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr(file()), HasSubstr("File too large")));
    expect_untouched();
  }
}

TEST_P(EveryOutput, AClosedPipeFails) {
  const Outcome outcome = shell("timeout 300 " + flood() + " -o - | head -c 1");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("Broken pipe"));
}

TEST_P(EveryOutput, ASignalLeavesNothingHalfDone) {
  for (const auto& [signal, status] : {std::pair{"INT", 130}, {"TERM", 143}}) {
    const Outcome outcome = interrupt(signal);
    EXPECT_EQ(outcome.status, status) << outcome.err;
    EXPECT_TRUE(Json::parse(outcome.out).contains("error"));
    if (is_sequence()) {
      expect_whole_frames();
      EXPECT_EQ(must("find out -name '.*'; rm out/*"), "");
    } else {
      expect_untouched();
    }
  }
}

TEST_P(EveryOutput, AKillLeavesOnlyATemporary) {
  EXPECT_EQ(interrupt("KILL").status, 137);
  must("rm -f out/.*.part");
  is_sequence() ? expect_whole_frames() : expect_untouched();
}

TEST_P(EveryOutput, ASignalIsHeardWhileBlockedOnAFullPipe) {
  // Standard error shares the pipe, so even the last words cannot be written.
  const Outcome outcome = shell(kJobTools + "mkfifo pipe; exec 3<>pipe\n" + flood() + R"( \
    --quiet -o - >pipe 2>&1 & job=$!
    timeout 300 head -c 1000 <&3 >/dev/null
    dd if=/dev/zero of=pipe bs=1 oflag=nonblock
    kill -TERM $job; reap)");
  EXPECT_EQ(outcome.status, 143) << outcome.err;
}

TEST_P(EveryOutput, AnUnwritableFolderIsFoundBeforeAnyWork) {
  must("chmod 555 out; touch plain");
  // Root obeys permissions too, once it gives up its capabilities.
  const std::string as_user = geteuid() == 0 ? "setpriv --bounding-set=-all --inh-caps=-all " : "";
  const Outcome denied = shell(as_user + "timeout 60 " + endless() + " -o " + output());
  must("chmod 755 out");
  EXPECT_EQ(denied.status, 1);
  EXPECT_THAT(denied.err, HasSubstr("Permission denied"));
  expect_untouched();
  const Outcome blocked = shell("timeout 60 " + endless() + " -o plain/" + output());
  EXPECT_EQ(blocked.status, 1);
  EXPECT_THAT(blocked.err, HasSubstr("Not a directory"));
}

TEST_P(EveryOutput, TwoRunsAtOnePathLeaveOneWholeFile) {
  must(fmt::format("{0} --seed 1 -o 1/{1} && {0} --seed 2 -o 2/{1}", brief(), output()));
  must(fmt::format("{0} --seed 1 -o {1} & {0} --seed 2 -o {1} && wait $!", brief(), output()));
  ASSERT_EQ(list("out"), list("1/out"));
  for (const std::string& name : list("out")) {
    const std::string bytes = read("out/" + name);
    EXPECT_TRUE(bytes == read("1/out/" + name) || bytes == read("2/out/" + name)) << name;
  }
}

TEST_P(EveryOutput, LinksAreWrittenThrough) {
  must(fmt::format("{} -o plain/{}", brief(), output()));
  must(fmt::format("mkdir real; mv {0} real/file; chmod 640 real/file; ln -s ../real/file {0}",
                   file()));
  must(brief() + " -o " + output());
  EXPECT_EQ(must("stat -c %a real/file"), "640\n");
  EXPECT_TRUE(read("real/file") == read("plain/" + file()));
  must("rm real/file; " + brief() + " -o " + output());
  EXPECT_TRUE(std::filesystem::is_symlink(folder() / file()));
  EXPECT_THAT(list("real"), ElementsAre("file"));
}

TEST_P(EveryOutput, AnInputIsNeverOverwritten) {
  must("ln -s out alias");
  for (const std::string& input : {file(), "alias/../" + file(), "alias" + file().substr(3)}) {
    const Outcome outcome = shell(brief() + " --text-file " + input + " -o " + output());
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("would overwrite the input"));
  }
  expect_untouched();
}

using Faults = Workspace;

TEST_F(Faults, EveryKindOfInputIsProtected) {
  write("scene.gif", "seed = 1\n");
  write("drag.gif", "wait 1s\n");
  run("still --size 320x400 -o mask.png");
  must("ffmpeg -v error -f lavfi -i sine=d=1 sound.mp4");
  for (const char* arguments :
       {"render scene.gif -o scene.gif", "render --drag drag.gif -o drag.gif",
        "still --shape-file mask.png -o mask.png", "render --audio sound.mp4 -o sound.mp4",
        "trace --drag drag.gif -o drag.gif"}) {
    EXPECT_THAT(refused(arguments), HasSubstr("would overwrite the input"));
  }
}

TEST_F(Faults, StandardOutputByNameIsWrittenDirectly) {
  write("log", "earlier");
  run(kBriefRender + "--format gif -o /dev/stdout >> log");
  EXPECT_TRUE(read("log").starts_with("earlierGIF89a"));
  EXPECT_THAT(refused(kBriefRender + "--json -o /dev/stdout | cat"), HasSubstr("standard output"));
}

TEST_F(Faults, APipeThatDoesNotBlockIsWaitedFor) {
  // dd leaves the flag on the pipe that it shares with the program, as Node.js does. The reader
  // takes small bites, so the pipe is full most of the time.
  const std::string clip = kBriefRender + "--format y4m -o -";
  EXPECT_TRUE(must("{ dd if=/dev/null oflag=nonblock; letterstrings " + clip + "; } | dd bs=64") ==
              run(clip).out);
}

TEST_F(Faults, AnInputPipeThatDoesNotBlockIsWaitedFor) {
  // The pipe runs dry between the writer's small bites.
  must("head -c 300000 < <(yes word) > words.txt");
  const std::string picture = "still --size 64x80 -o - --set text.offset=200000 --text-file ";
  EXPECT_TRUE(must("dd if=words.txt bs=1 | { dd count=0 iflag=nonblock; letterstrings " + picture +
                   "-; }") == run(picture + "words.txt").out);
}

TEST_F(Faults, AnInterruptedBatchLeavesNoTemporaries) {
  const Outcome outcome = shell(kJobTools + R"(
    letterstrings batch --seeds 1-4 --jobs 2 --size 160x200 --drag none --duration 600 & job=$!
    await 'compgen -G "out/.2.mp4.*"'; kill -INT $job; reap)");
  EXPECT_EQ(outcome.status, 130);
  EXPECT_THAT(list("out"), ElementsAre(testing::StartsWith(".letterstrings-journal")));
}

const std::string kEndless = "letterstrings render --size 160x200 --drag none --duration 3600";
const std::string kAwaitTemporary = R"( & job=$!; await 'compgen -G ".*.part"'; )";

TEST_F(Faults, AnyFatalSignalCleansUp) {
  for (const int number : {SIGHUP, SIGQUIT, SIGXCPU, SIGUSR1, SIGUSR2, SIGALRM, SIGVTALRM, SIGPWR,
                           SIGABRT, SIGRTMIN, SIGRTMAX}) {
    // A background job would start with SIGQUIT ignored.
    const Outcome outcome =
        shell(fmt::format("{}ulimit -c 0; env --default-signal {} --json{}kill -{} $job; reap",
                          kJobTools, kEndless, kAwaitTemporary, number));
    EXPECT_EQ(outcome.status, 128 + number);
    EXPECT_THAT(outcome.out, HasSubstr("\"error\""));
    ASSERT_THAT(list(), IsEmpty()) << "signal " << number;
  }
}

TEST_F(Faults, IgnoredAndHarmlessSignalsDoNotStopIt) {
  // Of the signals that are pending, the lowest is taken first.
  const Outcome outcome = shell(fmt::format(
      "{}env --default-signal --ignore-signal=HUP,USR1 {}{}"
      "for name in HUP USR1 WINCH CHLD URG CONT RTMIN; do kill -s $name $job; done; reap",
      kJobTools, kEndless, kAwaitTemporary));
  EXPECT_EQ(outcome.status, 128 + SIGRTMIN);
  EXPECT_THAT(list(), IsEmpty());
}

TEST_F(Faults, CtrlCStopsAShellLoop) {
  // As a terminal does, this signals the loop's whole group.
  const std::string loop = "for command in " + quote(kEndless) + " 'touch next'; do $command; done";
  const Outcome outcome = shell(kJobTools + "setsid env --default-signal bash -c " + quote(loop) +
                                kAwaitTemporary + "kill -INT -- -$job; reap");
  EXPECT_EQ(outcome.status, 130);
  EXPECT_THAT(list(), IsEmpty());
}

TEST_F(Faults, JsonDescribesTheResult) {
  const Outcome outcome = run(kBriefRender + "--seed 5 --json -o a.mp4");
  EXPECT_THAT(json_lines(outcome.out), ElementsAre(Json{{"output", "a.mp4"},
                                                        {"seed", 5},
                                                        {"width", 320},
                                                        {"height", 400},
                                                        {"fps", 60},
                                                        {"frames", 6},
                                                        {"duration", 0.1},
                                                        {"bytes", read("a.mp4").size()},
                                                        {"warnings", Json::array()}}));
  for (const char* name : {"a.gif", "a.webm", "a.mov", "a.y4m"}) {
    const Json result = Json::parse(run(kBriefRender + "--json -o " + name).out);
    EXPECT_EQ(result["bytes"], read(name).size()) << name;
  }
  EXPECT_EQ(Json::parse(run("still --size 32x40 --json").out)["warnings"].size(), 1U);
}

TEST_F(Faults, JsonDescribesAnError) {
  for (const auto& [arguments, status] : {std::pair{"render --json --bogus", 2},
                                          {"render --json absent.toml", 2},
                                          {"render --json -o -", 2},
                                          {"batch --json --seeds 1 --still --manifest -", 2},
                                          {"still --json --size 320x400 -o /dev/full", 1}}) {
    const Outcome outcome = shell(std::string("letterstrings ") + arguments);
    EXPECT_EQ(outcome.status, status) << arguments;
    const std::string message = Json::parse(outcome.out).at("error");
    EXPECT_EQ(outcome.err, "error: " + message + "\n");
  }
}

TEST_F(Faults, QuietLeavesWarningsAndStrictFailsOnThem) {
  const Outcome usual = run(kBriefRender + "-o a.mp4");
  EXPECT_EQ(usual.out, "");
  EXPECT_TRUE(usual.err.starts_with("wrote a.mp4"));
  EXPECT_EQ(std::count(usual.err.begin(), usual.err.end(), '\n'), 1);
  EXPECT_THAT(run(kBriefRender + "--strict -o a.gif").err, HasSubstr("notice:"));
  EXPECT_EQ(run(kBriefRender + "--quiet -o a.gif").err, "");
  const std::string tiny = "render --size 32x40 --duration 0.1 --quiet -o tiny.mp4";
  EXPECT_THAT(refused(tiny + " --strict"), HasSubstr("--strict"));
  EXPECT_FALSE(exists("tiny.mp4"));
  EXPECT_THAT(run(tiny).err, AllOf(HasSubstr("warning:"), Not(HasSubstr("wrote"))));
}

TEST_F(Faults, TheProgressBarNeedsATerminal) {
  const auto on_terminal = [&](const std::string& arguments) {
    return shell("SHELL=/bin/sh script -qec " + quote("letterstrings " + arguments) + " /dev/null")
        .out;
  };
  // The clip runs until the bar has been seen, however fast the machine is.
  must(kJobTools + R"(
    SHELL=/bin/sh script -qfec 'echo $$ > pid; exec letterstrings render --size 320x400 \
      --drag none --duration 3600 -o a.mp4' screen & job=$!
    await 'grep -s " left" screen'; kill $(cat pid); reap; test $? = 143)");
  EXPECT_THAT(read("screen"), testing::ContainsRegex("\\] [0-9]+/216000 frames, [0-9:]+ left"));
  const std::string clip = "render --size 320x400 --duration 3 -o a.mp4";
  EXPECT_THAT(run(clip).err, Not(HasSubstr("\r")));
  EXPECT_THAT(on_terminal(clip + " --quiet"), IsEmpty());
  EXPECT_THAT(on_terminal(kBriefRender + "-o -"), HasSubstr("standard output is a terminal"));
}

TEST_F(Faults, TheEarliestFrameThatFailsIsNamed) {
  // Every frame fails, on many workers at once.
  EXPECT_EQ(must("for i in {1..8}; do prlimit --fsize=1000 letterstrings render --size 320x400 "
                 "--duration 0.2 --jobs 12 -o %d.png 2>&1; done | sort -u; true"),
            "error: 0.png: cannot write: File too large\n");
}

}  // namespace
}  // namespace letterstrings::test
