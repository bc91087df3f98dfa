// The GitHub Action's script, the bash completion and the layer check, each run for real.
#include <map>
#include <sstream>

#include "support/workspace.h"

namespace letterstrings::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Pair;
using Values = std::map<std::string, std::string>;

class GitHubAction : public Workspace {
 protected:
  [[nodiscard]] Outcome step(const std::string& name, const Values& variables) const {
    write("../outputs", "");
    std::string command = "GITHUB_OUTPUT=../outputs";
    for (const auto& [key, value] : variables) command += fmt::format(" {}={}", key, quote(value));
    return shell(command + " \"$SOURCE/scripts/action\" " + name);
  }

  void render(const Values& variables) const {
    const Outcome outcome = step("render", variables);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
  }

  /// The step's outputs, read as the runner reads its NAME<<MARK blocks.
  [[nodiscard]] Values outputs() const {
    Values values;
    std::istringstream file(read("../outputs"));
    for (std::string line; std::getline(file, line);) {
      const std::size_t at = line.find("<<");
      const std::string mark = line.substr(at + 2);
      std::string& value = values[line.substr(0, at)];
      while (std::getline(file, line) && line != mark) value += line + '\n';
      if (!value.empty()) value.pop_back();
    }
    return values;
  }

  [[nodiscard]] std::string path(const std::string& name) const { return folder() / name; }
};

TEST_F(GitHubAction, RendersWhatTheCommandLineRendersAndExposesItsPath) {
  run("init hero");
  render({{"INPUT_SCENE", "hero/scene.toml"},
          {"INPUT_OUTPUT", "out/clip.mp4"},
          {"INPUT_FLAGS", "--duration 0.2s\r\n\n  --scale=0.3 \n--subtitle two words\n"}});
  EXPECT_THAT(outputs(), ElementsAre(Pair("path", path("out/clip.mp4"))));
  run("render hero/scene.toml --duration 0.2s --scale 0.3 --subtitle 'two words' -o direct.mp4");
  must("cmp out/clip.mp4 direct.mp4");
}

TEST_F(GitHubAction, ARangeOfCommitsIsTheChangelogUnlessTheCheckoutLacksSome) {
  must(
      "git init -q ../origin && cd ../origin && for subject in 'Add old news' 'Add $(touch ran) "
      "{seed}' 'Add tabs'; do "
      "git -c user.name=Ann -c user.email=a@example.org -c commit.gpgsign=false commit -q "
      "--allow-empty -m \"$subject\"; done && git tag v1 HEAD~2");
  const auto with_range = [&](const std::string& range) {
    return step("render", {{"INPUT_COMMAND", "still"},
                           {"INPUT_TEMPLATE", "release"},
                           {"INPUT_RANGE", range},
                           {"INPUT_VARS", "release=2"},
                           {"INPUT_FLAGS", "--shape star\n--size 216x270"},
                           {"INPUT_OUTPUT", "a.png"}});
  };
  EXPECT_THAT(with_range("v1..HEAD").err, HasSubstr("needs a git checkout"));
  must("git clone -q --depth 1 file://$PWD/../origin .");
  for (const char* range : {"v1..HEAD", "HEAD"})
    EXPECT_THAT(with_range(range).err, HasSubstr("too shallow"));
  must("git fetch -q --unshallow --tags");
  const Outcome outcome = with_range("v1..HEAD");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err,
              testing::AllOf(HasSubstr("\"Add tabs\""), HasSubstr("$(touch ran) {seed}"),
                             Not(HasSubstr("old news"))));
  EXPECT_THAT(with_range("--output=ran").err, HasSubstr("does not know this range"));
  EXPECT_THAT(with_range("HEAD..v1").err, HasSubstr("no commits"));
  EXPECT_FALSE(exists("ran"));
}

