#include "core/synthesis/features.hpp"

#include "core/base/random.hpp"
#include "core/imaging/motion.hpp"

#include <opencv2/core/hal/hal.hpp>

namespace phasescape::synthesis {
namespace {

constexpr std::size_t featureCount = FeatureLayer::features;
using Shares = std::array<float, featureCount>;

/// Of a probability, which may have underflowed.
float logOf(float share) {
    return std::log(share + 1e-9F);
}

/// Turns a gradient with respect to probabilities into one with respect to the responses before the softmax.
void throughSoftmax(const Channels& probabilities, Channels& gradient) {
    Plane mean(gradient[0].width, gradient[0].height);
    for (std::size_t i = 0; i < featureCount; ++i)
        mean.add(gradient[i] * probabilities[i]);
    for (std::size_t i = 0; i < featureCount; ++i)
        gradient[i] = (gradient[i] - mean) * probabilities[i];
}

Shares sharesAtOrigin(const Channels& earlier, const Glimpse::Path& path) {
    Shares shares{};
    for (std::size_t i = 0; i < featureCount; ++i)
        for (std::size_t corner = 0; corner < 4; ++corner)
            shares[i] += path.shares[corner] * earlier[i].cells[path.origins[corner]];
    return shares;
}

} // namespace

Channels contrastOf(const Plane& picture) {
    const Plane detail = picture - smoothed(picture, 2);
    const double power = dot(detail.cells, detail.cells) / static_cast<double>(detail.cells.size());
    Plane scaled(picture.width, picture.height);
    scaled.add(detail, 1 / std::sqrt(power + 4));
    return {scaled};
}

Glimpse::Glimpse(const Plane& before, const Plane& after)
    : earlier(contrastOf(before)), later(contrastOf(after)) {
    constexpr int cell = 3;
    constexpr int cells = side / cell;
    constexpr double radius = 17;
    // The flow is found in the coarser detail, which noise and flicker disturb less.
    Flow flow;
    flow.follow(*rasterOf(smoothed(before, 1.8)), *rasterOf(smoothed(after, 1.8)), cells, cells, 0);
    float total = 0;
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x) {
            const double distance = std::hypot(x - (side - 1) / 2.0, y - (side - 1) / 2.0) / radius;
            if (distance > 1)
                continue;
            const Flow::Vector& velocity = flow.velocities[y / cell * cells + x / cell];
            const float fromX = std::clamp(static_cast<float>(x) - cell * velocity[0], 3.0F, side - 5.0F);
            const float fromY = std::clamp(static_cast<float>(y) - cell * velocity[1], 3.0F, side - 5.0F);
            const std::size_t corner = static_cast<std::size_t>(fromY) * side + static_cast<std::size_t>(fromX);
            const float right = fromX - std::floor(fromX);
            const float down = fromY - std::floor(fromY);
            paths.push_back({static_cast<std::size_t>(y) * side + x,
                             static_cast<float>(std::exp(-distance * distance)),
                             {corner, corner + 1, corner + side, corner + side + 1},
                             {(1 - right) * (1 - down), right * (1 - down), (1 - right) * down, right * down}});
            total += paths.back().attention;
        }
    for (Path& path : paths)
        path.attention /= total;
}

FeatureLayer::FeatureLayer(bool isFirst, std::uint64_t key)
    : weights(features * (isFirst ? 49 : 9 * features)), taps_(isFirst ? 7 : 3), spacing_(isFirst ? 1 : 2),
      velocities_(weights.size()) {
    for (std::size_t i = 0; i < weights.size(); ++i)
        weights[i] = static_cast<float>((isFirst ? 0.08 : 0.6) * (random::uniform(key, i) - 0.5));
}

template <class Visit>
void FeatureLayer::overWeights(const Channels& input, Visit visit) const {
    // Rows are taken as one run of pixels, so a tap is one long loop.
    const int width = input[0].width;
    const std::size_t margin = taps_ / 2 * spacing_ * (width + 1);
    const std::size_t count = input[0].cells.size() - 2 * margin;
    std::size_t position = 0;
    for (std::size_t feature = 0; feature < features; ++feature)
        for (const Plane& channel : input)
            for (int row = 0; row < taps_; ++row)
                for (int column = 0; column < taps_; ++column)
                    visit(position++, feature, margin,
                          std::span(channel.row(row * spacing_) + column * spacing_, count));
}

