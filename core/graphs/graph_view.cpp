#include "core/graphs/graph_view.hpp"

#include <map>
#include <numbers>

namespace phasescape::graphs {
namespace {

using Line = std::vector<Place>;

constexpr std::size_t mostLabelledEdges = 60;
constexpr double textHeight = 15;

Place unitOf(Place vector) {
    return vector / (std::abs(vector) + 1e-9);
}

void drawLine(Output& paper, const Line& line, int colour, double thickness) {
    Curve curve{.style = Curve::Style::Limb, .colour = colour, .thickness = thickness};
    for (const Place place : line)
        curve.points.push_back(pointOf(place));
    const Place back = unitOf(line[line.size() - 2] - line.back()) * (5.5 + thickness);
    const Place spread = std::polar(1.0, 0.38);
    curve.points.insert(curve.points.end(), {gap, pointOf(line.back() + back * spread), pointOf(line.back()),
                                             pointOf(line.back() + back / spread)});
    paper.curves.push_back(std::move(curve));
}

/// A parabola between two rims.
Line arcOf(Place from, Place to, double fromRadius, double toRadius, double bow) {
    const Place pull = (from + to) / 2.0 + unitOf(to - from) * Place(0, -2 * bow);
    from += unitOf(pull - from) * fromRadius;
    to += unitOf(pull - to) * (toRadius + 2);
    Line line;
    for (int i = 0; i <= 16; ++i) {
        const double t = i / 16.0;
        line.push_back((1 - t) * (1 - t) * from + 2 * t * (1 - t) * pull + t * t * to);
    }
    return line;
}

class Draughtsman {
public:
    Draughtsman(const Graph& graph, const std::vector<Place>& places, const Query& query)
        : graph_(graph), paper_(paperFor(query)), size_(sizeOf(paper_)) {
        radius_ = std::clamp(0.15 * std::sqrt(size_.real() * size_.imag() / static_cast<double>(places.size())),
                             5.0, 23.0);
        for (const Place place : places)
            centres_.emplace_back(place.real() * size_.real(), place.imag() * size_.imag());
        // A large graph may lie in a narrow band, where only small nodes leave room for the arrows.
        for (std::size_t i = 0; i < centres_.size() && centres_.size() > 14; ++i)
            for (std::size_t j = 0; j < i; ++j)
                radius_ = std::clamp(0.33 * std::abs(centres_[i] - centres_[j]), 5.0, radius_);
    }

    Output draw() && {
        std::map<Link, int> lanes;
        for (const Graph::Edge& edge : graph_.edges)
            lanes[{edge.from, edge.to}] = 0;
        std::vector<Line> lines(graph_.edges.size());
        for (std::size_t i = 0; i < lines.size(); ++i)
            if (const Graph::Edge& edge = graph_.edges[i]; edge.from != edge.to)
                lines[i] =
                    route(edge, lanes.contains({edge.to, edge.from}) ? 1 : 0, lanes[{edge.from, edge.to}]++);
        for (std::size_t i = 0; i < lines.size(); ++i)
            if (const Graph::Edge& edge = graph_.edges[i]; edge.from == edge.to)
                lines[i] = loop(edge);
        for (std::size_t i = 0; i < lines.size(); ++i)
            drawEdge(graph_.edges[i], lines[i]);
        for (std::size_t i = 0; i < centres_.size(); ++i)
            drawNode(i);
        paper_.caption = graph_.caption;
        paper_.captionColour = graph_.captionColour;
        return std::move(paper_);
    }

private:
    struct Box {
        Place centre;
        Place half;
    };

    double radiusOf(std::size_t node) const { return graph_.nodes[node].isBlock ? 0.62 * radius_ : radius_; }
    double rimOf(std::size_t node) const {
        return radiusOf(node) * (graph_.nodes[node].isBlock ? 1.25 : 1) + (graph_.nodes[node].isRinged ? 4 : 0);
    }
    static Place halfOf(const std::string& label) { return {widthOf(label) / 2 + 2, textHeight / 2}; }

