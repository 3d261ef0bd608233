#pragma once

#include "app/catalogue/catalogue.hpp"
#include "core/runtime/experiment.hpp"

#include <gmock/gmock.h>

namespace phasescape {

/// Its tests run for every scene in the gallery.
class Conformance : public testing::TestWithParam<std::string> {
public:
    static std::vector<std::string> ids() {
        std::vector<std::string> found;
        for (const Scene& scene : builtInScenes())
            found.push_back(scene.id);
        return found;
    }

protected:
    static Scene scene() {
        Scene loaded = loadScene(QString::fromStdString(GetParam()));
        loaded.particles = std::min<std::size_t>(loaded.particles, 3500);
        return loaded;
    }

    static std::string csvOf(const Table& table) {
        std::string text;
        writeCsv(table, [&text](std::string_view part) { text += part; });
        return text;
    }

    /// What a view shows, leaving out the analyses, which take longer. An edit may have taken its axes away.
    static Output sketched(Experiment& experiment, const View& view) {
        const auto answer = [&] {
            return experiment.answer({view, 60, 60}, [](const Analysis&, const Study& study) {
                return Output{.caption = testing::PrintToString(study.situation.uniforms)};
            });
        };
        return experiment.scene()->isEdited ? orItsFailure(answer) : answer();
    }

    static std::string shown(Experiment& experiment) {
        std::string text;
        for (const View& view : experiment.scene()->views) {
            const Output output = sketched(experiment, view);
            text += csvOf(tableOf(output)) + output.caption;
            for (const Layer& layer : output.pictures)
                text.append(layer.raster->bytes.begin(), layer.raster->bytes.end());
        }
        return text;
    }

    static void runFor(Experiment& experiment, double share) {
        const Description description = experiment.description();
        experiment.model().advanceTo(experiment.model().time() + share * (description.end - description.start));
    }
};

} // namespace phasescape
