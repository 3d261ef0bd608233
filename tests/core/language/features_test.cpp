#include "reading.hpp"

#include "core/language/document.hpp"

#include <filesystem>
#include <fstream>

namespace phasescape {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pointwise;

std::vector<double> ratesOf(const std::string& text) {
    return ratesOf(read(text));
}

void expectFaults(const std::vector<std::pair<std::string, std::string>>& cases) {
    for (const auto& [text, cause] : cases)
        EXPECT_THAT(faultOf(text), HasSubstr(cause)) << text.substr(0, 200);
}

TEST(Arrays, RunOverStatementsAndBlocks) {
    const System system = read("par a[1..2]=[j*10]\n%[1..2]\nu[j]'=a[j]+[j-2]^2\nv[j]_b'=u[3-j]\n%\n"
                               "init u[1..2]=.[j],v[j]_b=7\nw[0..1](0)=[j]\nw[0..1]'=w[1]");
    EXPECT_THAT(namesOf(system.states), ElementsAre("u1", "v1_b", "u2", "v2_b", "w0", "w1"));
    EXPECT_THAT(system.initialState(), ElementsAre(0.1, 7, 0.2, 7, 0, 1));
    EXPECT_THAT(ratesOf(system), ElementsAre(11, 0.2, 20, 0.1, 1, 1));
}

TEST(Arrays, GiveAStartButNoPastAsInXppautUnlessInABlock) {
    const std::string equations = "u[1..2]'=delay(u[j],1)\n@ delay=1\n";
    const System ranged = read(equations + "u[1..2](0)=1+[j]");
    EXPECT_THAT(ranged.initialState(), ElementsAre(2, 3));
    EXPECT_TRUE(ranged.states[1].history.is(0));
    EXPECT_THAT(ranged.warnings, ElementsAre(HasSubstr("3:1: as in XPPAUT")));
    EXPECT_TRUE(read(equations + "%[1..2]\nu[j](0)=1+[j]\n%").states[1].history.is(3));
    EXPECT_THAT(read("u[1..2]'=0\nu[1..2](0)=1+[j]\ninit u1=7").warnings,
                ElementsAre("model.ode:3:6: 'u1' is 7 here, while XPPAUT reads 2"));
}

TEST(Arrays, MayChainThousandsOfDefinitions) {
    EXPECT_THAT(ratesOf("s0=x\ns[1..5000]=s[j-1]+x\nx'=s5000\ninit x=1"), ElementsAre(5001));
}

TEST(Sum, HasInclusiveTruncatedLimits) {
    EXPECT_EQ(valueOf("sum(1,4.9)of(i')"), 10);
    EXPECT_EQ(valueOf("sum(2,1)of(i')"), 0);
    EXPECT_EQ(valueOf("sum(1,3)of(i'*sum(1,2)of(i'))"), 18);
}

TEST(Shift, MovesAmongNamesOfOneKind) {
    EXPECT_THAT(ratesOf("par a=1,b=2\nq1=5\nq2=6\nx'=shift(a,1)\ny'=shift(q1,1)\nz'=shift(z,-2)\ninit x=9"),
                ElementsAre(2, 6, 9));
    EXPECT_THAT(ratesOf("par a=1,b=2,c=3\nx'=shift(a,x)\ninit x=2.7"), ElementsAre(3));
}

TEST(Sum, FixesAParameterThatSetsItsLength) {
    const System system = read("par n=3,k=2\nx'=sum(1,n)of(k*i')");
    EXPECT_THAT(ratesOf(system), ElementsAre(12));
    EXPECT_TRUE(system.parameters[0].isFixed && !system.parameters[1].isFixed);
    EXPECT_THAT(system.warnings, ElementsAre(HasSubstr("1:5: 'n' sets a size")));
}

TEST(Shift, ByNoiseIsNotBuiltInEvenIfItsFactorStartsAtZero) {
    EXPECT_FALSE(read("par k=0\nwiener w\nx'=shift(x,k*w)\ny'=1").parameters[0].isFixed);
    EXPECT_THAT(faultOf("par k=0\nx'=sum(0,k*delay(x,1))of(1)"), HasSubstr("only on numbers and parameters"));
}

TEST(Constant, DrawsItsRandomNumbersOnceAsInXppaut) {
    const System system = read("par a=1\n!c=a*ran(1)\nnumber k=ran(1)\nx'=c\ny'=c\nz'=k");
    EXPECT_FALSE(system.isStochastic());
    const std::vector<double> rates = ratesOf(system);
    EXPECT_THAT(rates, testing::Each(AllOf(testing::Gt(0), testing::Lt(1))));
    EXPECT_TRUE(rates[0] == rates[1] && rates[1] != rates[2]);
}

TEST(Function, MayRecurseOnNumbers) {
    EXPECT_THAT(ratesOf("f(n,u)=if(n<=0)then(1)else(u*f(n-1,u))\nx'=f(5,x)\ninit x=2"), ElementsAre(32));
}

TEST(Table, InterpolatesAndExtrapolatesLinearly) {
    for (const std::string scale : {"number a=1\n", "par a=1\n"})
        EXPECT_THAT(ratesOf(scale + "table f % 3 -1 3 a*t^2\nx[1..4]'=f(x[j])\ninit x1=-2,x2=1,x3=2,x4=4"),
                    ElementsAre(1, 1, 5, 13));
}

TEST(Table, DrawsItsRandomEntriesOnce) {
    const std::string text = "par a=1\ntable f % 50 0 49 a*ran(1)\nx'=f(x)\ny'=f(7)\nz'=f(8)\ninit x=7\n";
    const std::vector<double> rates = ratesOf(text);
    EXPECT_EQ(rates[0], rates[1]);
    EXPECT_NE(rates[1], rates[2]);
    EXPECT_NE(rates, ratesOf(text + "@ seed=2"));
    EXPECT_FALSE(read(text).isStochastic());
}

// The cells hold 1, 2, 3 and the weights are 1, 10, 100, ..., so each digit of a sum names one cell.
TEST(Special, SumsOverTheCellsThatTheManualNames) {
    const std::vector<std::pair<std::string, std::vector<double>>> cases{
        {"conv(0,3,1,w,u0)", {210, 321, 32}},          {"conv(periodic,3,1,w,u0)", {213, 321, 132}},
        {"conv(even,3,1,w,u0)", {212, 321, 232}},      {"fconv(0,3,1,w,u0,u0,f)", {100, 99, -1}},
        {"sparse(3,2,w,to,u0)", {23, 3100, 120000}},   {"mmult(2,3,w,u0)", {21, 2100, 210000}},
        {"fmmult(2,3,w,u0,u0,f)", {10, -100, -120000}}};
    for (const auto& [special, sums] : cases)
        EXPECT_THAT(ratesOf("table w % 6 0 5 10^t\ntable to % 6 0 5 mod(2+2*t,3)\nf(a,b)=a-b\n"
                            "u[0..2]'=k([j])\ninit u[0..2]=[j+1]\nspecial k=" +
                            special),
                    Pointwise(DoubleNear(1e-9), sums))
            << special;
}

TEST(Division, OfZeroByZeroAtTheStartIsZeroAsInXppaut) {
    EXPECT_THAT(ratesOf("x'=1+x/(x+y)\ny'=1"), ElementsAre(1, 1));
}

TEST(Warnings, NameTheLineAndBothValuesWhereXppautReadsAnother) {
    EXPECT_THAT(read("par b=1/4\nx'=b\nx(0)=b").warnings,
                ElementsAre("model.ode:1:5: 'b' is 0.25 here, while XPPAUT reads 1",
                            "model.ode:3:1: 'x' is 0.25 here, while XPPAUT reads 0"));
    for (const char* line :
         {"par a= 1", "par a=1 # b=2", "@ total = 1", "@ dt=1/2", "@ tot=1", "@ poimap=section", "u=v\nv=1",
          "some prose here", "%k=2", "bdry x-1", "set s {total=2}", "only q", "par a=2mV", "par a=2 (mV)",
          "par a=2 % b=1", "@ ylo=o", "y'=delay(x,1)"})
        EXPECT_THAT(read("x'=1\n" + std::string(line)).warnings, ElementsAre(HasSubstr("model.ode:2:")))
            << line;
    EXPECT_THAT(read("par a=1e-3,b=-.5 # plain\nx'=a\ninit x=+1\n% v = volts\n@ bounds=10,xp=x").warnings,
                IsEmpty());
}

TEST(Parser, ReadsPastUnitsAndCommentsThatPublishedFilesHold) {
    const System system = read("par g.na=2mS, b=3 (mV) c=4 % from the paper\n% rate \\alpha\nx'=g.na\n"
                               "# rate \\beta\ny'=b*c\nx(0)=1, y(0)=2,");
    EXPECT_THAT(namesOf(system.parameters), ElementsAre("g.na", "b", "c"));
    EXPECT_THAT(ratesOf(system), ElementsAre(2, 12));
    EXPECT_THAT(system.initialState(), ElementsAre(1, 2));
    EXPECT_THAT(system.warnings, testing::IsSupersetOf({HasSubstr("3:1: XPPAUT would skip this line"),
                                                        HasSubstr("5:1: XPPAUT would skip this line"),
                                                        HasSubstr("'y' is 2 here, while XPPAUT reads 0")}));
}

TEST(Parser, RefusesTheRestByNameAndLine) {
    expectFaults({{"x'=1\nu(t)=int{exp(-t)#u}", "2:6: Volterra"},
                  {"x'=int[.5]{1#x}", "Volterra"},
                  {"x'=1\nvolt u=x", "2:1: the statement 'volt'"},
                  {"x'=y\nsolv y=1", "2:1: the statement 'solv'"},
                  {"x'=1\n0=x-1", "2:1: algebraic"},
                  {"x'=1\nexport {x} {y}", "2:1: 'export' calls a shared library"},
                  {"x'=1\n@ dll_lib=a.so", "2:3: the option 'dll_lib' names a shared library"},
                  {"x'=z(0)\nspecial z=gill(0,x)", "2:11: the special function 'gill'"},
                  {"x'=poisson(1)", "'poisson' is not supported"},
                  {"x'=1\n@ dt=-1", "negative 'dt'"},
                  {"x''=1", "second order"}});
}

TEST(Parser, NamesTheFaultsOfArraysAndEvents) {
    expectFaults({{"x[0..2]'=x[j-1]", "unknown name 'x-1'"},
                  {"x[0..2]'=[j/2]", "an index is made of"},
                  {"x[0..2]'=[j", "expected ']'"},
                  {"x'=[j]", "no range"},
                  {"x[2..1]'=1", "backwards"},
                  {"%[1..2]\nx[j]'=1", "closes this block"},
                  {"x'=shift(x,1)", "outside the range 0 to 0"},
                  {"x'=sum(1,x)of(1)", "only on numbers and parameters"},
                  {"x'=i'", "only inside a sum"},
                  {"x'=z\naux z=1", "aux quantity"},
                  {"x'=delay(delay(x,1),1)", "another delay"},
                  {"x'=1\nq=x\nglobal 1 x {q=0}", "only states and parameters"},
                  {"x'=1\nglobal 2 x {x=0}", "1, -1 or 0"},
                  {"x'=1\nmarkov z 2\n{0} {1}\n{1}", "expected '{'"},
                  {"x'=1\ntable f % 3 0 1 x", "only on t and the parameters"},
                  {"x'=1\ntable f % 3 0 1 f(t)", "in terms of itself"}});
}

TEST(Parser, RefusesRunawayExpansion) {
    expectFaults({{"x[1..999999999]'=1", "arrays expand to more than"},
                  {"x[1..20001]'=1", "more than 20000 equations"},
                  {"x'=sum(1,1e9)of(x)", "expand to more than"},
                  {"x'=1\ntable f % 1e9 0 1 t", "entries"},
                  {"x'=1\ntable w % 3 0 1 t\nspecial k=conv(0,1e8,1e8,w,x)", "expand to more than"},
                  {"f(u)=if(u>0)then(f(u-1))else(0)\nx'=f(x)", "calls itself more than"},
                  {"s0=x\ns[1..9000]=s[j-1]+x\nx'=1", "chain more than"}});
}

TEST(System, SaysWhyAnalysesDoNotApply) {
    for (const char* text : {"x'=-x", "x(t+1)=x/2", "wiener w\nx'=w", "x'=-x\naux y=delay(x,1)"})
        EXPECT_EQ(read(text).obstacleToAnalysis(), "") << text;
    EXPECT_THAT(read("x'=-delay(x,1)").obstacleToAnalysis(), HasSubstr("delay"));
    EXPECT_THAT(read("x'=1\nglobal 1 x-1 {x=0}").obstacleToAnalysis(), HasSubstr("events"));
    EXPECT_THAT(read("x'=z\nmarkov z 2\n{0} {1}\n{1} {0}").obstacleToAnalysis(), HasSubstr("Markov"));
    EXPECT_THAT(read("x'=ran(1)").obstacleToAnalysis(), HasSubstr("'ran'"));
}

TEST(System, GivesAnEditorItsNamesFormulasAndFaults) {
    const System system = read("par Gain=2\nf(u) = u^2\ndx/dt = -Gain * f(x)");
    const std::vector<Declaration>& written = system.declarations();
    ASSERT_EQ(written.size(), 3);
    EXPECT_EQ(written[1].arguments.at(0).text, "u");
    EXPECT_TRUE(written[2].kind == Declaration::Kind::Equation && written[2].name.text == "x");
    EXPECT_EQ(written[2].text, "-Gain*f(x)");
    EXPECT_EQ(written[2].value.head.text, "*");
    EXPECT_THAT(builtinNames(), AllOf(Contains("tanh"), Contains("delay"), testing::Not(Contains("+"))));
    try {
        read("x'=1\ny'= 2*oops");
        ADD_FAILURE();
    } catch (const SourceError& error) {
        EXPECT_TRUE(error.at.line == 2 && error.at.column == 7 && error.at.text == "oops");
        EXPECT_THAT(error.reason, testing::StartsWith("unknown name"));
    }
}

class Folder : public testing::Test {
protected:
    void SetUp() override {
        std::string name = testing::TempDir() + "phasescape-XXXXXX";
        ASSERT_NE(mkdtemp(name.data()), nullptr);
        root = name;
        std::filesystem::create_directories(root / "model/parts");
        write("outside.inc", "par a=7");
    }
    void TearDown() override { std::filesystem::remove_all(root); }

