#include "core/base/error.hpp"
#include "scratch.hpp"
#include "widgets/files/picture_file.hpp"

#include <gmock/gmock.h>

namespace phasescape {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// The green at a place given in fractions of the picture.
int levelAt(const Picture& picture, double x, double y) {
    const Raster& raster = *picture.pixels;
    return raster
        .bytes[3 * (static_cast<int>(y * raster.height) * raster.width + static_cast<int>(x * raster.width)) +
               1];
}

const QImage& topLeftDisc() {
    static const QImage image = discs({80, 40}, {{20, 10}}, 8);
    return image;
}

TEST(PictureFile, EveryFormatGivesTheSamePictureWhateverItIsCalled) {
    const Scratch scratch;
    for (const QString format : {"png", "jpg", "bmp", "tiff", "webp", "pgm", "svg"}) {
        if (scratch.save("a." + format, topLeftDisc()).isEmpty())
            scratch.write("a.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='80' height='40'><circle "
                                   "cx='20' cy='10' r='8'/></svg>");
        const Picture picture = readPicture(scratch.write("bildé.JPG", scratch.read("a." + format)));
        EXPECT_EQ(QSize(picture.width, picture.height), QSize(80, 40)) << format.toStdString();
        EXPECT_LT(levelAt(picture, 0.25, 0.25), 10) << format.toStdString();
        EXPECT_GT(levelAt(picture, 0.75, 0.75), 245) << format.toStdString();
    }
}

TEST(PictureFile, ARotationTagTurnsIt) {
    const Scratch scratch;
    scratch.save("a.jpg", topLeftDisc());
    // An Exif segment whose only tag is orientation 6: a quarter turn clockwise.
    const QByteArray exif = QByteArray::fromHex("ffe10022457869660000"
                                                "4d4d002a00000008"
                                                "0001"
                                                "011200030000000100060000"
                                                "00000000");
    const Picture picture = readPicture(scratch.write("a.jpg", scratch.read("a.jpg").insert(2, exif)));
    EXPECT_EQ(QSize(picture.width, picture.height), QSize(40, 80));
    EXPECT_LT(levelAt(picture, 0.75, 0.25), 10);
}

TEST(PictureFile, DepthAndTransparencyLookAsInAViewer) {
    const Scratch scratch;
    EXPECT_NEAR(levelAt(readPicture(scratch.save(
                            "deep.png", plain({9, 9}, QColor(128, 128, 128), QImage::Format_Grayscale16))),
                        0, 0),
                128, 1);
    EXPECT_NEAR(
        levelAt(readPicture(scratch.save("deep.tiff", plain({9, 9}, QColor(0, 60, 0), QImage::Format_RGBX64))),
                0, 0),
        60, 1);
    EXPECT_NEAR(levelAt(readPicture(scratch.save("veil.png",
                                                 plain({9, 9}, QColor(0, 0, 0, 51), QImage::Format_ARGB32))),
                        0, 0),
                204, 1);
}

TEST(PictureFile, ALargeOneIsReducedButKeepsItsSize) {
    const Picture picture = readPicture(Scratch().save("large.jpg", discs({4000, 3000}, {{1000, 750}}, 300)));
    EXPECT_EQ(QSize(picture.width, picture.height), QSize(4000, 3000));
    EXPECT_LE(picture.pixels->width, 2048);
    EXPECT_LT(levelAt(picture, 0.25, 0.25), 10);
}

TEST(PictureFile, ALargeOneOpensHoweverWellItIsDeflated) {
    QImage blank(5000, 4000, QImage::Format_Mono);
    blank.fill(0);
    const Scratch scratch;
    ASSERT_TRUE(blank.save(scratch.path("blank.png"), nullptr, 0));
    EXPECT_EQ(readPicture(scratch.path("blank.png"), {}, 64).width, 5000);
}

TEST(PictureFile, FaultsAreNamed) {
    const Scratch scratch;
    const auto expectFault = [](const QString& path, const char* cause) {
        EXPECT_THAT([&] { readPicture(path); }, ThrowsMessage<InputError>(HasSubstr(cause)))
            << path.toStdString();
    };
    expectFault(scratch.path("none.png"), "does not exist");
    expectFault(scratch.path(""), "is a folder");
    expectFault(scratch.write("empty.png", ""), "not a picture");
    expectFault(scratch.write("words.png", "some words"), "not a picture");
    expectFault(scratch.write("vast.pgm", "P5 30000 30000 255 "), "limit");
    // A screen of 15,000 by 15,000 with a frame of that size, and with one of a single pixel, which is all that
    // the decoder then announces.
    const auto gif = [&scratch](const QByteArray& frame) {
        return scratch.write(
            "vast.gif",
            QByteArray::fromHex("474946383961983a983a800000000000ffffff2c00000000" + frame + "0002024401003b"));
    };
    expectFault(gif("983a983a"), "15000 x 15000 pixels in 35 bytes");
    expectFault(gif("01000100"), "damaged");
    for (const QString name : {"cut.png", "cut.jpg", "cut.bmp", "cut.pgm"}) {
        scratch.save(name, discs({400, 400}, {{100, 100}, {300, 300}}, 90));
        expectFault(scratch.write(name, scratch.read(name).left(scratch.read(name).size() * 2 / 3)), "damaged");
    }
}

} // namespace
} // namespace phasescape