    /// How much a box would cover of nodes, lines and text, or stick out of the view.
    double costOf(Box box, bool mindsLines) const {
        const auto overlap = [&box](Box other) {
            const Place apart = box.centre - other.centre;
            const Place both = box.half + other.half;
            return std::max(
                0.0, std::min(both.real() - std::abs(apart.real()), both.imag() - std::abs(apart.imag())));
        };
        const Place slack = size_ / 2.0 - box.half;
        const Place off = box.centre - size_ / 2.0;
        double cost =
            4 * std::max({0.0, std::abs(off.real()) - slack.real(), std::abs(off.imag()) - slack.imag()});
        for (std::size_t node = 0; node < centres_.size(); ++node)
            cost += overlap({centres_[node], Place(0.75, 0.75) * rimOf(node)});
        for (const Box& other : taken_)
            cost += 2 * overlap(other);
        for (std::size_t i = 0; mindsLines && i < inked_.size(); ++i)
            cost += 0.3 * overlap({inked_[i], {4, 4}});
        return cost;
    }

    /// The direction from a node in which a box is least in the way, and which is nearest the wanted one.
    Place clearestSide(std::size_t node, Place half, Place wanted) const {
        Place best = 1;
        double least = Interval::infinity;
        for (int step = 0; step < 16; ++step) {
            const Place side = std::polar(1.0, std::numbers::pi * step / 8);
            const double cost = costOf({besideNode(node, side, half), half}, true) + std::abs(side - wanted);
            if (cost < least) {
                least = cost;
                best = side;
            }
        }
        return best;
    }

    Place besideNode(std::size_t node, Place side, Place half) const {
        return centres_[node] + side * (rimOf(node) + 2) +
               Place(std::clamp(2 * side.real(), -1.0, 1.0) * half.real(),
                     std::clamp(2 * side.imag(), -1.0, 1.0) * half.imag());
    }

    /// Edges that share two nodes take separate lanes, and any edge bows further to pass other nodes.
    Line route(const Graph::Edge& edge, int firstLane, int lane) {
        const Place from = centres_[edge.from];
        const Place to = centres_[edge.to];
        const double usual = (firstLane + 2 * lane) * std::min(15.0, 0.13 * std::abs(to - from));
        Line best;
        double least = Interval::infinity;
        for (const double more : {0.0, 1.0, -1.0, 1.8, -1.8}) {
            if (least == 0 || (more < 0 && usual > 0) || (more != 0 && graph_.edges.size() > mostLabelledEdges))
                continue;
            const Line line = arcOf(from, to, rimOf(edge.from), rimOf(edge.to), usual + more * (radius_ + 8));
            double cost = 2 * std::abs(more);
            for (std::size_t node = 0; node < centres_.size(); ++node)
                for (std::size_t i = 0; i + 4 < line.size() && node != edge.from && node != edge.to; i += 4)
                    cost += std::max(0.0,
                                     rimOf(node) + 4 - distanceToSegment(centres_[node], line[i], line[i + 4]));
            if (cost < least) {
                least = cost;
                best = line;
            }
        }
        for (std::size_t i = 1; i < best.size() && graph_.edges.size() <= mostLabelledEdges; i += 2)
            inked_.push_back(best[i]);
        return best;
    }

    Line loop(const Graph::Edge& edge) {
        const Place centre = centres_[edge.from];
        const double rim = rimOf(edge.from);
        const double reach = 12 + 0.7 * radius_;
        const Place side =
            clearestSide(edge.from, Place(0.6, 0.6) * reach, unitOf(centre - size_ / 2.0 - Place(0, 1)));
        const Place one = side * std::polar(1.0, -0.5);
        const Place other = side * std::polar(1.0, 0.5);
        Line line;
        for (int i = 0; i <= 16; ++i) {
            const double t = i / 16.0;
            const double out = 3 * t * (1 - t) * (rim + 1.65 * reach);
            line.push_back(centre + one * (1 - t) * ((1 - t) * (1 - t) * rim + out) +
                           other * t * (t * t * (rim + 2) + out));
            inked_.push_back(line.back());
        }
        return line;
    }