TEST_F(GitHubAction, TakesAStoryboard) {
  write("-a.md", "# Hello\n## One\n");
  render({{"INPUT_COMMAND", "still"},
          {"INPUT_STORYBOARD", "-a.md"},
          {"INPUT_OUTPUT", "a.png"},
          {"INPUT_FLAGS", "--size 216x270\n--at 3"}});
  EXPECT_EQ(decode("a.png").at(0), still("./-a.md --size 216x270 --at 3"));
}

TEST_F(GitHubAction, ATitleMayHaveAnEmoji) {
  render({{"INPUT_COMMAND", "still"},
          {"INPUT_OUTPUT", "title.png"},
          {"INPUT_CAPTION", "🚀 feat: faster builds"},
          {"INPUT_FLAGS", "--strict\n--scale 0.4"}});
  EXPECT_EQ(decode("title.png").front(), still("--scale 0.4 --caption '🚀 feat: faster builds'"));
  EXPECT_NE(decode("title.png").front(), still("--scale 0.4 --caption 'feat: faster builds'"));
}

TEST_F(GitHubAction, ACaptionIsDrawnAsWritten) {
  for (const std::string caption :
       {"Allow /users/{id}", "Show {token} {seed}", R"(Fix C:\new \\n)", "}} {{a}} {{{b} }}",
        "--*a* \\* & [b,c]", "[a,b]", "Two\nlines {x}"}) {
    const Picture expected = still("--scale 0.3 --caption '{it}' --var " + quote("it=" + caption));
    for (const char* vars : {"", "token=secret"}) {
      render({{"INPUT_COMMAND", "still"},
              {"INPUT_OUTPUT", "title.png"},
              {"INPUT_CAPTION", caption},
              {"INPUT_VARS", vars},
              {"INPUT_FLAGS", "--scale 0.3"}});
      EXPECT_EQ(decode("title.png").front(), expected) << caption << ", " << vars;
    }
  }
}

TEST_F(GitHubAction, ACaptionLeavesOtherBracesAloneAndReachesATemplate) {
  const std::string caption = R"({seed} C:\new)";
  Values inputs = {{"INPUT_COMMAND", "still"},
                   {"INPUT_OUTPUT", "title.png"},
                   {"INPUT_CAPTION", caption},
                   {"INPUT_FLAGS", "--scale 0.3\n--text {code}"}};
  render(inputs);
  write("names.txt", "Ada\nGrace\n");
  inputs["INPUT_TEMPLATE"] = "thanks";
  inputs["INPUT_FLAGS"] = "--scale 0.3\n--shape heart\n--words names.txt\n--at 1s";
  render(inputs);
  EXPECT_EQ(decode("title.png").front(),
            still("--template thanks --scale 0.3 --shape heart --words names.txt --at 1s --var " +
                  quote("title=" + caption)));
}

TEST_F(GitHubAction, AVarInJsonCannotSetAnother) {
  write("scene.toml",
        "version = 2\ncaption.text = '{title}'\ncaption.subtitle = '{url}{none}{n}'\n"
        "vars.url = 'ours'\n");
  Values inputs = {{"INPUT_COMMAND", "still"},
                   {"INPUT_SCENE", "scene.toml"},
                   {"INPUT_OUTPUT", "title.png"},
                   {"INPUT_FLAGS", "--scale 0.3"},
                   {"INPUT_VARS", R"( {"title": "\"a\"\nurl=b\u0000--seed=2", "none": null,
                                       "n": 7, "item": ["c", "d"]})"}};
  render(inputs);
  EXPECT_EQ(decode("title.png").front(),
            still("--scale 0.3 --caption '\"a\"\nurl=b--seed=2' --subtitle ours7"));
  inputs["INPUT_FLAGS"] += "\n--caption {item}";
  EXPECT_THAT(step("render", inputs).err, HasSubstr("{item} is a list"));
  EXPECT_THAT(step("render", {{"INPUT_VARS", "{\"a\": b}"}}).err, HasSubstr("is not JSON"));
}

