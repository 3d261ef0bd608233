#include "app/catalogue/products.hpp"

#include "app/catalogue/saving.hpp"
#include "core/base/error.hpp"
#include "core/base/parallel.hpp"
#include "core/base/text.hpp"
#include "widgets/files/film_file.hpp"
#include "widgets/files/handout_file.hpp"

#include <QFileInfo>
#include <QThreadPool>

#include <deque>
#include <future>

namespace phasescape {
namespace {

constexpr std::size_t smallRunBytes = 400'000;
constexpr std::size_t mostCarriedRunBytes = 200'000'000;
constexpr std::size_t mostCarriedCloudBytes = 500'000;

/// The model makes the frames in order, while other threads draw the last few. No more are ever held.
template <class Drawn>
void drawInTurn(int count, const Errand& errand, const std::function<std::function<Drawn()>(int)>& prepare,
                const std::function<void(const Drawn&)>& take) {
    const std::size_t threads = std::min<std::size_t>(threadCount(), 4);
    QThreadPool painters;
    painters.setMaxThreadCount(static_cast<int>(threads));
    std::deque<std::future<Drawn>> pending;
    for (int prepared = 0, taken = 0; taken < count; ++taken) {
        for (; prepared < count && pending.size() <= threads; ++prepared) {
            const auto task = std::make_shared<std::packaged_task<Drawn()>>(prepare(prepared));
            pending.push_back(task->get_future());
            painters.start([task] { (*task)(); });
        }
        take(pending.front().get());
        pending.pop_front();
        errand.progress((taken + 1.0) / count);
        errand.check();
    }
}

QByteArray sceneBehind(Experiment experiment, const Recipe& recipe, const QString& path) {
    experiment.amend([&recipe](Scene& scene) {
        for (const View& view : recipe.views)
            if (!findNamed(scene.views, view.name))
                placeView(scene.views, view);
    });
    // A run that can be repeated is not worth a large file. Any other is carried for as long as it fits.
    const bool isRepeatable = recipe.isRepeatable && !experiment.isPinned();
    return savedScene(experiment, {.withOwnInputs = recipe.withOwnInputs,
                                   .mostRunBytes = isRepeatable ? smallRunBytes : mostCarriedRunBytes,
                                   .isRepeatable = isRepeatable,
                                   .mostCloudBytes = isRepeatable ? SIZE_MAX : mostCarriedCloudBytes,
                                   .path = path});
}

void saveFigure(Studio& studio, const Recipe& recipe, const QString& format, const QString& path) {
    OutputFile file(path);
    Figure figure = studio.figure(recipe, format);
    if (format != u"pdf")
        figure.scene = sceneBehind(studio.experiment(), recipe, path);
    const QByteArray bytes = figure.encoded(format);
    studio.errand().check();
    file.write(bytes);
    file.commit();
}

void saveFilm(Studio& studio, const Recipe& recipe, const QString& format, const QString& path) {
    FilmFile film(path, pixelsOf(recipe, format), framesPerSecondOf(recipe, format),
                  [&studio] { studio.errand().check(); });
    drawInTurn<QImage>(
        studio.planOf(recipe, format).count, studio.errand(),
        [&](int frame) {
            return [figure = studio.figure(recipe, format, frame).frozen()] { return figure.image(); };
        },
        [&film](const QImage& frame) { film.add(frame); });
    film.finish();
}

void saveHandout(Studio& studio, const Recipe& recipe, const QString& path) {
    const ShotPlan plan = studio.planOf(recipe, "html");
    studio.figure(recipe, "html"); // Says what is wrong with the recipe, if anything is.
    const Scene& scene = *studio.experiment().scene();
    const std::vector<Slider>& sliders = studio.experiment().model().description().sliders;
    const Slider& slider = sliders[findNamed(sliders, plan.parameter).value()];
    const auto stepOf = [&](const Experiment& experiment) {
        return qRound(std::clamp(plan.range.fractionOf(experiment.model().value(slider.name)), 0.0, 1.0) *
                      (plan.count - 1));
    };
    const auto text = QString::fromStdString;
    HandoutFile::Words words{recipe.title.isEmpty() ? text(scene.title) : recipe.title,
                             text(scene.summary),
                             text(scene.lesson),
                             text(scene.citation),
                             text(slider.label.empty() ? slider.name : slider.label),
                             {}};
    std::vector<Scene::Preset> presets = scene.presets;
    std::erase_if(
        presets, [&](const Scene::Preset& preset) { return !words.lesson.contains(u'#' + text(preset.name)); });
    for (const Scene::Preset& preset : presets)
        words.presets << text(preset.name);

    HandoutFile handout(path, words, plan.count, stepOf(studio.experiment()));
    drawInTurn<HandoutFile::Slide>(
        plan.count + static_cast<int>(presets.size()), studio.errand(),
        [&](int frame) {
            const Scene::Preset* preset = frame < plan.count ? nullptr : &presets[frame - plan.count];
            Figure figure =
                preset != nullptr ? studio.figure(recipe, *preset) : studio.figure(recipe, "html", frame);
            figure.title.clear(); // It heads the page instead.
            const HandoutFile::Slide slide{{},
                                           studio.shot().stamp,
                                           preset != nullptr ? stepOf(*studio.shot().experiment) : frame,
                                           preset != nullptr ? text(preset->name) : QString()};
            return [slide, frozen = figure.frozen()] {
                HandoutFile::Slide drawn = slide;
                drawn.picture = HandoutFile::addressOf(frozen.image());
                return drawn;
            };
        },
        [&handout](const HandoutFile::Slide& slide) { handout.add(slide); });
    handout.finish();
}

} // namespace

Figure figureOf(Experiment& experiment) {
    return {.views = experiment.scene()->views,
            .rowHeights = experiment.scene()->rowHeights,
            .answer = [&experiment](const Query& query) { return experiment.answer(query); }};
}

QString formatOf(const QString& path, const QStringList& allowed) {
    QString format = QFileInfo(path).suffix().toLower();
    if (!allowed.contains(format))
        throw InputError(inQuotes(path.toStdString()) + " must end in one of ." +
                         allowed.join(u", .").toStdString());
    return format;
}

void saveExport(Studio& studio, const Recipe& recipe, const QString& path) {
    const QString format = formatOf(path, exportFormats);
    try {
        switch (productOf(format)) {
        case Product::Figure: return saveFigure(studio, recipe, format, path);
        case Product::Film: return saveFilm(studio, recipe, format, path);
        case Product::Handout: return saveHandout(studio, recipe, path);
        }
    } catch (const Cancelled&) {
        throw Cancelled("the export was cancelled, and " + inQuotes(path.toStdString()) +
                        (QFileInfo::exists(path) ? " is as it was" : " was not written"));
    }
}

void saveTable(const Table& table, const QString& path) {
    if (table.picture && !path.endsWith(u".png", Qt::CaseInsensitive))
        throw InputError("this table is a picture, and needs a file that ends in .png");
    if (table.picture)
        return saveBytes(pngOf(imageOf(*table.picture)), path);
    if (table.field && path.endsWith(u".png", Qt::CaseInsensitive))
        return saveBytes(greyPngOf(*table.field), path);
    if (exportFormats.contains(QFileInfo(path).suffix().toLower()))
        throw InputError("this table can only be written as CSV; 'render' makes figures");
    OutputFile file(path);
    writeCsv(table, [&file](std::string_view text) { file.write(text); });
    file.commit();
}

} // namespace phasescape
