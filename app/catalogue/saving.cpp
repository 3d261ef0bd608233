#include "app/catalogue/saving.hpp"

#include "app/catalogue/inputs.hpp"
#include "core/base/text.hpp"
#include "core/language/system.hpp"
#include "widgets/files/file_io.hpp"
#include "widgets/files/packing.hpp"

#include <QCryptographicHash>
#include <QDir>

namespace phasescape {
namespace {

constexpr std::size_t mostUnpackedBytes = 1'500'000'000;
constexpr std::size_t mostInputBytes = 1'100'000'000;
constexpr std::size_t mostStartBytes = 64'000;

State::Entries packedEntries(const State::Entries& entries) {
    State::Entries result;
    for (const auto& [name, bytes] : entries)
        result[name] = packed(bytes).toBase64().toStdString();
    return result;
}

State::Entries unpackedEntries(const State::Entries& entries, const QString& path) {
    std::map<std::string, QByteArray> packings;
    std::size_t total = 0;
    for (const auto& [name, text] : entries) {
        packings[name] = QByteArray::fromBase64(QByteArray::fromRawData(text.data(), std::ssize(text)));
        total += std::max<qsizetype>(claimedSize(packings[name]), 0);
    }
    if (total > mostUnpackedBytes)
        throw InputError(inQuotes(path.toStdString()) + " holds more than the limit of 1,500 MB of data");
    State::Entries result;
    for (auto& [name, packing] : packings) {
        const std::optional<QByteArray> bytes = unpacked(std::exchange(packing, {}));
        if (!bytes)
            throw InputError(inQuotes(path.toStdString()) + " is damaged: its data " + inQuotes(name) +
                             " cannot be unpacked");
        result[name] = bytes->toStdString();
    }
    return result;
}

std::size_t bytesIn(const State::Entries& entries) {
    std::size_t total = 0;
    for (const auto& [name, text] : entries)
        total += name.size() + text.size();
    return total;
}

/// A run belongs to the equations that it was saved with, and someone may have edited those in the file since.
std::string fingerprintOf(const Scene& scene) {
    const QByteArray words = QByteArray::fromStdString(scene.model + ' ' + scene.equations.text).simplified();
    return QCryptographicHash::hash(words, QCryptographicHash::Sha1).toStdString();
}

State::Entries runOf(Experiment& experiment) {
    State::Entries entries;
    State::savingTo(entries)("run", experiment);
    return entries;
}

/// The particles are independent, so the first few are a fair sample.
void sampleCloud(State::Entries& run, const Description& description, std::size_t mostBytes) {
    const std::size_t bytesOfOne =
        sizeof(double) * std::ranges::count(description.variables, true, &Variable::isState);
    if (description.particles * bytesOfOne <= mostBytes)
        return;
    const std::string cloud = ".particles." + std::to_string(description.particles) + '.';
    std::erase_if(run,
                  [&](const auto& entry) { return entry.first.find(cloud + "steps.") != std::string::npos; });
    for (auto& [name, bytes] : run)
        if (name.find(cloud) != std::string::npos)
            bytes.resize(sizeof(double) * std::max<std::size_t>(1, mostBytes / bytesOfOne));
}

/// What outlasts a restart, such as a painting, without the large parts that opening makes anew.
State::Entries startOf(Experiment& experiment) {
    experiment.pin(false);
    experiment.restart();
    State::Entries start = runOf(experiment);
    auto small = std::make_shared<State::Entries>();
    std::ranges::copy_if(start, std::inserter(*small, small->end()),
                         [](const auto& entry) { return entry.second.size() <= mostStartBytes; });
    if (small->size() == start.size())
        return start;
    Scene scene = experiment.document();
    scene.data = small;
    scene.start = Scene::Start::Replay;
    try {
        Experiment opened(std::move(scene));
        for (const auto& [name, bytes] : runOf(opened))
            if (!small->contains(name) && start.contains(name) && start[name] == bytes)
                start.erase(name);
    } catch (const InputError&) {
        return start; // The small parts do not stand alone.
    }
    return start;
}

/// `room` is what it may take once unpacked.
State::Entries packedRun(Experiment experiment, const Saving& saving, std::size_t room) {
    // Pictures pack well and numbers do not, so only a run that is far too heavy is not worth trying.
    if (experiment.weight() / 20 < saving.mostRunBytes) {
        State::Entries run = runOf(experiment);
        sampleCloud(run, experiment.model().description(), saving.mostCloudBytes);
        if (bytesIn(run) <= room)
            if (State::Entries whole = packedEntries(run); bytesIn(whole) <= saving.mostRunBytes)
                return whole;
    }

    double time = experiment.model().time();
    bool isRepeatable = saving.isRepeatable;
    State::Entries brief = startOf(experiment);
    const State state = State::savingTo(brief).within("run");
    state("again-to", time);
    if (isRepeatable)
        state("is-repeatable", isRepeatable);
    return packedEntries(brief);
}

void keepAttachments(const State& state, Source& equations) {
    std::vector<std::string> names;
    for (const auto& [name, text] : equations.attachments)
        names.push_back(name);
    if (names.empty() && !state.isRestoring())
        return;
    state.growing("names", names);
    for (std::size_t i = 0; i < names.size(); ++i)
        state(std::to_string(i), equations.attachments[names[i]]);
}

bool hasOwnInputs(const Scene& scene) {
    const std::optional<std::size_t> example = findNamed(scene.examples, scene.example);
    return !scene.ownInputs.empty() || (example && !isBundled(scene, scene.examples[*example]));
}

} // namespace

QByteArray savedScene(const Experiment& experiment, const Saving& saving) {
    // The state of a run tells much about its inputs, so it goes with them.
    const bool withRun = saving.withOwnInputs || !hasOwnInputs(*experiment.scene());
    Scene scene = experiment.document(withRun);
    if (!withRun)
        scene.lesson.insert(
            0,
            "**This was made from an input that the file does not carry. An example stands in for it.**\n\n");
    State::Entries entries;
    const State state = State::savingTo(entries);
    if (const std::shared_ptr<const System> system = experiment.system())
        scene.equations.attachments = system->attachments;
    keepAttachments(state.within("attachments"), scene.equations);

    const QString folder = saving.path.isEmpty() ? QString() : QFileInfo(saving.path).absolutePath();

    if (withRun) {
        std::string fingerprint = fingerprintOf(scene);
        state("equations", fingerprint);
        state("example", scene.example);
        keepInputs(state.within("inputs"), scene, folder, false);
    }
    if (saving.withOwnInputs)
        saveExamples(state, scene, folder);
    else
        std::erase_if(scene.examples,
                      [&scene](const Scene::Example& other) { return !isBundled(scene, other); });

    const char* tooLarge = "the scene and its inputs would take more than the limit of 1,000 MB";
    if (bytesIn(entries) > mostInputBytes)
        throw InputError(tooLarge);
    auto data = std::make_shared<State::Entries>(packedEntries(entries));
    if (withRun)
        data->merge(packedRun(experiment, saving, mostUnpackedBytes - bytesIn(entries)));
    scene.data = data->empty() ? nullptr : data;
    const std::string text = sceneText(scene);
    if (text.size() > mostSceneMegabytes * std::size_t{1'000'000})
        throw InputError(tooLarge);
    return QByteArray::fromStdString(text);
}

void saveScene(const Experiment& experiment, const QString& path) {
    saveBytes(savedScene(experiment, {.path = path}), path);
}

Scene openSaved(const QByteArray& text, const QString& path) {
    Scene scene = parseScene(text.toStdString(), path.toStdString());
    scene.data =
        std::make_shared<State::Entries>(scene.data ? unpackedEntries(*scene.data, path) : State::Entries{});
    const std::shared_ptr<const State::Entries> data = scene.data;
    const State state = State::restoringFrom(*data);
    keepAttachments(state.within("attachments"), scene.equations);
    std::string example;
    state("example", example);
    if (!scene.examples.empty())
        loadExample(scene, findNamed(scene.examples, example).value_or(0));
    keepInputs(state.within("inputs"), scene, QFileInfo(path).absolutePath(), false);
    std::string fingerprint;
    state("equations", fingerprint);
    scene.start = fingerprint == fingerprintOf(scene) ? Scene::Start::Resume : Scene::Start::Afresh;
    if (const std::string remark = "**" + std::string(inexactRunRemark) + "**\n\n";
        resumesInexactly(scene) && !scene.lesson.starts_with(remark))
        scene.lesson.insert(0, remark);
    return scene;
}

bool resumesInexactly(const Scene& scene) {
    return scene.start == Scene::Start::Resume && scene.data->contains("run.again-to") &&
           !scene.data->contains("run.is-repeatable");
}

} // namespace phasescape