TEST_F(GitHubAction, ExposesTheNameThatTheProgramChose) {
  render({{"INPUT_FLAGS", "--preset readme\n--duration 0.2s"}});
  EXPECT_EQ(outputs().at("path"), path("letterstrings.gif"));
  render({{"INPUT_OUTPUT", "frames/%05d.png"}, {"INPUT_FLAGS", "--frames 0-1\n--scale 0.3"}});
  EXPECT_EQ(outputs().at("path"), path("frames"));
}

TEST_F(GitHubAction, ShellSyntaxInInputsStaysText) {
  const std::string text = "$(touch x) `touch y`; 'a\" *";
  const std::string caption = text + "\n--seed=2";
  const std::string scene = "-" + text + ".toml";
  const std::string output = text + "\nEOF\nother=1\n.png";
  write(scene, "version = 2\nseed = 5\n");
  render({{"INPUT_COMMAND", "still"},
          {"INPUT_SCENE", scene},
          {"INPUT_OUTPUT", output},
          {"INPUT_CAPTION", caption},
          {"INPUT_FLAGS", "--scale 0.3\n--text " + text}});
  EXPECT_THAT(outputs(), ElementsAre(Pair("path", path(output))));
  EXPECT_THAT(list(), testing::UnorderedElementsAre(scene, output));
  run(fmt::format("still --seed 5 --scale 0.3 --text {} --caption {} -o direct.png", quote(text),
                  quote(caption)));
  must("cmp direct.png " + quote(output));
}

TEST_F(GitHubAction, MessagesCannotCommandTheRunner) {
  const Outcome outcome = step("render", {{"INPUT_SCENE", "a\n::error::b"}});
  const std::string stop = "::stop-commands::";
  ASSERT_TRUE(outcome.err.starts_with(stop)) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("::error::b"));
  EXPECT_THAT(outcome.err,
              testing::EndsWith("\n::" + outcome.err.substr(stop.size(), 32) + "::\n"));
}

TEST_F(GitHubAction, BadInputFailsTheStepAndExposesNothing) {
  write("bad.toml", "sede = 1\n");
  const std::vector<std::pair<Values, std::string>> cases = {
      {{{"INPUT_SCENE", "bad.toml"}}, "bad.toml:1"},
      {{{"INPUT_COMMAND", "init"}}, "command must be"},
      {{{"INPUT_OUTPUT", "-"}}, "must name a file"},
      {{{"INPUT_FLAGS", "--nonsense"}}, "--nonsense"}};
  for (const auto& [variables, message] : cases) {
    const Outcome outcome = step("render", variables);
    EXPECT_EQ(outcome.status, 2) << message;
    EXPECT_THAT(outcome.err, HasSubstr(message));
    EXPECT_THAT(outputs(), IsEmpty());
    EXPECT_THAT(list(), ElementsAre("bad.toml"));
  }
}

TEST_F(GitHubAction, TheCacheKeyFollowsTheSourceAndNotItsPlace) {
  const auto key_of_copy = [&] {
    must(": >../outputs; GITHUB_OUTPUT=../outputs RUNNER_TEMP=. scripts/action key");
    return outputs().at("key");
  };
  ASSERT_EQ(step("key", {{"RUNNER_TEMP", "."}}).status, 0);
  const std::string key = outputs().at("key");
  must("cp -r \"$SOURCE\"/{CMakeLists.txt,CMakePresets.json,cmake,fonts,packaging,scripts,src} .");
  EXPECT_EQ(key_of_copy(), key);
  must("echo >>src/cli/main.cpp");
  EXPECT_NE(key_of_copy(), key);
}

TEST_F(GitHubAction, ARestoredPackageIsNotBuiltAgain) {
  write("cache/letterstrings_1_all.deb", "restored");
  const Outcome outcome = step("build", {{"PACKAGE_FOLDER", path("cache")}});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(list("cache"), ElementsAre("letterstrings_1_all.deb"));
}