    Source write(const std::string& name, const std::string& text) const {
        std::ofstream(root / name) << text;
        return {text, root / name};
    }

    std::filesystem::path root;
};

TEST_F(Folder, IncludesAndTablesAreReadFromTheModelsFolderAndBelow) {
    write("model/parts/one.inc", "#include two.inc\n#done");
    write("model/parts/two.inc", "par a=2");
    write("model/f.tab", "3 points\r\n0\r\n2\r\n5\r\n7\r\n1\r\n");
    const Source source = write("model/m.ode", "#include parts/one.inc\ntable f f.tab\nx'=a*f(x)\ninit x=1.5");
    const System system = parseSystem(source);
    EXPECT_THAT(ratesOf(system), ElementsAre(8));
    EXPECT_THAT(ratesOf(parseSystem({.text = source.text, .attachments = system.attachments})), ElementsAre(8));

    write("model/parts/two.inc", "\npar a=(");
    EXPECT_THAT(faultOf(source), HasSubstr("parts/two.inc:2:8: "));
}

TEST_F(Folder, AnythingOutsideNeedsConsent) {
    std::filesystem::create_symlink(root / "outside.inc", root / "model/link.inc");
    std::filesystem::create_directory_symlink(root, root / "model/up");
    for (const std::string& name : std::vector<std::string>{"../outside.inc", root / "outside.inc", "link.inc",
                                                            "up/outside.inc", "parts/../../outside.inc"}) {
        EXPECT_THAT(faultOf(write("model/m.ode", "x'=1\ntable f " + name)), HasSubstr("only if you agree"))
            << name;
        Source source = write("model/m.ode", "x'=a\n#include " + name);
        EXPECT_THAT(faultOf(source), HasSubstr("only if you agree")) << name;
        source.mayReadAnywhere = true;
        EXPECT_THAT(ratesOf(parseSystem(source)), ElementsAre(7)) << name;
    }
    EXPECT_THAT(faultOf("x'=1\n#include CMakeCache.txt"), HasSubstr("only if you agree")); // It has no folder.
}

TEST_F(Folder, BadFilesAreRefused) {
    write("model/short.tab", "5\n0\n1\n2\n");
    write("model/words.tab", "2\n0\n1\nsecret\n");
    write("model/large.inc", repeated("#\n", 300'000));
    for (const auto& [line, cause] : {std::pair{"#include m.ode", "more than 8 deep"},
                                      {"#include none.inc", "cannot read the file 'none.inc'"},
                                      {"#include parts", "cannot read"},
                                      {"#include large.inc\n#include large.inc", "past 1 MB"},
                                      {"table f short.tab", "ends early"},
                                      {"table f words.tab", "entry 4 of 'words.tab' is not a number"}})
        EXPECT_THAT(faultOf(write("model/m.ode", std::string("x'=1\n") + line)), HasSubstr(cause)) << line;
}

} // namespace
} // namespace phasescape
