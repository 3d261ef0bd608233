#include "core/base/error.hpp"
#include "core/learning/associative_map.hpp"
#include "core/learning/presentations.hpp"
#include "core/learning/records.hpp"
#include "core/learning/resonance.hpp"
#include "core/learning/saddle_network.hpp"

#include <gmock/gmock.h>

namespace phasescape::learning {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;
using testing::IsNan;
using testing::Pointwise;
using Outcome = Search::Outcome;
using Values = std::vector<float>;

Values valuesOf(Features features) {
    return {features.begin(), features.end()};
}

auto are(const Values& expected) {
    return Pointwise(FloatNear(1e-6F), expected);
}

Task taskOf(const std::string& train, const std::string& test = "") {
    const Records records({train, "train.csv"},
                          test.empty() ? std::nullopt : std::optional(NamedText{test, "test.csv"}));
    return records.task(records.likelyLabel());
}

auto isRefused(const std::string& words) {
    return testing::ThrowsMessage<InputError>(HasSubstr(words));
}

TEST(Records, ScaleNumbersAndCodeWords) {
    const Task task =
        taskOf("size;colour;kind\n1,5;red;a\n2,5;none;b\n3,5;?;a\n;red;b\n", "colour,size\ngreen,9\nred,2\n");
    EXPECT_THAT(task.classes, ElementsAre("a", "b"));
    EXPECT_THAT(valuesOf(task.train[1]), are({0.5, 0, 1, 0}));
    EXPECT_THAT(valuesOf(task.train[2]), are({1, 0, 0, 1}));
    EXPECT_THAT(task.train[3][0], IsNan());
    EXPECT_THAT(task.test.values, are({1, 0, 0, 0, 0.25, 1, 0, 0}));
    EXPECT_THAT(task.test.labels, ElementsAre(noLabel, noLabel));
    EXPECT_THAT(task.notes, ElementsAre("2 cells are missing"));
}

TEST(Records, TellAHeaderOfWordsFromARow) {
    EXPECT_EQ(taskOf("p,x,s\ne,x,y\ne,b,t\np,b,y\n").train.size(), 4);
    EXPECT_THAT(taskOf("p,x,s\ne,x,y\ne,b,t\np,b,y\n").classes, ElementsAre("p", "e"));
    EXPECT_EQ(taskOf("# notes\nsky\tclass\twind\nlight rain\tno\tyes\nsun\tgo\tno\n").train.size(), 2);
    EXPECT_EQ(taskOf("x,y,class\n,,a\n1,2,a\n2,1,b\n3,3,\n").notes[0],
              "2 rows are left out, with no label or no features");
}

TEST(Records, SkipTitlesAndKeepTheNumbersOfLines) {
    EXPECT_THAT(taskOf("sep=;\nMy animals;;\n;;\nx;y;class\n1;2;a\n2;1;b\n").train.origins,
                ElementsAre("line 5", "line 6"));
}

TEST(Records, TakeWholeNumbersWithAPointForTheSameLabels) {
    EXPECT_THAT(taskOf("x,class\n1,0\n2,1\n", "x,class\n1,1.0\n2,0.0\n").test.labels, ElementsAre(1, 0));
}

TEST(Records, LeaveOutNamesAndRowNumbers) {
    std::string text = "id,name,x,y,class\n";
    for (int i = 0; i < 70; ++i)
        text += std::to_string(i) + ",n" + std::to_string(i) + "," + std::to_string(i * i) + "," +
                std::to_string(i % 7) + (i < 35 ? ",a\n" : ",b\n");
    const Task task = taskOf(text);
    EXPECT_EQ(task.form, Task::Form::Plane);
    EXPECT_THAT(task.notes, ElementsAre(HasSubstr("'id' is left out"), HasSubstr("'name' is left out")));
    EXPECT_THAT([&] { Records({text, "a.csv"}).task(2); }, isRefused("a.csv: 'x' has 70 different values"));
    EXPECT_THAT([&] { taskOf(text + "70,m,big,1,a\n"); },
                isRefused("train.csv: line 72: 'big' is not a number"));
}

TEST(Records, NameTheCauseOfAFault) {
    const std::string good = "x,y,class\n1,2,a\n2,1,b\n";
    EXPECT_THAT([] { taskOf("\n"); }, isRefused("train.csv: the file needs two or more columns"));
    EXPECT_THAT([&] { taskOf(good + "1,2,3,a\n"); }, isRefused("line 4"));
    EXPECT_THAT([&] { taskOf(good, "x,class\n1,a\n"); }, isRefused("test.csv: there is no column 'y'"));
    EXPECT_THAT([&] { taskOf(good, "x,y,class\n"); }, isRefused("test.csv: the file has no rows"));
    EXPECT_THAT([] { taskOf("1,2,a\n2,1,b\n", "1,2\n"); }, isRefused("test.csv: there are 2 columns"));
    EXPECT_THAT([] { taskOf("x,class\n1,a\n1,b\n"); }, isRefused("no column has values that differ"));
    EXPECT_THAT(taskOf(good + "1,2,b\n").notes,
                Contains("line 2 and line 4 have the same features and contradictory labels"));
}

TEST(Art2a, ResonatesWithinTheVigilanceAndResetsBeyondIt) {
    Art2a network(2, {.vigilance = 0.7, .rate = 0.5});
    EXPECT_EQ(network.learn(Values{0.6F, 0.8F}).outcome, Outcome::Recruited);
    const Search reset = network.learn(Values{1, 0});
    EXPECT_EQ(reset.outcome, Outcome::Recruited);
    EXPECT_NEAR(reset.trials.at(0).match, 0.6, 1e-6);
    EXPECT_THAT(valuesOf(network[0]), are({0.6F, 0.8F}));
    EXPECT_EQ(network.learn(Values{0.8F, 0.6F}).outcome, Outcome::Resonated);
    EXPECT_THAT(valuesOf(network[0]), are({std::sqrt(0.5F), std::sqrt(0.5F)}));
}

TEST(Art2a, ClearsNoiseAndNeverRegainsAFeature) {
    Art2a network(4, {.vigilance = 0.5, .rate = 1, .threshold = 0.5});
    network.learn(network.perceived({3, 4, 1, 0}));
    EXPECT_THAT(valuesOf(network[0]), are({0.6F, 0.8F, 0, 0}));
    network.learn(network.perceived({4, 3, 4, 0}));
    EXPECT_THAT(valuesOf(network[0]), are({0.8F, 0.6F, 0, 0}));
    EXPECT_EQ(network.learn(network.perceived({0, 0, 0, 0})).outcome, Outcome::Unlearned);
}

// Two Gaussians of deviation s that are d apart have the cosine exp(-d^2/4s^2).
TEST(Art2a, VigilanceIsARadiusOnThePlane) {
    for (const double vigilance : {0.3, 0.6, 0.9}) {
        Art2a network(100, {.vigilance = vigilance});
        const auto at = [&](double x) {
            return network.perceived(directionCode({}, Values{static_cast<float>(x), 0.6F}));
        };
        const double radius = 2 * tuningWidth * std::sqrt(-std::log(vigilance));
        network.learn(at(0.3));
        EXPECT_EQ(network.recognise(at(0.3 + 0.98 * radius)), 0);
        EXPECT_EQ(network.recognise(at(0.3 + 1.02 * radius)), noLabel);
    }
}

// The box from (0.2, 0.2) to (0.8, 0.6) has sides that add up to 1, so it matches what it holds by 1 - 1/2.
TEST(Artmap, RaisesVigilanceJustAboveAWrongMatch) {
    Artmap network(2, {});
    network.learn(Values{0.2F, 0.6F}, 0);
    network.learn(Values{0.8F, 0.2F}, 0);
    EXPECT_THAT(valuesOf(network[0]), are({0.2F, 0.2F, 0.2F, 0.4F}));
    const Search search = network.learn(Values{0.5F, 0.5F}, 1);
    EXPECT_EQ(search.outcome, Outcome::Recruited);
    EXPECT_NEAR(search.vigilance, 0.5, 1e-5);
    EXPECT_GT(search.vigilance, search.trials.at(0).match);
    EXPECT_EQ(network.predict(Values{0.5F, 0.5F}), 1);
    EXPECT_EQ(network.predict(Values{0.52F, 0.5F}), 0);
}

TEST(Artmap, ContradictionsAddNoCategoriesAndMissingFeaturesStretchNoBox) {
    Artmap network(2, {});
    network.learn(Values{0.3F, 0.7F}, 0);
    for (int pass = 0; pass < 3; ++pass)
        EXPECT_EQ(network.learn(Values{0.3F, 0.7F}, 1).outcome, Outcome::Contradicted);
    EXPECT_EQ(network.categories(), 1);
    network.learn(Values{0.4F, NAN}, 0);
    EXPECT_THAT(valuesOf(network[0]), are({0.3F, 0.7F, 0.6F, 0.3F}));
    network.learn(Values{0.9F, 0.1F}, 1);
    EXPECT_EQ(network.predict(Values{NAN, 0.15F}), 1);
    EXPECT_EQ(network.predict(Values{NAN, 0.65F}), 0);
}

TEST(Neighbours, CompareTheFeaturesThatBothHave) {
    Samples probes;
    probes.add(Values{0.1F, 0.9F}, 0, "");
    probes.add(Values{NAN, 0.3F}, 0, "");
    Neighbours neighbours(2);
    neighbours.offer(probes, Values{0, 1}, 0);
    neighbours.offer(probes, Values{1, 0}, 1);
    EXPECT_THAT(neighbours.labels, ElementsAre(0, 1));
    EXPECT_EQ(percentRight(probes, neighbours.labels), 50);
}

TEST(Presentations, EndInTimeForTheLargestTask) {
    for (const std::size_t count : {1, 250, 800, 20'000}) {
        Presentations presentations(count, count, 1);
        std::vector<int> times(count);
        for (int tick = 0; tick < 50 * Presentations::longest; ++tick)
            for (presentations.wait(0.02); const auto row = presentations.next(); presentations.noteChange())
                ++times[*row];
        EXPECT_THAT(times, testing::Each(5)) << count;
    }
}

// At a saddle, the derivative of L by a neuron's bias is that of the loss, here found by differences.
TEST(SaddleNetwork, MultipliersBecomeTheGradientOfTheLoss) {
    SaddleNetwork network(pointTask(3, 12, 1).train, 2, {4, 3}, 2);
    double violation = 1;
    for (int step = 0; step < 3000; ++step)
        violation = network.step({0, 0.8, 0.4, 4});
    EXPECT_LT(violation, 1e-5);
    const std::vector<Values> gradients = network.backpropagated();
    for (std::size_t depth = 0; depth < 3; ++depth) {
        const SaddleNetwork::Layer& layer = network.layers()[depth];
        double slope = 0;
        for (std::size_t k = 0; k < 12; ++k) {
            EXPECT_NEAR(-layer.multipliers[k], gradients[depth][k], 1e-3);
            slope -= layer.multipliers[k] * std::pow(1 - std::pow(layer.activities[k], 2), 1.5) / 12;
        }
        const auto lossWith = [&](float change) {
            SaddleNetwork other = network;
            other.layers()[depth].weights[layer.inputs - 1] += change;
            return other.loss();
        };
        EXPECT_NEAR(slope, (lossWith(0.01F) - lossWith(-0.01F)) / 0.02, 1e-3);
    }
}

TEST(SaddleNetwork, NewsTravelsOneLayerAStep) {
    Samples samples = pointTask(3, 12, 1).train;
    SaddleNetwork first(samples, 2, {3, 3, 3}, 2);
    samples.labels[0] = 1 - samples.labels[0];
    SaddleNetwork second(samples, 2, {3, 3, 3}, 2);
    for (std::size_t step = 1; step <= 4; ++step) {
        first.step({1, 0.8, 0.4, 4});
        second.step({1, 0.8, 0.4, 4});
        for (std::size_t depth = 0; depth < 4; ++depth)
            EXPECT_EQ(first.layers()[depth].activities != second.layers()[depth].activities, depth + step >= 4);
    }
}

TEST(AssociativeMap, ShrinksTheDifferenceVectorWhereItLooks) {
    AssociativeMap map;
    map.learn({1, 1, 0}, 0.3, {0.9, 0.3}, 0.25);
    EXPECT_THAT(map.read({1, 1, 0}, 0.3), Pointwise(testing::DoubleNear(1e-12), Posture{0.6, 0.45}));
    EXPECT_NEAR(map.read({1.6, 1, 0}, 0.3)[0], 0.5 + 0.1 * std::exp(-1), 1e-6);
}

} // namespace
} // namespace phasescape::learning
