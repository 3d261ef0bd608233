#pragma once

#include "core/data/output.hpp"

namespace phasescape {

/// An unbroken time for which one percept is seen.
struct Stay {
    std::size_t percept = 0;
    double duration = 0;
};

/// Successive stays, as of one block of an experiment or one run of a model.
struct Stays {
    std::vector<Stay> complete;
    std::optional<Stay> cut; ///< The one that was still going on at the end, with its duration so far.
};

/// Whatever the stays are too few or too alike to give is not a number.
struct StayStatistics {
    std::size_t count = 0; ///< Of the complete stays.
    double mean = 0;
    double variation = 0;   ///< The standard deviation over the mean.
    double shape = 0;       ///< Of the likeliest gamma distribution, whose mean is `mean`.
    double correlation = 0; ///< Pearson's, between a stay and the next in its block.
};

/// Of all the stays, or those of one percept. The end of a block cuts long stays more often than short ones, so
/// the distribution is Kaplan and Meier's estimate from the complete and the cut together.
StayStatistics statisticsOf(const std::vector<Stays>& blocks, std::optional<std::size_t> percept = {});

std::vector<Stays> stretched(std::vector<Stays> blocks, double factor);

double gammaDensity(double duration, double shape, double mean);

/// The density of the durations from 0 to `longest`, under that of their gamma distribution. The axes leave
/// room for densities up to `highest`, and the caption gives the statistics.
Output stayHistogram(const std::vector<Stays>& blocks, double longest, double highest, const std::string& unit);

/// The first `most` complete stays in order, as bars in the colours of their percepts.
Output staySequence(const std::vector<Stays>& blocks, std::size_t most, double longest,
                    const std::string& unit);

} // namespace phasescape