class ActionArchive : public GitHubAction {
 protected:
  /// An archive of that version in the folder "release", with the program under test in it.
  void publish(const std::string& version) const {
    must("name=letterstrings-" + version + R"sh(-linux-$(uname -m)
      mkdir -p release "$name/bin" && ln -s "$(command -v letterstrings)" "$name/bin"
      tar -cJf "release/$name.tar.xz" "$name" && cd release && sha256sum "$name.tar.xz" >"$name.tar.xz.sha256")sh");
  }
  [[nodiscard]] Outcome fetch(const std::string& archives) const {
    write("path", "");
    return step("fetch", {{"INPUT_ARCHIVES", archives},
                          {"RUNNER_TEMP", path("temp")},
                          {"GITHUB_PATH", path("path")}});
  }
  static constexpr const char* kOwnVersion = "$(letterstrings --version | cut -d' ' -f2)";
};

TEST_F(ActionArchive, TheOneOfItsOwnVersionGoesOnThePath) {
  publish("0.0.1");
  EXPECT_EQ(fetch("release").status, 0);
  EXPECT_THAT(outputs(), IsEmpty());
  publish(kOwnVersion);
  for (const std::string& archives : {std::string("release"), "file://" + path("release")}) {
    EXPECT_EQ(fetch(archives).status, 0);
    EXPECT_THAT(outputs(), ElementsAre(Pair("found", "true")));
    EXPECT_EQ(must("\"$(<path)/letterstrings\" --version"), run("--version").out);
  }
}

TEST_F(ActionArchive, OneThatFailsItsChecksumOrHasNoneFailsTheStep) {
  publish(kOwnVersion);
  must("echo >>\"$(echo release/*.xz)\"");
  EXPECT_THAT(fetch("release").err, HasSubstr("does not match its checksum"));
  EXPECT_EQ(read("path"), "");
  must("rm -r temp release/*.sha256");
  EXPECT_NE(fetch("release").status, 0);
  EXPECT_EQ(read("path"), "");
}

class Release : public Workspace {
 protected:
  /// Writes a script that stands in for a program, for commands that start with `kWithMocks`.
  void mock(const std::string& name, const std::string& script) const {
    write("mocks/" + name, "#!/bin/bash\nset -e\n" + script + "\n");
    must("chmod +x mocks/" + name);
  }
  static constexpr const char* kWithMocks = "PATH=$PWD/mocks:$PATH; ";

  /// Runs a workflow's release steps in a repository with immutable releases, where the release
  /// starts in that state. Returns the state that it ends in, and the files that it was given.
  [[nodiscard]] std::string release(const std::string& workflow, const std::string& state) const {
    mock("gh", R"sh(case $2 in
      view) [[ $(<../state) != none ]] ;;
      create) [[ $(<../state) == none ]]; [[ $* == *--draft* ]] && echo draft >../state || echo published >../state ;;
      upload) [[ $(<../state) == draft ]]; basename "$4" >../files ;;
      edit) [[ $(<../state) != none && $4 == --draft=false ]]; echo published >../state ;;
      *) false ;;
    esac)sh");
    write("state", state + "\n");
    write("files", "");
    write("job/file", "");
    write("steps",
          must("yq -r '.jobs[].steps[].run | select(. != null) | select(test(\"gh release\"))' " +
               quote(source(workflow))));
    const Outcome outcome = shell(std::string(kWithMocks) +
                                  "cd job && GITHUB_REF_NAME=v1 TAG=v1 CLIP=file bash -e ../steps");
    return outcome.status == 0 ? read("state") + read("files") : "failed";
  }
};

TEST_F(Release, FilesAreAttachedBeforeItIsPublished) {
  for (const char* workflow :
       {".github/workflows/release.yml", "examples/github/release-clip.yml"}) {
    EXPECT_EQ(release(workflow, "none"), "published\nfile\n") << workflow;
    EXPECT_EQ(release(workflow, "draft"), "published\nfile\n") << workflow;
  }
}

