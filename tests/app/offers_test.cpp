#include "app/catalogue/catalogue.hpp"
#include "core/base/error.hpp"
#include "core/runtime/experiment.hpp"

#include <gmock/gmock.h>

namespace phasescape {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

// An analysis checks its input before it works, so one that is stopped at once still shows a refusal.
TEST(Offers, NoSceneRefusesAnAnalysisThatItOffers) {
    std::stop_source stop;
    stop.request_stop();
    for (const Scene& listed : builtInScenes()) {
        Scene scene = loadScene(QString::fromStdString(listed.id));
        scene.particles = std::min<std::size_t>(scene.particles, 1);
        const Experiment experiment(scene);
        for (const std::string& name : experiment.description().tables)
            try {
                if (experiment.isAnalysis(name))
                    experiment.table(name, stop.get_token());
            } catch (const InputError& error) {
                ADD_FAILURE() << listed.id << ", " << name << ": " << error.what();
            } catch (const RunError&) { // It was stopped before it had a result.
            }
    }
}

TEST(Offers, ATableThatIsLeftOutSaysWhatItNeeds) {
    for (const auto& [id, table, need] : {std::tuple{"takens", "bifurcations", "needs a parameter to vary"},
                                          {"reaching", "basins", "forced periodically"},
                                          {"pullback-attractor", "section", "forced periodically"},
                                          {"cognitive-action", "particles", "unknown table"}}) {
        const Experiment experiment(loadScene(id));
        const std::string name = table;
        EXPECT_THAT(experiment.description().tables, Not(Contains(name)));
        EXPECT_THAT([&] { experiment.table(name); }, ThrowsMessage<InputError>(HasSubstr(need)));
    }
}

} // namespace
} // namespace phasescape
