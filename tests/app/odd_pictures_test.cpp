#include "app/catalogue/catalogue.hpp"
#include "core/base/error.hpp"
#include "scenes.hpp"
#include "scratch.hpp"
#include "widgets/files/picture_file.hpp"

#include <gmock/gmock.h>

// Each input of the scenes of vision either works on an odd picture, or refuses it by name.
namespace phasescape {
namespace {

/// A video that shows one picture three times.
class Still : public Video {
public:
    explicit Still(Picture picture) { first = std::move(picture); }
    SharedRaster frame(std::size_t index) const override { return index < 3 ? first.pixels : nullptr; }
};

class OddPictures : public testing::TestWithParam<const char*> {};

TEST_P(OddPictures, WorkOrAreRefusedByName) {
    const std::array images{plain({1, 1}, Qt::red), discs({3000, 2}, {{900, 0}}, 400),
                            plain({70, 64}, Qt::gray), plain({70, 64}, Qt::transparent, QImage::Format_ARGB32)};
    const Scene usual = loadScene(GetParam());
    for (const Scene::Input& input : usual.inputs)
        for (const QImage& image : images) {
            if (input.kind == Scene::Input::Kind::Table)
                continue;
            SCOPED_TRACE(input.role + ", " + std::to_string(image.width()) + " wide");
            Scene scene = usual;
            if (input.kind == Scene::Input::Kind::Video)
                scene.setVideo(input.role, std::make_shared<Still>(pictureOf(image, "pasted picture")));
            else
                givePicture(scene, input.role, image);
            try {
                Experiment experiment(scene);
                experiment.model().advanceTo(3 * experiment.description().tick);
                for (const View& view : scene.views)
                    for (const Axis& axis : experiment.answer({view, 60, 60}).axes)
                        EXPECT_TRUE(std::isnormal(axis.range.length())) << view.name;
            } catch (const InputError& error) {
                EXPECT_THAT(error.what(), testing::HasSubstr("pasted picture"));
            }
        }
}

INSTANTIATE_TEST_SUITE_P(Vision, OddPictures,
                         testing::Values("hybrid-image", "synergetic-computer", "invariance", "mental-rotation",
                                         "complex-scene", "information-adaptation", "hopfield", "saccades",
                                         "free-viewing", "gravitational-gaze", "gated-dipole",
                                         "boundary-completion", "filling-in", "figure-ground", "synchrony",
                                         "apparent-motion", "aperture", "motion-segregation",
                                         "gabor-relaxation", "analysis-by-synthesis", "segmentation",
                                         "stereo-coding", "temporal-buffer", "visual-features"));

} // namespace
} // namespace phasescape
