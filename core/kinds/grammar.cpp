#include "core/machines/grammar.hpp"

#include "core/base/text.hpp"
#include "core/graphs/tape.hpp"
#include "core/models/written_model.hpp"

namespace phasescape::machines {
namespace {

/// A leftmost derivation grows as a tree, while a pushdown automaton follows it.
class GrammarModel : public WrittenModel {
public:
    explicit GrammarModel(std::shared_ptr<const Scene> scene) : WrittenModel(std::move(scene), 1, 1) {
        description_.tables = {"derivation", "verdict"};
        description_.buttons = {{"draw", "Derive a word"}};
        offer(ViewKind::Sketch, {"tree", "stack", "forms"});
        open({{"input", "Word", TextField::Kind::Line, "The word to derive"},
              {"rules", "Rules", TextField::Kind::Lines, "A -> (A) | AA | eps; the first variable starts"}});
    }

    std::unique_ptr<Model> clone() const override { return std::make_unique<GrammarModel>(*this); }

    void act(const Action& action) override {
        if (const auto* press = std::get_if<action::Press>(&action);
            press != nullptr && press->button == "draw")
            write({{"input",
                    grammar_.textOf(drawWord(grammar_, key(std::hash<std::string>()(textIn("input")))))}});
        WrittenModel::act(action);
    }

    std::string remark(const std::string& /*slider*/) const override {
        return parse_.derivations.size() == 1 ? "the only one" : "";
    }

private:
    /// A node of the tree. In the order of a leftmost derivation, each is also a move of the automaton, which
    /// expands a variable or reads a terminal.
    struct Move {
        std::size_t symbol = 0;
        std::size_t parent = 0;
        std::size_t depth = 0;
        std::optional<std::size_t> rule;
        double across = 0; ///< In leaves.
        std::size_t symbolsRead = 0;
        std::vector<std::size_t> stack; ///< After the move, with its top last.
    };

    void read(Reading& fields) override {
        Grammar grammar = readGrammar(fields["rules"]);
        std::vector<std::size_t> word = grammar.readWord(fields["input"]);
        parse_ = parse(grammar, word);
        grammar_ = std::move(grammar);
        word_ = std::move(word);
        std::size_t longest = 1;
        for (const Derivation& derivation : parse_.derivations)
            longest = std::max(longest, derivation.size() + word_.size());
        description_.end = static_cast<double>(longest);
    }

    void retune(const std::string& /*slider*/) override { renew(); }
    void keepRun(State& /*state*/) override {}
    bool step() override { return ticks() < moves_->size(); }
    std::size_t taken() const { return std::min<std::uint64_t>(ticks(), moves_->size()); }

    void present() override {
        std::vector<Move> moves;
        std::vector<Move> waiting(parse_.derivations.empty() ? 0 : 1);
        const bool isSecond = value("derivation") >= 1.5;
        leaves_ = 0;
        for (std::size_t rules = 0, symbolsRead = 0; !waiting.empty();) {
            Move move = waiting.back();
            waiting.pop_back();
            if (grammar_.isVariable(move.symbol)) {
                move.rule = (isSecond ? parse_.derivations.back() : parse_.derivations.front())[rules++];
                const std::vector<std::size_t>& body = grammar_.rules[*move.rule].body;
                for (std::size_t k = body.size(); k-- > 0;)
                    waiting.push_back({body[k], moves.size(), move.depth + 1});
            }
            move.symbolsRead = symbolsRead += move.rule ? 0 : 1;
            move.across = !move.rule || grammar_.rules[*move.rule].body.empty() ? leaves_++ : -1;
            for (const Move& other : waiting)
                move.stack.push_back(other.symbol);
            moves.push_back(std::move(move));
        }
        std::vector<Interval> children(moves.size(), Interval::none());
        for (std::size_t i = moves.size(); i-- > 0;) {
            moves[i].across = moves[i].across < 0 ? children[i].at(0.5) : moves[i].across;
            children[moves[i].parent].include(moves[i].across);
        }
        moves_ = std::make_shared<std::vector<Move>>(std::move(moves));
    }