    void write(const Graph::Writing& writing, Place at, int colour, const std::string& handle,
               bool isShown = true) {
        if (!writing.label.empty() && isShown) {
            paper_.markers.push_back({Marker::Shape::Tag, pointOf(at), colour, writing.label});
            taken_.push_back({at, halfOf(writing.label)});
        }
        if (writing.text || !writing.choices.empty())
            paper_.handles.push_back({handle, pointOf(at), std::clamp(widthOf(writing.label) / 2, 11.0, 24.0),
                                      false, writing.text, writing.choices});
    }

    void drawEdge(const Graph::Edge& edge, const Line& line) {
        drawLine(paper_, line, edge.colour, 0.9 + 2 * edge.weight);
        const bool isLabelled = graph_.edges.size() <= mostLabelledEdges;
        Place best = line[8];
        double least = Interval::infinity;
        for (const int point : {8, 6, 10, 5, 11, 3})
            if (const double cost = isLabelled ? costOf({line[point], halfOf(edge.writing.label)}, false) : 0;
                cost < least) {
                least = cost;
                best = line[point];
            }
        write(edge.writing, best, edge.colour == colour::muted ? colour::ink : edge.colour,
              "edge " + graph_.nodes[edge.from].name + " " + graph_.nodes[edge.to].name + " " +
                  std::to_string(edge.tag),
              isLabelled);
    }

    void drawNode(std::size_t index) {
        const Graph::Node& node = graph_.nodes[index];
        const Place centre = centres_[index];
        if (node.isStart) {
            const Place side = clearestSide(index, {9, 9}, -1);
            drawLine(paper_, {centre + side * (rimOf(index) + 20), centre + side * (rimOf(index) + 2)},
                     colour::ink, 1.3);
            taken_.push_back({besideNode(index, side, {9, 9}), {9, 9}});
        }
        Marker marker{.shape = node.isBlock ? Marker::Shape::Block : Marker::Shape::Node,
                      .at = pointOf(centre),
                      .colour = node.colour,
                      .detail = node.name,
                      .radius = rimOf(index)};
        if (node.isRinged)
            paper_.markers.push_back(marker);
        marker.label = node.inside.label;
        marker.radius = radiusOf(index);
        marker.level = node.level;
        paper_.markers.push_back(marker);
        paper_.handles.push_back(
            {"node " + node.name, marker.at, rimOf(index), true, node.inside.text, node.inside.choices});
        if (node.beside.label.empty())
            return;
        // Digits are alike in width, so a number that changes keeps its side.
        const Place half = halfOf(node.beside.label);
        write(node.beside, besideNode(index, clearestSide(index, half, {0, 1}), half), colour::muted,
              "note " + node.name);
    }

    const Graph& graph_;
    Output paper_;
    Place size_;
    double radius_ = 0;
    std::vector<Place> centres_;
    std::vector<Place> inked_; ///< Points along the lines.
    std::vector<Box> taken_;
};

} // namespace

Output paperFor(const Query& query) {
    // A small view shows the same drawing reduced, rather than a crowded one.
    const Place size = Place(std::max(1, query.width), std::max(1, query.height)) / query.pixelRatio;
    const double scale = std::max({1.0, 200 / size.real(), 110 / size.imag()});
    return {.axes = {{.range = {0, scale * size.real()}}, {.range = {scale * size.imag(), 0}}}};
}

Place sizeOf(const Output& paper) {
    return {paper.axes[0].range.to, paper.axes[1].range.from};
}

double widthOf(const std::string& label) {
    double width = 0;
    for (const char letter : label)
        width += (static_cast<unsigned char>(letter) & 0xC0U) == 0x80U ? 0
                 : letter == '.' || letter == ' '                      ? 3.2
                                                                       : 6.6;
    return width;
}

void drawArrow(Output& paper, Place from, Place to, double radius, double bow, int colour, double thickness) {
    drawLine(paper, arcOf(from, to, radius, radius, bow), colour, thickness);
}

Output graphView(const Graph& graph, const std::vector<Place>& places, const Query& query) {
    return Draughtsman(graph, places, query).draw();
}

} // namespace phasescape::graphs