TEST_F(Release, ReleasePleasesDraftIsFinishedInTheSameWorkflow) {
  EXPECT_EQ(release("examples/github/release-please.yml", "draft"), "published\nfile\n");
}

TEST_F(Release, ItNeedsALicenceAndTheVersionsTag) {
  must("cp -r \"$SOURCE\"/{CMakeLists.txt,scripts} .");
  const std::string check = "scripts/check-release v$(scripts/version)";
  EXPECT_THAT(shell(check).err, HasSubstr("no LICENSE file"));
  write("LICENSE.txt", "Some terms");
  must(check);
  EXPECT_THAT(shell(check + "1").err, HasSubstr("the tag must be"));
}

TEST_F(Release, TheSmallLibrariesSuitANewFFmpegAndLeaveOutTheAv1Encoders) {
  // Like FFmpeg 8, this one has no libpostproc.
  write("ffmpeg/configure", "#!/bin/bash\necho \"$@\" >options; [[ $* != *postproc* ]]\n");
  write("ffmpeg/libavcodec/libavcodec.so", "");
  write("ffmpeg/libavcodec/allcodecs.c",
        "extern FFCodec ff_vc1_decoder;\n/* audio codecs */\nextern FFCodec ff_wmav2_encoder;\n"
        "extern FFCodec ff_wmav2_decoder;\n/* subtitles */\nextern FFCodec ff_srt_decoder;\n");
  for (const char* name : {"apt-get", "dpkg-query", "make"}) mock(name, "");
  mock("dpkg-source", "cp -r ../ffmpeg . && chmod +x ffmpeg/configure");
  must(std::string(kWithMocks) + "\"$SOURCE/scripts/small-libraries\" small");
  EXPECT_THAT(read("small/ffmpeg/options"), testing::EndsWith(" --enable-decoder=wmav2\n"));

  must(R"sh(ffmpeg -v error -f lavfi -i mandelbrot=s=64x64 -frames:v 1 logo.png
    avifenc --speed 10 logo.png logo.avif
    LD_LIBRARY_PATH=small/lib letterstrings still --scale 0.3 --shape-file logo.avif -o small.png)sh");
  EXPECT_EQ(decode("small.png").front(), still("--scale 0.3 --shape-file logo.avif"));
  EXPECT_THAT(must("LD_LIBRARY_PATH=small/lib ldd \"$(command -v letterstrings)\""),
              Not(testing::ContainsRegex("=> /[^ ]*lib(rav1e|SvtAv1Enc)")));
}

TEST_F(Release, TheSourcesAreThoseThatTheArchiveNamesOrThereAreNone) {
  mock("apt-get",
       R"sh(for word; do [[ $word != gone=* ]]; [[ $word != [a-z]*=* ]] || touch "$word"; done)sh");
  must(R"sh(cp -r "$SOURCE"/{CMakeLists.txt,scripts} . && git init -q && git add scripts &&
    git -c user.name=A -c user.email=a@example.org commit -qm First)sh");
  const auto pack = [&](const std::string& commit, const std::string& packages) {
    return shell(
        fmt::format(R"sh({}source scripts/archive.sh; name=$(archive_name); mkdir -p build "$name"
      printf '%s\n' "letterstrings 1, commit {}" 'With: --a=b' {} >"$name/SOURCES.txt"
      tar -cJf "build/$name.tar.xz" "$name" && scripts/bundle-sources)sh",
                    kWithMocks, commit, packages));
  };
  const std::string head = "$(git rev-parse HEAD)";
  ASSERT_EQ(pack(head, "ffmpeg=7:5.1 x264=2:0.1+git~1").status, 0);
  must("mkdir out && tar -xf build/*-sources.tar -C out --strip-components=1");
  EXPECT_THAT(list("out"), ElementsAre("SOURCES.txt", "ffmpeg=7:5.1", "letterstrings.tar.gz",
                                       "x264=2:0.1+git~1"));
  must("tar -tf out/letterstrings.tar.gz letterstrings/scripts/bundle");

  EXPECT_THAT(pack(head + "-dirty", "ffmpeg=1").err, HasSubstr("not made from a commit"));
  EXPECT_THAT(pack(head, "ffmpeg=1 gone=1").err, HasSubstr("did not come"));
  EXPECT_NE(shell("ls build/*-sources.tar").status, 0);
}

