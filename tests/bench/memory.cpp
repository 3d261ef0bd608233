#include "app/catalogue/catalogue.hpp"
#include "core/runtime/session.hpp"

#include "scenes.hpp"

#include <malloc.h>

// Half an hour of playing in time-lapse: all that the worker does, without waiting for the clock.
namespace phasescape {
namespace {

constexpr double stride = 0.5; // Seconds of playing between frames.
constexpr int frames = 3600;
constexpr std::size_t mostParticles = 1000;

double heapMegabytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

} // namespace

void measureMemory(const Plan& plan, Report& report) {
    for (const QString& id : plan.ids) {
        Session session;
        session.execute(command::Open{[&id] {
            Scene scene = loadScene(id);
            scene.particles = std::min(scene.particles, mostParticles);
            return scene;
        }});
        Experiment& experiment = *session.experiment();

        // Logs may fill and be thinned in turn, so peaks are compared.
        std::array<double, 2> peaks{};
        for (int frame = 0; frame < frames; ++frame) {
            session.advance(stride * experiment.model().description().speed, stride);
            for (const View& view : frame % 60 == 0 ? experiment.scene()->views : std::vector<View>())
                experiment.answer({view}, [](const Analysis&, const Study&) { return Output{}; });
            double& peak = peaks[frame < frames / 4 ? 0 : 1];
            peak = std::max(peak, heapMegabytes());
        }
        report.add({id.toStdString(), "library", "growth of the heap in 30 minutes of playing",
                    peaks[1] - peaks[0], 20, "MB"});
    }
}

} // namespace phasescape
