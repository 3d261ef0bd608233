#include "core/language/scope.hpp"

#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/expression/tape.hpp"
#include "core/language/builtins.hpp"
#include "core/language/limits.hpp"

#include <numbers>
#include <utility>

namespace phasescape {
namespace {

using Kind = Declaration::Kind;

enum Family : std::size_t { Functions, Constants, States, FixedQuantities };

constexpr auto unsupportedFunctions =
    std::to_array<std::string_view>({"poisson", "besseli", "hom_bcs", "ishift"});

std::optional<std::size_t> builtinArity(const std::string& name) {
    if (const auto form = Scope::forms().find(name); form != Scope::forms().end())
        return form->second;
    const auto found = builtins().lower_bound({name, 0});
    if (found != builtins().end() && found->first.first == name)
        return found->first.second;
    return name == "t" || name == "pi" || name == "i'" ? std::optional<std::size_t>(0) : std::nullopt;
}

std::size_t arityOf(const Declaration& declaration) {
    return declaration.kind == Kind::Table || declaration.kind == Kind::Network ? 1
                                                                                : declaration.arguments.size();
}

std::string wrongArity(const Token& name, std::size_t wanted, std::size_t given) {
    if (wanted == 0)
        return inQuotes(name.text) + " is not a function; write " + name.text + "*(...) for a product";
    if (name.is("sum"))
        return "write a sum as sum(first,last)of(term)";
    return inQuotes(name.text) + " takes " + std::to_string(wanted) +
           (wanted == 1 ? " argument" : " arguments") + ", not " + std::to_string(given);
}

} // namespace

Scope::Scope(std::shared_ptr<Document> document)
    : document_(std::move(document)), values_{document_->options.start, document_->options.dt} {
    const auto count = [this](Kind kind) {
        return static_cast<std::size_t>(std::ranges::count(document_->declarations, kind, &Declaration::kind));
    };
    std::size_t parameter = System::parameterSlot(0);
    std::size_t wiener = parameter + count(Kind::Parameter);
    std::size_t state = 0;
    std::size_t chain = count(Kind::Equation);
    channels_ = 2 * count(Kind::Wiener);
    firstDelaySlot_ = wiener + count(Kind::Wiener);
    for (const Declaration& declaration : document_->declarations)
        switch (declaration.kind) {
        case Kind::Parameter: add(declaration, Constants, Expression::leaf(Op::Uniform, parameter++)); break;
        case Kind::Wiener: add(declaration, Constants, Expression::leaf(Op::Uniform, wiener++)); break;
        case Kind::Number:
        case Kind::Derived: add(declaration, Constants); break;
        case Kind::Equation: add(declaration, States, Expression::leaf(Op::Variable, state++)); break;
        case Kind::Chain: add(declaration, States, Expression::leaf(Op::Variable, chain++)); break;
        case Kind::Fixed: add(declaration, FixedQuantities); break;
        case Kind::Function:
        case Kind::Table:
        case Kind::Network: add(declaration, Functions); break;
        default: break;
        }
}

void Scope::add(const Declaration& declaration, std::size_t family, std::optional<Expression> value) {
    const Token& name = declaration.name;
    const std::string key = lowerCase(name.text);
    if (builtinArity(key) && key != "ceil") // XPP lacks that one, so files define their own.
        failAt(name, inQuotes(name.text) + " is a built-in name and cannot be redefined");
    if (definitions_.size() == limits::names)
        failAt(name, "there are more than " + std::to_string(limits::names) + " names");
    if (family == States && families_[States].size() == limits::states)
        failAt(name, "there are more than " + std::to_string(limits::states) + " equations");
    const auto [entry, isNew] = definitions_.try_emplace(
        key, Definition{&declaration, std::move(value), family, families_[family].size()});
    if (const Token& earlier = entry->second.declaration->name; !isNew)
        failAt(name, inQuotes(name.text) + " is already defined on line " + std::to_string(earlier.line) +
                         (earlier.file == name.file ? "" : " of " + *earlier.file) +
                         (earlier.text == name.text ? "" : " (names ignore case)"));
    families_[family].push_back(key);
}

std::optional<Expression> Scope::leafOf(const Token& name) const {
    const auto found = definitions_.find(lowerCase(name.text));
    if (found == definitions_.end() ||
        (found->second.family != States && found->second.declaration->kind != Kind::Parameter))
        return std::nullopt;
    return found->second.value;
}

void Scope::checkDefinitions() {
    for (const std::string& key : families_[Functions]) {
        Definition& definition = definitions_[key];
        if (definition.declaration->kind == Kind::Function)
            checkNames(definition.declaration->value, definition.declaration->arguments);
    }
    for (const Family family : {Constants, FixedQuantities})
        for (const std::string& key : families_[family]) {
            const Declaration& declaration = *definitions_[key].declaration;
            const Expression value = expandDefinition(definitions_[key], declaration.name, {});
            if (declaration.kind == Kind::Number && value.op() == Op::Constant)
                document_->compareWithXpp(declaration.name, value.constant(), declaration.xppValue);
        }
    for (const std::string& key : families_[Functions])
        if (definitions_[key].declaration->kind != Kind::Function)
            fill(definitions_[key]);
}

void Scope::checkNames(const Formula& formula, const std::vector<Token>& arguments) const {
    const std::string key = lowerCase(formula.head.text);
    const bool isArgument = formula.arguments.empty() &&
                            std::ranges::any_of(arguments, [&](const Token& name) { return name.is(key); });
    if (formula.head.kind == Token::Kind::Name && !isArgument)
        checkCall(formula.head, formula.arguments.size());
    for (const Formula& argument : formula.arguments)
        checkNames(argument, arguments);
}

void Scope::checkCall(const Token& name, std::size_t arguments) const {
    const std::string key = lowerCase(name.text);
    const auto found = definitions_.find(key);
    if (const auto arity =
            found != definitions_.end() ? arityOf(*found->second.declaration) : builtinArity(key)) {
        if (*arity != arguments)
            failAt(name, wrongArity(name, *arity, arguments));
        return;
    }
    if (arguments > 0 && std::ranges::count(unsupportedFunctions, key) > 0)
        failAt(name, "the function " + inQuotes(name.text) + " is not supported");
    std::vector<std::string> known;
    for (const Declaration& declaration : document_->declarations) {
        if (declaration.kind == Kind::Auxiliary && declaration.name.is(key))
            failAt(name,
                   inQuotes(name.text) + " is an aux quantity, which is an output that no formula can use");
        if (declaration.kind < Kind::Auxiliary && (arityOf(declaration) == 0) == (arguments == 0))
            known.push_back(declaration.name.text);
    }
    if (arguments > 0)
        std::ranges::copy(builtinNames(), std::back_inserter(known));
    failAt(name, unknownName(arguments == 0 ? "name" : "function", name.text, known));
}

Scope::Definition& Scope::definitionOf(const Formula& name) {
    const auto found = definitions_.find(lowerCase(name.head.text));
    if (found == definitions_.end() || !name.arguments.empty())
        failAt(name.head, "expected a name that the file declares but found " + inQuotes(name.head.text));
    return found->second;
}

Expression Scope::expand(const Source& formula) const {
    std::vector<Statement> statements = statementsOf(formula);
    if (statements.size() != 1)
        failAt(formula.file, {.line = formula.firstLine, .column = 1}, "expected one formula");
    const Formula parsed = parseFormula(statements[0]);
    statements[0].expectEnd();
    Scope scratch = *this;
    scratch.warns_ = false; // The document is shared with other threads by now.
    Expression value = scratch.expand(parsed);
    if (scratch.delays_.size() > delays_.size())
        failAt(parsed.head, "this formula needs a delay that the equations do not have");
    return value;
}

void Scope::spend(const Token& at, double operations) {
    operations_ += operations;
    if (operations_ > limits::operations)
        failAt(at, "the equations expand to more than " + std::to_string(limits::operations) + " operations");
}

Expression Scope::expand(const Formula& formula, const Locals& locals) {
    const Token& head = formula.head;
    if (head.kind == Token::Kind::Number) {
        if (const std::optional<double> number = parseNumber(head.text))
            return *number;
        failAt(head, inQuotes(head.text) + " is not a number");
    }
    const std::string key = lowerCase(head.text);
    if (const auto local = locals.find(key); local != locals.end() && formula.arguments.empty())
        return local->second;
    if (head.kind == Token::Kind::Name)
        checkCall(head, formula.arguments.size());
    spend(head, static_cast<double>(formula.arguments.size()) / 2);
    if (++depth_ > 2 * limits::nesting)
        failAt(head,
               "the definitions nest more than " + std::to_string(2 * limits::nesting) + " operations deep");

    const bool isForm = head.kind == Token::Kind::Name && forms().contains(key);
    std::vector<Expression> arguments;
    for (std::size_t i = 0; i < formula.arguments.size() && !isForm; ++i)
        arguments.push_back(expand(formula.arguments[i], locals));
    Expression result = isForm ? expandForm(key, formula, locals) : expandCall(head, arguments);
    if (result.depth() > limits::chaining)
        failAt(head,
               "the definitions chain more than " + std::to_string(limits::chaining) + " operations deep");
    --depth_;
    return result;
}

Expression Scope::expandCall(const Token& name, const std::vector<Expression>& arguments) {
    const std::string key = lowerCase(name.text);
    if (const auto found = definitions_.find(key); found != definitions_.end())
        return expandDefinition(found->second, name, arguments);
    if (key == "pi")
        return std::numbers::pi;
    if (key == "t")
        return context_.time ? *context_.time : Expression::leaf(Op::Uniform, System::timeSlot);
    if (key == "i'" && !context_.sumIndex)
        failAt(name, "i' has a meaning only inside a sum");
    return key == "i'" ? *context_.sumIndex : builtins().at({key, arguments.size()})(arguments);
}

Expression Scope::expandDefinition(Definition& definition, const Token& use,
                                   const std::vector<Expression>& arguments) {
    const Declaration& declaration = *definition.declaration;
    if (declaration.kind == Kind::Table)
        return interpolate(definition, arguments[0]);
    if (declaration.kind == Kind::Network) {
        fill(definition);
        return choose(arguments[0], use, 0, std::ssize(definition.entries) - 1,
                      [&](long i) { return definition.entries[static_cast<std::size_t>(i)]; });
    }
    if (definition.value)
        return *definition.value;
    if (definition.open > (arguments.empty() ? 0 : limits::recursion))
        failAt(use, inQuotes(use.text) + (arguments.empty()
                                              ? " is defined in terms of itself"
                                              : " calls itself more than " + std::to_string(limits::recursion) +
                                                    " deep; numbers alone must decide where a recursion ends"));
    if (warns_ && declaration.kind == Kind::Fixed && context_.isInFixed)
        document_->warn(use, inQuotes(use.text) + " is defined further down: its present value is used here, "
                                                  "while XPPAUT uses that of the evaluation before");
    Locals locals;
    for (std::size_t i = 0; i < arguments.size(); ++i)
        locals[lowerCase(declaration.arguments[i].text)] = arguments[i];
    ++definition.open;
    if (arguments.empty()) {
        // A constant draws its random numbers once. The keys of tables lie below these.
        const Context once{.entry = 0, .key = random::mix<std::uint64_t>(limits::names + 1 + definition.rank)};
        const Context outer =
            std::exchange(context_, declaration.kind == Kind::Fixed ? Context{.isInFixed = true} : once);
        definition.value = expand(declaration.value);
        context_ = outer;
    }
    Expression value = arguments.empty() ? *definition.value : expand(declaration.value, locals);
    --definition.open;
    return value;
}

std::optional<double> Scope::valueAtStart(const Expression& expression) const {
    const Expression value =
        expression.op() == Op::Constant ? expression : substitute({&expression, 1}, {}, values_)[0];
    return value.op() == Op::Constant ? std::optional(value.constant()) : std::nullopt;
}

double constantOf(const Formula& formula) {
    const Expression value = Scope(std::make_shared<Document>()).expand(formula);
    if (value.op() != Op::Constant || !std::isfinite(value.constant()))
        failAt(formula.head, "expected a finite number");
    return value.constant();
}

} // namespace phasescape