    std::string verdict() const {
        if (parse_.count == 0)
            return "No derivation gives this word" +
                   (parse_.longestBeginning == 0
                        ? ""
                        : ", though one gives its first " + counted(parse_.longestBeginning, "symbol"));
        if (parse_.count == 1)
            return "This word has exactly one derivation";
        return "The grammar is ambiguous: this word has " +
               (std::isinf(parse_.count) ? "endless derivations, because a variable can derive just itself"
                : parse_.count < 1e15    ? counted(static_cast<std::size_t>(parse_.count), "derivation")
                                         : "about " + roundedText(parse_.count, 3) + " derivations");
    }

    /// The terminals that have been read, and then the stack from its top.
    std::string formAfter(const Move& move) const {
        std::vector<std::size_t> form(word_.begin(),
                                      word_.begin() + static_cast<std::ptrdiff_t>(move.symbolsRead));
        form.insert(form.end(), move.stack.rbegin(), move.stack.rend());
        return grammar_.textOf(form);
    }

    Output treeView(const Query& query) const {
        const std::vector<Move>& moves = *moves_;
        Output output = graphs::paperFor(query);
        output.caption = verdict();
        output.captionColour = moves.empty() ? 1 : colour::muted;
        if (moves.empty())
            return output;
        const std::size_t deepest = std::ranges::max_element(moves, {}, &Move::depth)->depth;
        const graphs::Place size = graphs::sizeOf(output);
        const graphs::Place pitch(size.real() / leaves_, size.imag() / static_cast<double>(deepest + 1));
        const double radius =
            std::min({grammar_.hasWords ? 16.0 : 13.0, 0.45 * pitch.real(), 0.4 * pitch.imag()});
        const auto placeOf = [&](const Move& move) {
            return Point{(move.across + 0.5) * pitch.real(),
                         (static_cast<double>(move.rule ? move.depth : deepest) + 0.5) * pitch.imag(), 0};
        };
        output.curves = {{Curve::Style::Thin, colour::muted}};
        for (std::size_t i = 0; i < moves.size(); ++i) {
            const Move& move = moves[i];
            const bool isDerived = i == 0 || move.parent < taken();
            const Point at = placeOf(move);
            if (isDerived && i > 0)
                output.curves[0].points.insert(
                    output.curves[0].points.end(),
                    {placeOf(moves[move.parent]),
                     {at[0], (static_cast<double>(move.depth) + 0.5) * pitch.imag(), 0},
                     at,
                     gap});
            if (isDerived || !move.rule)
                output.markers.push_back({.shape = move.rule ? Marker::Shape::Node : Marker::Shape::Block,
                                          .at = at,
                                          .colour = !isDerived  ? colour::faint
                                                    : move.rule ? 0
                                                                : 2,
                                          .label = grammar_.symbols[move.symbol],
                                          .radius = radius,
                                          .level = i + 1 == taken() ? 1
                                                   : i < taken()    ? 0.2
                                                                    : 0});
        }
        return output;
    }

