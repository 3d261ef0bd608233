#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace phasescape {

/// How the correlation of a series falls with the lag, which is counted in samples.
struct MemoryLaw {
    enum class Kind {
        Exponential, ///< Autoregression of first order. The parameter is the correlation at a lag of 1.
        Power,       ///< Fractionally integrated noise. With the parameter d, it falls as lag^(2d - 1).
    };
    Kind kind = Kind::Exponential;
    double parameter = 0;

    bool isStationary() const { return kind == Kind::Exponential || parameter < 0.5; }
    /// From a lag of 0.
    std::vector<double> correlations(std::size_t count) const;
    /// The spectrum up to a factor, at a frequency in cycles for each sample.
    double shape(double frequency) const;
    /// A Gaussian series of unit variance with exactly these correlations, by circulant embedding.
    std::vector<double> series(std::size_t count, std::uint64_t key) const;
};

/// Of a series that varies, for `count` lags from 0. Throws `InputError` as `MemoryStudy` does.
std::vector<double> correlationsOf(std::span<const double> samples, std::size_t count);

/// The correlations and spectrum of a series, and the law of each kind that makes it most likely.
struct MemoryStudy {
    /// The periodogram, averaged over a band. It is a one-sided density, for a variance of 1.
    struct Band {
        double frequency = 0;
        double power = 0;
        double count = 0;
    };
    struct Fit {
        MemoryLaw law;
        double scale = 1; ///< Of its shape.
        /// Whittle's deviance for each band. It is about 1 if the series obeys the law.
        double misfit = 0;
    };

    /// Throws `InputError` for a series that is constant, has gaps, or has fewer than 64 samples.
    explicit MemoryStudy(std::span<const double> samples);
    const Fit& best() const { return power.misfit < exponential.misfit ? power : exponential; }

    double mean = 0;
    double deviation = 1;
    std::vector<double> correlations; ///< For the lags up to an eighth of the length, or 1,000.
    std::vector<Band> bands;          ///< Evenly spaced in the logarithm of frequency.
    Fit exponential;
    Fit power;
};

} // namespace phasescape
