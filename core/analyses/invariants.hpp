#pragma once

#include "core/analyses/analysis.hpp"

namespace phasescape {

struct Diagram;
struct Equilibrium;
struct BifurcationCurves;

/// Equilibria, cycles and their bifurcations, as marks for a view.
namespace invariant_layer {

Output nullclines(const Study& study, const std::stop_token& stop, const Preview& preview);
Output equilibria(const Study& study, const std::stop_token& stop, const Preview& preview);
/// Without labels, which the ball would cover.
Output equilibriaOnGround(const Study& study, const std::stop_token& stop, const Preview& preview);
Output manifolds(const Study& study, const std::stop_token& stop, const Preview& preview);
Output cycles(const Study& study, const std::stop_token& stop, const Preview& preview);
/// The rate of a single state against its value, with its equilibria and the direction of motion between them.
Output phaseLine(const Study& study, const std::stop_token& stop, const Preview& preview);
Output bifurcations(const Study& study, const std::stop_token& stop, const Preview& preview);
Output curves(const Study& study, const std::stop_token& stop, const Preview& preview);

} // namespace invariant_layer

/// The same as tables.
namespace invariant_table {

Table equilibria(const Study& study, const std::stop_token& stop);
Table cycles(const Study& study, const std::stop_token& stop);
/// With two parameters it is the table of curves.
Table bifurcations(const Study& study, const std::stop_token& stop);
Table branches(const Study& study, const std::stop_token& stop);
Table curves(const Study& study, const std::stop_token& stop);

} // namespace invariant_table

/// The situation of a study, with its box fitted to what there is to find as that many of its axes vary.
/// Ranges that were asked for stay, and so do those of a portrait's axes.
Situation regionOf(const Study& study, std::size_t varied = 0);
/// Along the first axis of the study.
Diagram diagramOf(const Study& study, const std::stop_token& stop,
                  const std::function<void(const Diagram&)>& partial = {});
/// Over its first two axes.
BifurcationCurves curvesOf(const Study& study, const std::stop_token& stop);

/// What may be missing and why, in a line. It is empty if nothing is known to be.
std::string shortfallOf(const Study& study, const Diagram& diagram);
std::string shortfallOf(const BifurcationCurves& curves);
std::string shortfallOf(const std::vector<Equilibrium>& equilibria);

} // namespace phasescape