Channels FeatureLayer::respond(const Channels& input) const {
    const int width = input[0].width;
    const int height = input[0].height;
    Channels output(features, Plane(width, height));
    overWeights(input,
                [&](std::size_t position, std::size_t feature, std::size_t first, std::span<const float> from) {
                    addScaled(&output[feature].cells[first], from, weights[position]);
                });
    Plane highest = output[0];
    for (const Plane& response : output)
        std::ranges::transform(highest.cells, response.cells, highest.cells.begin(),
                               [](float one, float other) { return std::max(one, other); });
    Plane total(width, height);
    for (Plane& response : output) {
        // The floor keeps the products that follow clear of subnormal numbers, which are slow.
        std::ranges::transform(response.cells, highest.cells, response.cells.begin(),
                               [](float value, float top) { return std::max(value - top, -16.0F); });
        cv::hal::exp32f(response.cells.data(), response.cells.data(), width * height);
        total.add(response);
    }
    for (Plane& response : output)
        std::ranges::transform(response.cells, total.cells, response.cells.begin(), std::divides());
    return output;
}

FeatureScores FeatureLayer::pass(Glimpse& glimpse, double invariance, std::vector<float>* gradient) const {
    Channels earlier = respond(glimpse.earlier);
    Channels later = respond(glimpse.later);
    Shares mean{};
    for (const Glimpse::Path& path : glimpse.paths)
        for (std::size_t i = 0; i < features; ++i)
            mean[i] += path.attention * later[i].cells[path.pixel];
    Shares logMean{};
    std::ranges::transform(mean, logMean.begin(), logOf);

    FeatureScores scores;
    Channels byEarlier(features, Plane(Glimpse::side, Glimpse::side));
    Channels byLater = byEarlier;
    for (const Glimpse::Path& path : glimpse.paths) {
        const Shares was = sharesAtOrigin(earlier, path);
        for (std::size_t i = 0; i < features; ++i) {
            const float is = later[i].cells[path.pixel];
            const float surprise = path.attention * (logOf(is) - logMean[i]);
            const float drift = path.attention * (is - was[i]);
            scores.information += is * surprise;
            scores.change += drift * (is - was[i]);
            const float pull = 2 * static_cast<float>(invariance) * drift;
            byLater[i].cells[path.pixel] = pull - surprise;
            for (std::size_t corner = 0; corner < 4; ++corner)
                byEarlier[i].cells[path.origins[corner]] -= pull * path.shares[corner];
        }
    }
    if (gradient != nullptr) {
        gradient->assign(weights.size(), 0);
        const auto addFrom = [&](const Channels& input, const Channels& output, Channels& slopes) {
            throughSoftmax(output, slopes);
            overWeights(input, [&](std::size_t position, std::size_t feature, std::size_t first,
                                   std::span<const float> from) {
                (*gradient)[position] +=
                    static_cast<float>(dot(from, std::span(slopes[feature].cells).subspan(first)));
            });
        };
        addFrom(glimpse.earlier, earlier, byEarlier);
        addFrom(glimpse.later, later, byLater);
    }
    glimpse.earlier = std::move(earlier);
    glimpse.later = std::move(later);
    return scores;
}

void FeatureLayer::learn(Glimpse& glimpse, double invariance, double rate) {
    constexpr float kept = 0.7F;    // Of the velocity, against friction.
    constexpr float spring = 0.01F; // Keeps the weights finite.
    std::vector<float> gradient;
    pass(glimpse, invariance, &gradient);
    // Probabilities vary far less than contrast does, so the weights on them are lighter.
    const auto push = static_cast<float>(rate * (spacing_ == 1 ? 0.15 : 0.9));
    for (std::size_t i = 0; i < weights.size(); ++i) {
        velocities_[i] =
            kept * velocities_[i] - push * (gradient[i] + (spacing_ == 1 ? spring : spring / 4) * weights[i]);
        weights[i] += velocities_[i];
    }
}

Plane FeatureLayer::filter(std::size_t feature) const {
    const std::size_t count = weights.size() / features;
    const float* own = &weights[feature * count];
    return tabulated(static_cast<int>(count) / taps_, taps_,
                     [&](int x, int y) { return own[(x / taps_ * taps_ + y) * taps_ + x % taps_]; });
}

} // namespace phasescape::synthesis