class BashCompletion : public Workspace {
 protected:
  /// What is offered for the last of these words, which follow the program's name.
  [[nodiscard]] std::vector<std::string> offers(const std::string& words) const {
    std::istringstream lines(must(
        "source \"$SOURCE/packaging/completion.bash\"; COMP_WORDS=(letterstrings " + words + R"sh()
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _letterstrings letterstrings "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
        echo "${COMPREPLY[@]}")sh"));
    std::vector<std::string> all;
    for (std::string word; lines >> word;) all.push_back(word);
    return all;
  }
};

TEST_F(BashCompletion, OffersCommandsAndEachCommandsFlags) {
  EXPECT_THAT(offers("''"), IsSupersetOf({"render", "still", "batch", "gather", "--version"}));
  EXPECT_THAT(offers("re"), ElementsAre("render"));
  EXPECT_THAT(offers("batch --shar"), ElementsAre("--shard"));
  EXPECT_THAT(offers("render --shar"), IsEmpty());
  EXPECT_THAT(offers("render --loop -"), IsSupersetOf({"-o", "--output", "--no-loop", "--set"}));
}

TEST_F(BashCompletion, OffersAFlagsChoices) {
  EXPECT_THAT(offers("render --kind ''"), IsSupersetOf({"strings", "rope", "cloth"}));
  EXPECT_THAT(offers("still --theme ni"), ElementsAre("night"));
  EXPECT_THAT(offers("still --theme = ni"), ElementsAre("night"));
  EXPECT_THAT(offers("render --preset ''"), Contains("square"));
}

TEST_F(BashCompletion, LeavesFileNamesToBash) {
  EXPECT_THAT(offers("render ''"), IsEmpty());
  EXPECT_THAT(offers("render --drag ''"), IsEmpty());
  EXPECT_THAT(offers("render -o -"), IsEmpty());
  EXPECT_THAT(offers("nonsense --"), IsEmpty());
}

using LayerCheck = Workspace;

TEST_F(LayerCheck, NamesEachForbiddenInclude) {
  const std::vector<std::array<std::string, 3>> cases = {
      {"physics/new.cpp", "\"cli/console.h\"", "physics may not use cli"},
      {"physics/new.cpp", "<cli/console.h>", "physics may not use cli"},
      {"physics/new.cpp", "\"../cli/console.h\"", "module/file.h"},
      {"batch/new.h", "<nlohmann/json.hpp>", "out of our headers"},
      {"cli/new.h", "<CLI/CLI.hpp>", "out of our headers"},
      {"settings/new.h", "<toml++/toml.h>", "out of our headers"},
      {"decode/new.h", "<libswscale/swscale.h>", "out of our headers"},
      {"render/new.cpp", "\"codec/av.h\"", "brings libav into this module"},
      {"render/new.cpp", "\"encode/muxer.h\"", "brings libav into this module"}};
  must(R"(cp -r "$SOURCE/src" . && "$SOURCE/scripts/check-layers" src)");
  for (const auto& [file, header, message] : cases) {
    write("src/" + file, "#include " + header + "\n");
    const Outcome outcome = shell("\"$SOURCE/scripts/check-layers\" src");
    EXPECT_EQ(outcome.status, 1) << header;
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr(file + ":1:"), HasSubstr(message)));
    must("rm src/" + file);
  }
}

}  // namespace
}  // namespace letterstrings::test
