// A target of libFuzzer: each reader of CSV files makes sense of any bytes, or throws an `InputError`.

#include "core/base/error.hpp"
#include "core/gaze/recording.hpp"
#include "core/signals/signal.hpp"
#include "core/switching/reports.hpp"

namespace phasescape {
namespace {

void require(bool holds) {
    if (!holds)
        std::abort();
}

void readSignal(std::string_view text) {
    const std::vector<CsvColumn> columns = readCsvColumns(text);
    const Signal signal = signalFrom(columns, suggestedColumn(columns));
    require(signal.spacing > 0 && std::isfinite(signal.spacing));
    for (const double sample : signal.samples)
        require(std::isfinite(sample));
}

void readReports(std::string_view text) {
    std::vector<Reports> observers;
    ReportFile("reports.csv", text).addTo(observers, {}, {"left", "right"});
    const auto isSound = [](const Stay& stay) {
        return stay.percept < 2 && stay.duration > 0 && std::isfinite(stay.duration);
    };
    for (const Reports& observer : observers)
        for (const Stays& block : observer.blocks)
            require(std::ranges::all_of(block.complete, isSound) && (!block.cut || isSound(*block.cut)));
}

void readFixations(std::string_view text) {
    const gaze::GazeFile file("eyes.csv", text);
    // The length of the text stands in for the user's settings.
    const gaze::Mapping mapping{.units = static_cast<gaze::Mapping::Units>(text.size() % 4),
                                .origin = static_cast<gaze::Mapping::Origin>(text.size() % 5),
                                .clock = static_cast<gaze::Mapping::Clock>(text.size() % 3),
                                .seconds = text.size() % 7 == 0 ? 1.0 : 0.0};
    const gaze::Recording recording = gaze::recordingOf({&file, 1}, mapping, "cat.png", {800, 600, 40});
    require(std::isfinite(recording.seconds));
    for (const gaze::Scanpath& person : recording.people) {
        require(!person.fixations.empty());
        for (const gaze::Fixation& fixation : person.fixations)
            require(fixation.start >= 0 && fixation.duration >= 0 && std::isfinite(fixation.x + fixation.y));
    }
}

} // namespace
} // namespace phasescape

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer asks for this name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace phasescape;
    const std::string text(data, data + size);
    for (const auto read : {readSignal, readReports, readFixations})
        try {
            read(text);
        } catch (const InputError& error) {
            require(*error.what() != '\0');
        }
    return 0;
}
