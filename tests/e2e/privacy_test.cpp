/// What must never reach a picture, a manifest or a gallery.
#include "support/workspace.h"

namespace letterstrings::test {
namespace {

class Privacy : public Workspace {
 protected:
  const std::string batch_ =
      "batch --still --size 80x100 --table t.csv --manifest out/m.json --gallery out/g.html ";

  /// All that the folder of a batch holds in text, hidden files too.
  [[nodiscard]] std::string published() const {
    return must("find out -type f ! -name '*.png' -exec cat {} +");
  }
};

TEST_F(Privacy, ReportsHoldOnlyTheCellsThatTheClipUses) {
  write("t.csv",
        "Name,Email,Amount,Notes,Id,Theme,Subtitle,City\n"
        "Ada,ada@example.org,4711,ask {email},a1,night,private words,Paris\n");
  write("s.toml", "caption.text = 'To {email}'\n");
  run(batch_ +
      "s.toml --caption 'Thanks, {name} of {city}' --var city=here --subtitle Hi -o "
      "'out/{id}.png'");
  EXPECT_EQ(Json::parse(read("out/m.json"))["clips"][0]["cells"],
            (Json{{"name", "Ada"}, {"id", "a1"}, {"theme", "night"}}));
  EXPECT_THAT(read("out/g.html"), HasSubstr("name: Ada"));
  run("batch --still --size 80x100 --table t.csv -o 'out/{row}.png'");
  EXPECT_THAT(published(), Not(testing::ContainsRegex("example.org|4711[^0-9a-f]|Paris")));
}

TEST_F(Privacy, AnOlderManifestGathersAndResumesWithoutItsCells) {
  write("t.csv", "Name,Email\nAda,ada@example.org\n");
  const std::string batch = batch_ + "-o 'out/{name}.png'";
  run(batch);
  Json older = Json::parse(read("out/m.json"));
  older["program"] = "letterstrings 1.2.0";
  older["clips"][0]["cells"]["email"] = "ada@example.org";
  write("m.json", older.dump());
  const Outcome gathered = run("gather --strict m.json --manifest out/m.json --gallery out/g.html");
  EXPECT_THAT(gathered.err, HasSubstr("cells are left out"));
  EXPECT_THAT(published(), Not(HasSubstr("example.org")));
  write("out/m.json", older.dump());
  EXPECT_THAT(run(batch + " --resume").err, HasSubstr("kept 1"));
  EXPECT_THAT(published(), Not(HasSubstr("example.org")));
}

TEST_F(Privacy, MessagesInReportsNameFilesAsTheirOtherPathsDo) {
  write("t.csv", "id\na\nb\n");
  write("in/p.drag", "move to 9000 9000\npress\nrelease\n");
  write("out/b.png/kept", "");
  const Outcome outcome = shell("letterstrings " + batch_ +
                                "--at 1 --drag \"$PWD/in/p.drag\" -o \"$PWD/out/{id}.png\"");
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  const auto clip = [&](const std::string& manifest, int index) {
    return Json::parse(read(manifest))["clips"][index];
  };
  EXPECT_THAT(clip("out/m.json", 0)["warnings"].dump(), HasSubstr("\"../in/p.drag:2: the press"));
  EXPECT_THAT(clip("out/m.json", 1)["error"], testing::StartsWith("b.png: "));
  EXPECT_THAT(published(), Not(HasSubstr(folder().string())));
  EXPECT_EQ(shell("letterstrings gather out/m.json --manifest all.json").status, 1);
  EXPECT_THAT(clip("all.json", 0)["warnings"].dump(), HasSubstr("\"in/p.drag:2: the press"));
}

TEST_F(Privacy, AFileThatIsPlainlyASecretIsRefusedUnlessItIsPiped) {
  const std::string key = "b3BlbnNzaC1rZXktdjEAAAAABG5vbmUAAAAEbm9uZQAAAAAAAAABAAAAMwAAAAtz";
  const std::string begins = std::string("-----BEGIN RSA PRIVATE ") + "KEY-----";
  write("ok.txt", "plain words");
  for (const auto& [name, text] : std::vector<std::pair<std::string, std::string>>{
           {".env", "PASSWORD=one"},
           {"deploy/.ENV.production", "PASSWORD=one"},
           {"prod.env", "PASSWORD=one"},
           {".netrc", "machine example.org password one"},
           {"notes.txt", begins + "\r\nProc-Type: 4,ENCRYPTED\r\n\r\n" + key},
           {"account.json", R"({"private_key": ")" + begins + "\\n" + key + "\"}"},
           {"config.py", "TOKEN = 'ghp_" + key.substr(0, 36) + "'"}}) {
    write(name, text);
    for (const std::string flag : {"--text-file ok.txt --text-file ", "--shape star --words "})
      EXPECT_THAT(refused("still " + flag + name), HasSubstr(name + ": this looks like a secret"));
    must("letterstrings check --text-file - <" + name);
  }
  must("ln -s .env link.txt");
  EXPECT_THAT(refused("check --template quote --text-file link.txt"), HasSubstr("a secret"));
  EXPECT_FALSE(exists("letterstrings.png"));
  write(".env.example", "PASSWORD=change me");
  write("parse.py", "if line == '" + begins + "': token = 'ghp_" + std::string(36, 'x') + "'");
  run("check --strict --text-file .env.example --text-file parse.py");
}

TEST_F(Privacy, ASecretIsRefusedAsTextThoughItWasReadAsATable) {
  write("keys.csv", "token\nghp_abcdefghijklmnopqrstuvwxyz0123456789\n");
  EXPECT_THAT(refused("batch --still --table keys.csv --text-file keys.csv"),
              HasSubstr("a secret"));
}

TEST_F(Privacy, AClipWhoseNameIsNotInTheListFailsAlone) {
  write("t.csv", "who\nAda\nGrcae\nAlan\n");
  write("names.txt", "Ada\nGrace\nAlan\n");
  write("spot.drag", "spotlight \"{who}\"\nwait 1s\n");
  write("aim.drag", "camera to word \"{who}\"\n");
  for (const std::string way : {"--spotlight '{who}'", "--drag spot.drag", "--drag aim.drag"}) {
    const Outcome outcome = shell("rm -rf out; letterstrings " + batch_ + way +
                                  " --shape heart --words names.txt -o 'out/{who}.png'");
    EXPECT_EQ(outcome.status, 1) << way;
    EXPECT_THAT(outcome.err, HasSubstr("the nearest is \"Grace\"")) << way;
    EXPECT_THAT(list("out"), testing::ElementsAre("Ada.png", "Alan.png", "g.html", "m.json"))
        << way;
  }
  EXPECT_THAT(refused("still --shape heart --words names.txt --spotlight Grcae"),
              HasSubstr("no entry"));
}

}  // namespace
}  // namespace letterstrings::test
