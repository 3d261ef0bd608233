#include "core/base/error.hpp"
#include "core/scene/scene.hpp"

#include <gmock/gmock.h>

#include <random>

namespace phasescape {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

const std::string decay = R"(format = 1
title = "Decay"
[model]
equations = """
par k=1
x' = -k*x
"""
sliders = [{ name = "k", range = [0, 2], min = 0 }]
[[views]]
kind = "chart"
series = ["x"]
)";

auto parsing(const std::string& from, const std::string& to) {
    return
        [text = std::string(decay).replace(decay.find(from), from.size(), to)] { parseScene(text, "a.scene"); };
}

TEST(SceneFile, KeepsWhereItsEquationsStand) {
    const Scene scene = parseScene(decay, "folder/decay.scene");
    EXPECT_EQ(scene.id, "decay");
    EXPECT_EQ(scene.equations.firstLine, 5);
    EXPECT_EQ(scene.sliders.at(0).limits.from, 0);
}

TEST(SceneFile, OpensAfterAViewHasFollowedARunThatBlewUp) {
    Scene scene = parseScene(decay, "a.scene");
    scene.views[0].ranges = {Interval{0, 1e200}, Interval{1e150, 1e200}};
    scene.views[0].notes = {{"here", {Interval::infinity, gap[0], 0}}};
    const View view = parseScene(sceneText(scene), "a.scene").views[0];
    EXPECT_THAT(view.ranges, testing::ElementsAre(Interval{0, 1e100}, std::nullopt));
    EXPECT_EQ(view.notes.at(0).text, "here");
}

TEST(SceneFile, FaultsAreNamedWithTheirPlace) {
    EXPECT_THAT(parsing("sliders", "slider"),
                ThrowsMessage<InputError>(testing::AllOf(HasSubstr("a.scene:8:1"), HasSubstr("'sliders'"))));
    EXPECT_THAT(parsing("[0, 2]", "[2, 0]"), ThrowsMessage<InputError>(HasSubstr("low to high")));
    EXPECT_THAT(parsing("format = 1", "format = 2\nnovelty = 1"),
                ThrowsMessage<InputError>(HasSubstr("newer")));
    EXPECT_THAT(parsing("chart", "portrait"), ThrowsMessage<InputError>(HasSubstr("2 to 3 axes")));
    EXPECT_THAT(parsing("\"Decay\"", "\"Decay"), ThrowsMessage<InputError>(HasSubstr("a.scene:2:")));
}

TEST(SceneFile, DamagedTextOpensOrIsRefused) {
    std::mt19937 random(4);
    int refused = 0;
    for (int trial = 0; trial < 2000; ++trial) {
        std::string text = decay;
        text.replace(random() % text.size(), random() % 4, decay.substr(random() % decay.size(), random() % 6));
        try {
            EXPECT_FALSE(parseScene(text, "a.scene").views.empty());
        } catch (const InputError& error) {
            ++refused;
            EXPECT_THAT(error.what(), HasSubstr("a.scene:"));
        }
    }
    EXPECT_GT(refused, 500);
}

} // namespace
} // namespace phasescape
