/// Inputs that must give the right result, or say why not, with no option to ask for it.
#include "support/traces.h"

namespace letterstrings::test {
namespace {

using Columns = Workspace;

TEST_F(Columns, AnEmptyCellLeavesAVarItsDefaultAndBracketsMakeAList) {
  write("t.csv", "title,item\n,\"[\"\"One\"\",\"\"Two\"\"]\"\n[draft] Hi,\"[\"\"Alone\"\"]\"\n");
  write("s.toml", "drag = 'p.drag'\noutput.size = '80x100'\n[vars]\ntitle = 'Thank you'\n");
  write("p.drag", "for each item\ncaption \"{title}\" \"{item}\"\nwait 1s\nend\n");
  EXPECT_THAT(run("batch s.toml --table t.csv --at 2").err,
              HasSubstr("\"title\" sets the var title"));
  EXPECT_EQ(decode("out/1.png").at(0), still("s.toml --at 2 --var item=One --var item=Two"));
  EXPECT_EQ(decode("out/2.png").at(0),
            still("s.toml --at 2 --var item=Alone --var 'title=[draft] Hi'"));
}

TEST_F(Columns, TheNoticeSaysWhichSetATemplatesVars) {
  write("t.csv", "title,phone\nEngineer,1\n");
  EXPECT_THAT(run("batch --template countdown --shape star --table t.csv --still --scale 0.1").err,
              HasSubstr(R"("title" sets the var title, "phone" is a label)"));
}

}  // namespace
}  // namespace letterstrings::test
