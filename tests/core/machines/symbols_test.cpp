#include "core/base/error.hpp"
#include "core/machines/automaton.hpp"
#include "core/machines/chain.hpp"
#include "core/machines/grammar.hpp"
#include "core/machines/network.hpp"
#include "core/machines/petri.hpp"

#include <gmock/gmock.h>

#include <cmath>

namespace phasescape::machines {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const Progress unhurried = [](double) { return true; };

std::string faultOf(const std::function<void()>& read) {
    try {
        read();
    } catch (const InputError& error) {
        return error.what();
    }
    return "no fault";
}

/// The binary digits of a number after its first, so that 1, 2, 3... give every word once.
std::string wordNumbered(unsigned number, const char* letters) {
    return number == 1 ? "" : wordNumbered(number / 2, letters) + letters[number % 2];
}

bool acceptsWord(const Machine& machine, const std::string& word) {
    return accepts(machine, runAutomaton(machine, readSequence(word, machine.inputs).symbols).back());
}

TEST(Automaton, WithChoicesIsLearnedAsItsSmallestDeterministicEquivalent) {
    const Machine guesser = readAutomaton("state a b eps; >s - - p; p p|q p -; q r r -; r t t -; *t - - -");
    const Machine learned = learnAutomaton(examplesOf(guesser, 7), unhurried);
    EXPECT_FALSE(isDeterministic(guesser));
    EXPECT_TRUE(isDeterministic(learned));
    EXPECT_EQ(learned.size(), 8); // It must remember three symbols.
    for (unsigned number = 1; number < 2048; ++number) {
        const std::string word = wordNumbered(number, "ab");
        const bool expected = word.size() >= 3 && word[word.size() - 3] == 'a';
        ASSERT_EQ(acceptsWord(guesser, word), expected) << word;
        ASSERT_EQ(acceptsWord(learned, word), expected) << word;
    }
}

TEST(Automaton, IsLearnedFromOneRunWithReplies) {
    // The reply is the parity of the ones so far.
    EXPECT_EQ(writeAutomaton(learnAutomaton(readExamples("0110100111/0100111010"), unhurried)),
              "state 0 1\n>s1 s1/0 s2/1\ns2 s2/1 s1/0\n");
}

TEST(Sequence, IsReadAsPeopleWriteIt) {
    EXPECT_THAT(discoverSequence("ACGT\nTTGA" + std::string(30, 'A')).alphabet,
                ElementsAre("A", "C", "G", "T"));
    EXPECT_THAT(discoverSequence("up, down,up").symbols, ElementsAre(1, 0, 1));
    EXPECT_THAT(discoverSequence("αβα").alphabet, ElementsAre("α", "β"));
    EXPECT_EQ(discoverSequence("L/wall R/open").text(), "L/wall R/open");
    EXPECT_EQ(discoverSequence("state\r\n0\r\n1\r\n0\r\n0\r\n1\r\n1\r\n0\r\n1\r\n0\r\n1\r\n1\r\n").size(), 11);
    EXPECT_EQ(writeChain(readChain("from,p,q\r\np,,1\r\nq,0.5,0.5\r\n")),
              "from p q\nstart 0.5 0.5\np 0 1\nq 0.5 0.5\n");
}

TEST(Sequence, LosesAHeadingButNeverALineOfSymbols) {
    std::string wrapped = "abba\n";
    for (int line = 0; line < 12; ++line)
        wrapped += "abab\n";
    EXPECT_EQ(readSequence(wrapped, {"a", "b"}).size(), 52);
    EXPECT_EQ(readSequence("word\n" + wrapped, {"a", "b"}).size(), 52);
    EXPECT_EQ(readSequence("seen\na\nb\n", {"a", "b", "e", "n", "s"}).text(), "a b");
    EXPECT_EQ(discoverSequence("symbol\nup\ndown\n").text(), "up down");
    EXPECT_EQ(discoverSequence("x\n0\n1\n").text(), "0 1");
    EXPECT_EQ(discoverSequence("x\na\nb\n").text(), "x a b");
    EXPECT_EQ(discoverSequence("up\ndown\ndown\n").text(), "up down down");
    EXPECT_EQ(discoverSequence("происхождение исчезновение").size(), 2);

    std::string steps = "A&B\n";
    for (int line = 0; line < 12; ++line)
        steps += "!A\n";
    EXPECT_EQ(readEvidence(steps, {"A", "B"}, 99).size(), 13);
    EXPECT_EQ(readEvidence("Answers\n" + steps, {"A", "B"}, 99).size(), 13);
    EXPECT_EQ(readExamples("example\n+a\n-b\n").count, 2);
}

TEST(Tables, AreReadByTheirHeadings) {
    const Net net = readNet("Gives Transition Note Takes; b go 1 a");
    EXPECT_EQ(net.textOf(net.takes[0]), "a");
    EXPECT_THAT(faultOf([] { readNet("start - a; go a b"); }), HasSubstr("expected a heading"));
    EXPECT_THAT(faultOf([] { readNetwork("A A' 0.7; A - 0.3"); }), HasSubstr("expected a heading"));
    EXPECT_THAT(readChain("from p q; p 0,25 75%; q 0 1").weights[0][0], ElementsAre(0.25, 0.75));
}

TEST(Faults, AreAllThatComesOfHalfTypedOrHugeText) {
    const Names letters{"a", "b"};
    const std::vector<std::pair<std::string, std::function<void(const std::string&)>>> readers{
        {"state a eps; >*p p|q q; q - p", [](const auto& text) { examplesOf(readAutomaton(text), 2); }},
        {"+ab -b + -aa", [](const auto& text) { learnAutomaton(readExamples(text), unhurried); }},
        {"from p q; start 1 0; p/a 1/2 .5; q/a 0 1",
         [](const auto& text) { drawSequence(readChain(text), 9, 1); }},
        {"L/a R/b L/b", [](const auto& text) { countChain(discoverSequence(text)); }},
        {"v if p; A A'&!B' .2; A - 1; B A .5; B - 0", [](const auto& text) { infer(readNetwork(text), {{}}); }},
        {"a&!b - b", [&](const auto& text) { readEvidence(text, letters, 9); }},
        {"t in out; start - 2*a; x a a+b; y - -", [](const auto& text) { writeNet(readNet(text)); }},
        {"S -> S | SS | (S) | eps; T → S", [](const auto& text) { parse(readGrammar(text), {}); }}};
    for (const auto& reader : readers) {
        const std::string& whole = reader.first;
        EXPECT_EQ(faultOf([&] { reader.second(whole); }), "no fault");
        for (std::size_t at = 0; at < whole.size(); ++at)
            for (const std::string& text : {whole.substr(0, at), std::string(whole).erase(at, 1)})
                EXPECT_NO_THROW(faultOf([&] { reader.second(text); })) << text;
    }
    const std::string huge(4'000'001, '|');
    for (const auto& reader : readers)
        EXPECT_THAT(faultOf([&] { reader.second(huge); }),
                    testing::AnyOf(HasSubstr("limit of"), HasSubstr("2,000,000")));
}

TEST(Faults, AreExplained) {
    EXPECT_THAT(faultOf([] { readChain("from p q; p .5 .6; q 0 1"); }), HasSubstr("the row 'p' sums to 1.1"));
    EXPECT_THAT(faultOf([] { readChain("from p q; p 2 -1; q 0 1"); }), HasSubstr("a probability from 0 to 1"));
    EXPECT_THAT(faultOf([] { readChain("from p q; p/a 0 1; q/a 0 1; p/b 1 0"); }),
                HasSubstr("'q/b' is missing"));
    EXPECT_THAT(faultOf([] {
                    readSequence("abxa", {"a", "b"});
                }),
                HasSubstr("unknown symbol 'x' at position 3"));
    EXPECT_THAT(faultOf([] { readSequence("L/a b", {"a", "b"}, {"L"}); }), HasSubstr("such as L/a, not 'b'"));
    EXPECT_THAT(faultOf([] { discoverSequence("t,s\n1,a\n2,b\n3,a\n"); }), HasSubstr("2 columns"));
    EXPECT_THAT(faultOf([] { readAutomaton("state a; p z"); }), HasSubstr("unknown state 'z'"));
    EXPECT_THAT(faultOf([] { readNetwork("variable if chance; Rain - -"); }), HasSubstr("has no chance"));
    EXPECT_THAT(faultOf([] { readAutomaton("state a b; p p"); }), HasSubstr("has 2 cells"));
    EXPECT_THAT(faultOf([] { readExamples("+ab -a -ab"); }), HasSubstr("'-ab' contradicts"));
    EXPECT_THAT(faultOf([] { readNetwork("v if p; A B 1; B A 1"); }), HasSubstr("depend on itself"));
    EXPECT_THAT(faultOf([] { readNetwork("v if p; A A' 1"); }), HasSubstr("if !A'"));
    EXPECT_THAT(faultOf([] { readNet("t in out; go 1.5*a b"); }), HasSubstr("whole number"));
    EXPECT_THAT(faultOf([] { readGrammar("S = a"); }), HasSubstr("an arrow"));
    EXPECT_THAT(faultOf([] { drawWord(readGrammar("S -> aS"), 1); }), HasSubstr("no word"));
}

TEST(Net, FindsEveryMarkingAndTheShortestDeadlock) {
    // Five tokens in a ring of three places can lie in (5 + 2 choose 2) ways.
    const Net ring = readNet("t in out; start - 5*a; x a b; y b c; z c a");
    const Reachability around = explore(ring, ring.start);
    EXPECT_EQ(around.markings.size(), 21);
    EXPECT_TRUE(around.isComplete && around.deadlocks.empty() && !around.pump);

    const Net tools = readNet("t in out; start - A+B+pen+ink; a1 A+pen Aw; a2 Aw+ink A+pen+ink; b1 B+ink Bw;"
                              "b2 Bw+pen B+pen+ink");
    const Reachability shared = explore(tools, tools.start);
    ASSERT_EQ(shared.deadlocks.size(), 1);
    EXPECT_THAT(shared.wayTo(shared.deadlocks[0]), ElementsAre(0, 2));
}

TEST(Net, TellsUnboundedFromMerelyLarge) {
    const Net growing = readNet("t in out; start - a; x a b; y b a+c");
    const Reachability endless = explore(growing, growing.start);
    const auto [from, to] = endless.pump.value_or(std::pair(0, 0));
    EXPECT_THAT(endless.wayTo(to, from), ElementsAre(0, 1));

    const Net large = readNet("t in out; start - 1000*a; x a b; y b c");
    const Reachability many = explore(large, large.start);
    EXPECT_FALSE(many.isComplete || many.pump);
}

Parse parsed(const char* rules, const std::string& word) {
    const Grammar grammar = readGrammar(rules);
    const std::vector<std::size_t> symbols = grammar.readWord(word);
    Parse result = parse(grammar, symbols);
    for (const Derivation& derivation : result.derivations) {
        std::vector<std::size_t> form{0};
        for (const std::size_t rule : derivation) {
            const auto leftmost =
                std::ranges::find_if(form, [&](std::size_t s) { return grammar.isVariable(s); });
            EXPECT_EQ(*leftmost, grammar.rules[rule].variable);
            form.insert(form.erase(leftmost), grammar.rules[rule].body.begin(), grammar.rules[rule].body.end());
        }
        EXPECT_EQ(form, symbols);
    }
    EXPECT_EQ(result.derivations.size(), std::min(result.count, 2.0));
    EXPECT_TRUE(result.count < 2 || result.derivations[0] != result.derivations[1]);
    return result;
}

TEST(Grammar, DerivesJustTheBalancedWords) {
    for (unsigned number = 2; number < 512; ++number) {
        const std::string word = wordNumbered(number, "()");
        int depth = 0;
        for (const char bracket : word)
            depth += depth < 0 ? 0 : bracket == '(' ? 1 : -1;
        EXPECT_EQ(parsed("S -> A; A -> (A) | () | AA", word).count > 0, depth == 0) << word;
        EXPECT_EQ(parsed("S -> (S)S | eps", word).count, depth == 0 ? 1 : 0) << word;
    }
}

TEST(Grammar, TakesSlashesAndCommasForSymbols) {
    EXPECT_EQ(parsed("E -> E/E | E,E | x", "x/x,x").count, 2);
}

TEST(Grammar, CountsDerivationsWithoutListingThem) {
    EXPECT_EQ(parsed("A -> AA | a", std::string(11, 'a')).count, 16'796); // Catalan's numbers.
    EXPECT_NEAR(std::log(parsed("A -> AA | a", std::string(100, 'a')).count),
                std::lgamma(199) - std::lgamma(101) - std::lgamma(100), 1e-9);
    EXPECT_TRUE(std::isinf(parsed("A -> AA | a | eps", "aa").count));
    EXPECT_TRUE(std::isinf(parsed("A -> B | a; B -> A", "a").count));
    EXPECT_EQ(
        parsed("S -> NP saw NP | S PP; NP -> she | men | NP PP; PP -> with NP", "she saw men with men").count,
        2);
}

} // namespace
} // namespace phasescape::machines