    /// The stack after each move, standing on the terminal that the move read.
    Output stackView(const Query& query) const {
        const std::vector<Move>& moves = *moves_;
        std::size_t height = 1;
        for (const Move& move : moves)
            height = std::max(height, move.stack.size());
        constexpr std::size_t tallest = 24;
        Names rows(std::min(height, tallest));
        const std::size_t foot = rows.size();
        rows.back() = "stack";
        rows.emplace_back("read");
        graphs::Tape tape(query, rows, moves.size(), taken(), graphs::pitchFor(grammar_.symbols) - 4);
        for (std::size_t step = tape.first; step < std::min(tape.end, taken()); ++step) {
            const std::vector<std::size_t>& stack = moves[step].stack;
            for (std::size_t level = 0; level < std::min(stack.size(), foot); ++level) {
                const std::size_t symbol = stack[stack.size() - std::min(stack.size(), foot) + level];
                tape.put(foot - 1 - level, step, Marker::Shape::Block, grammar_.symbols[symbol],
                         grammar_.isVariable(symbol) ? 0 : 2, step + 1 == taken() ? 0.5 : 0.12);
            }
            if (!moves[step].rule)
                tape.putSymbol(foot, step, grammar_.symbols[moves[step].symbol]);
        }
        const bool isOver = taken() == moves.size();
        tape.output.caption = !isOver ? (height > tallest ? "Only the top of a tall stack is drawn" : "")
                              : moves.empty()
                                  ? "Rejected: no choice of rules empties the stack as the word ends"
                                  : "Accepted: the word is read and the stack is empty";
        tape.output.captionColour = !isOver ? colour::muted : moves.empty() ? 1 : 2;
        return tape.output;
    }

    /// As much as fits in so many pixels.
    static std::string endOf(const std::string& text, double room) {
        const std::vector<std::string_view> characters = charactersOf(text);
        std::size_t first = text.size();
        for (std::size_t i = characters.size(); i-- > 0; first -= characters[i].size())
            if (room -= graphs::widthOf(std::string(characters[i])); room < 0)
                return "…" + text.substr(first);
        return text;
    }

    Output formsView(const Query& query) const {
        constexpr double lineHeight = 19;
        Output output = graphs::paperFor(query);
        const graphs::Place size = graphs::sizeOf(output);
        std::vector<std::size_t> steps;
        for (std::size_t i = 0; i < taken(); ++i)
            if ((*moves_)[i].rule)
                steps.push_back(i);
        const std::size_t first =
            steps.size() - std::min(steps.size(), static_cast<std::size_t>(size.imag() / lineHeight));
        for (std::size_t k = first; k < steps.size(); ++k) {
            const Move& move = (*moves_)[steps[k]];
            const double down = (static_cast<double>(k - first) + 0.5) * lineHeight;
            const std::string rule = grammar_.textOf(grammar_.rules[move.rule.value_or(0)]);
            const std::string form = endOf(formAfter(move), 0.62 * size.real());
            output.markers.push_back({Marker::Shape::Text, {0.17 * size.real(), down, 0}, 0, rule});
            output.markers.push_back({Marker::Shape::Text, {0.67 * size.real(), down, 0}, colour::ink, form});
        }
        return output;
    }

    Output draw(const std::string& layer, const Query& query) override {
        return layer == "tree" ? treeView(query) : layer == "stack" ? stackView(query) : formsView(query);
    }

    Table tabulate(const std::string& name) const override {
        if (name == "verdict")
            return {{{"derivations", Column::Numbers{parse_.count}}, {"verdict", Column::Texts{verdict()}}}};
        Table table{{{"step", Column::Numbers{}},
                     {"move", Column::Texts{}},
                     {"stack", Column::Texts{}},
                     {"form", Column::Texts{}}}};
        for (std::size_t i = 0; i < taken(); ++i) {
            const Move& move = (*moves_)[i];
            table.addRow(static_cast<double>(i + 1),
                         move.rule ? grammar_.textOf(grammar_.rules[*move.rule])
                                   : "read " + grammar_.symbols[move.symbol],
                         grammar_.textOf(std::vector(move.stack.rbegin(), move.stack.rend())), formAfter(move));
        }
        table.note = parse_.count == 1 ? "" : verdict();
        return table;
    }

    Grammar grammar_;
    std::vector<std::size_t> word_;
    Parse parse_;
    std::shared_ptr<const std::vector<Move>> moves_;
    double leaves_ = 0;
};

} // namespace
} // namespace phasescape::machines

namespace phasescape {

std::unique_ptr<Model> makeGrammar(std::shared_ptr<const Scene> scene) {
    return SteppedModel::make<machines::GrammarModel>(std::move(scene));
}

} // namespace phasescape
