#include "support/workspace.h"

namespace letterstrings::test {
namespace {

const std::string kStills = "batch --still --size 64x80 ";

class BatchResume : public Workspace {
 protected:
  [[nodiscard]] int kept(const std::string& arguments) const {
    return Json::parse(run(arguments + " --resume --json").out).at("kept");
  }
};

TEST_F(BatchResume, PathsResolveThroughALinkedFolder) {
  must("mkdir -p a/b; ln -s a/b lnk");
  const std::string batch = kStills + "--seeds 1 --manifest lnk/m.json --gallery lnk/g.html";
  run(batch);
  EXPECT_EQ(Json::parse(read("lnk/m.json"))["clips"][0]["path"], "../../out/1.png");
  EXPECT_THAT(read("lnk/g.html"), HasSubstr("\"../../out/1.png\""));
  EXPECT_EQ(kept(batch), 1);
}

}  // namespace
}  // namespace letterstrings::test
